//! The least and the greatest value that an integer expression can have.

use cbcc_check::typed::{
    BinaryOp, Bit, Builtin, Definition, ExprId, ExprKind, Initializer, LocalId, Program, StmtKind,
};
use cbcc_types::{Integer, Type};
use rustc_hash::FxHashMap;

use crate::Linter;

const DEPTH: u32 = 8;

#[derive(Clone, Copy)]
pub struct Range {
    pub low: i128,
    pub high: i128,
}

/// The values of the `const` variables in frames.
pub type Constants = FxHashMap<LocalId, ExprId>;

pub fn constants(program: &Program) -> Constants {
    let declared = program.statements.values().filter_map(|statement| match statement.kind {
        StmtKind::Declare { local, initializer: Some(start) } if program[local].ty.is_const() => match program[start] {
            Initializer::Value(value) => Some((local, value)),
            Initializer::Parts(_) => None,
        },
        _ => None,
    });
    declared.collect()
}

impl Range {
    const TRUTH: Self = Self { low: 0, high: 1 };

    pub fn only(value: i128) -> Self {
        Self { low: value, high: value }
    }

    pub fn of(Integer { is_signed, bits, .. }: Integer) -> Self {
        let high = i128::MAX.checked_shr(127u32.saturating_sub(u32::from(bits) - u32::from(is_signed))).unwrap_or(0);
        Self { low: if is_signed { !high } else { 0 }, high }
    }

    pub fn is_within(self, other: Self) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    fn apply(self, op: BinaryOp, other: Self) -> Option<Self> {
        let up_to = |high: i128| Some(Self { low: 0, high });
        let are_natural = self.low >= 0 && other.low >= 0;
        let corners = |combine: fn(i128, i128) -> i128| {
            let pairs = [self.low, self.high].into_iter().flat_map(|a| [(a, other.low), (a, other.high)]);
            pairs.map(|(a, b)| Self::only(combine(a, b))).reduce(Self::join)
        };
        match op {
            BinaryOp::Add => corners(i128::saturating_add),
            BinaryOp::Subtract => corners(i128::saturating_sub),
            BinaryOp::Multiply => corners(i128::saturating_mul),
            BinaryOp::Divide if other.low > 0 => corners(i128::saturating_div),
            BinaryOp::Divide if are_natural => up_to(self.high),
            BinaryOp::Remainder if self.low >= 0 => {
                up_to(self.high.min(other.high.max(other.low.saturating_neg()).max(1) - 1))
            }
            BinaryOp::Remainder if other.low > 0 => Some(Self { low: 1 - other.high, high: other.high - 1 }),
            BinaryOp::And => up_to([self, other].iter().filter(|side| side.low >= 0).map(|side| side.high).min()?),
            BinaryOp::Or | BinaryOp::Xor if are_natural => {
                up_to(i128::MAX.checked_shr((self.high | other.high).leading_zeros() - 1)?)
            }
            BinaryOp::ShiftLeft if self.low >= 0 => up_to(self.high.saturating_mul(1 << other.high.clamp(0, 126))),
            BinaryOp::ShiftRight => {
                let least = other.low.clamp(0, 127);
                Some(Self { low: self.low.min(0) >> least, high: self.high.max(0) >> least })
            }
            _ => None,
        }
    }
}

impl Linter<'_> {
    /// `None` if it is not an integer. It may be a place.
    pub fn range(&self, expression: ExprId) -> Option<Range> {
        self.range_within(expression, DEPTH)
    }

    /// All the values of a place's type, or of its bits.
    pub fn capacity(&self, place: ExprId) -> Option<Range> {
        let mut integer = self.types.integer(self.program[place].ty)?;
        if let ExprKind::Member { field, .. } = self.program[place].kind {
            integer.bits = self.types.fields[field].bits.map_or(integer.bits, |bits| bits.width);
        }
        Some(Range::of(integer))
    }

    /// The values that have names, and those between.
    pub fn enumerated(&self, ty: Type) -> Option<Range> {
        let values = self.enum_values(ty)?;
        Some(Range { low: *values.first()?, high: *values.last()? })
    }

    fn range_within(&self, expression: ExprId, depth: u32) -> Option<Range> {
        let whole = self.capacity(expression)?;
        Some(match self.narrower(expression, depth) {
            Some(range) if range.is_within(whole) => range,
            // Signed arithmetic does not wrap.
            Some(range) if whole.low < 0 && matches!(self.program[expression].kind, ExprKind::Binary { .. }) => {
                Range { low: range.low.clamp(whole.low, whole.high), high: range.high.clamp(whole.low, whole.high) }
            }
            _ => whole,
        })
    }

    fn narrower(&self, expression: ExprId, depth: u32) -> Option<Range> {
        let inner = |operand: ExprId| self.range_within(operand, depth.checked_sub(1)?);
        let ty = self.program[expression].ty;
        match self.program[expression].kind {
            ExprKind::Small(_) | ExprKind::Wide(_) => self.integer_constant(expression).map(Range::only),
            ExprKind::Load(operand)
            | ExprKind::Convert(operand)
            | ExprKind::Comma(_, operand)
            | ExprKind::Assign { value: operand, .. } => inner(operand),
            ExprKind::Block { value, .. } => inner(value.expand()?),
            ExprKind::Local(local) if ty.is_const() => inner(*self.constants.get(&local)?),
            ExprKind::Global(global) => {
                let Definition::Object { image, is_constant: true } = &self.program[global].definition else {
                    return None;
                };
                let bits = image.bytes.iter().rfold(0, |bits, &byte| bits << 8 | i128::from(byte));
                image.relocations.is_empty().then_some(Range::only(self.types.integer(ty)?.wrap(bits)))
            }
            ExprKind::Compare { .. } | ExprKind::Not(_) | ExprKind::And(..) | ExprKind::Or(..) => Some(Range::TRUTH),
            ExprKind::Negate(operand) => Range::only(0).apply(BinaryOp::Subtract, inner(operand)?),
            ExprKind::Binary { op, left, right } => inner(left)?.apply(op, inner(right)?),
            ExprKind::Conditional { then, otherwise, .. } => Some(inner(then)?.join(inner(otherwise)?)),
            ExprKind::Builtin { builtin: Builtin::Bit(Bit::ByteSwap), .. } => None,
            ExprKind::Builtin { builtin: Builtin::Bit(Bit::Absolute), .. } => {
                Some(Range { low: 0, ..self.capacity(expression)? })
            }
            ExprKind::Builtin { builtin: Builtin::Bit(_), .. } => Some(Range { low: 0, high: 128 }),
            _ => None,
        }
    }
}
