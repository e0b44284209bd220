//! Finds what an expression comes to before the program runs, and where a place is.

use std::borrow::Cow;

use cbcc_types::{Type, Types};

use super::Value;
use super::scalar::Scalar;
use crate::checker::{Checker, Context};
use crate::typed::{Anchor, Definition, Expr, ExprId, ExprKind, GlobalId, Image, LocalId, Relocation};

/// The first value of a local may name that local, or name others many times over.
const MOST_LOCAL_READS: u32 = 256;
/// An expression that is deeper, with those that its names stand for, would fill the stack. It counts as unknown.
const DEEPEST: u32 = 250_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leniency {
    Strict,
    /// Strict, where the answer cannot wait for the optimiser.
    Final,
    ReadsConstants,
}

pub(super) struct Evaluator<'c, 'a> {
    pub checker: &'c Checker<'a>,
    pub types: &'c Types,
    pub leniency: Leniency,
    local_reads: u32,
    depth: u32,
}

/// What a place is a part of.
enum Whole {
    /// All of memory, from address zero.
    Memory,
    Anchored(Anchor),
    /// It has a known value but no fixed address.
    Held(Image),
}

impl<'c, 'a> Evaluator<'c, 'a> {
    pub fn new(checker: &'c Checker<'a>, leniency: Leniency) -> Self {
        Self { checker, types: checker.types(), leniency, local_reads: 0, depth: 0 }
    }

    pub fn value(&mut self, id: ExprId) -> Option<Value> {
        self.depth += 1;
        let value = if self.depth <= DEEPEST { self.compute(id) } else { None };
        self.depth -= 1;
        value
    }

    #[inline(always)]
    fn compute(&mut self, id: ExprId) -> Option<Value> {
        let checker = self.checker;
        let Expr { kind, ty, .. } = checker.program[id];
        match kind {
            ExprKind::Small(_) | ExprKind::Wide(_) => checker.scalar_constant(id).map(|(_, bits)| Value::Bits(bits)),
            ExprKind::Load(place) => self.load(place),
            ExprKind::Address(place) => self.address(place),
            ExprKind::LabelAddress(label) => {
                Some(Value::Linked(Relocation::Address { base: Anchor::Label(label), offset: 0 }))
            }
            ExprKind::Convert(operand) => self.convert(operand, ty),
            ExprKind::Reinterpret(operand) => self.held(operand)?.read(self.types, 0, ty),
            ExprKind::Negate(operand) => self.negate(operand),
            ExprKind::Complement(operand) => self.complement(operand),
            ExprKind::Not(operand) => Some(Value::Bits((!self.truth(operand)?).into())),
            ExprKind::Binary { op, left, right } => self.binary(op, left, right, ty),
            ExprKind::Compare { op, left, right } => self.compare(op, left, right, ty),
            ExprKind::Advance { pointer, index } => self.advance(pointer, index),
            ExprKind::Distance { left, right } => self.distance(left, right),
            ExprKind::And(left, right) => Some(Value::Bits((self.truth(left)? && self.truth(right)?).into())),
            ExprKind::Or(left, right) => Some(Value::Bits((self.truth(left)? || self.truth(right)?).into())),
            ExprKind::Conditional { condition, then, otherwise } => {
                let chosen = if self.truth(condition)? { then } else { otherwise };
                self.value(chosen)
            }
            ExprKind::Comma(first, second) if self.leniency == Leniency::ReadsConstants => {
                if checker.has_side_effects(first) { None } else { self.value(second) }
            }
            ExprKind::Builtin { builtin, arguments } => self.builtin(builtin, &checker.program[arguments], ty),
            ExprKind::Call { callee, arguments } => self.text_call(callee, &checker.program[arguments]),
            _ => None,
        }
    }

    pub fn bits(&mut self, id: ExprId) -> Option<i128> {
        if let Value::Bits(bits) = self.value(id)? { Some(bits) } else { None }
    }

    /// The type of an expression, or of each half or lane of it.
    pub fn scalar(&self, ty: Type) -> Option<Scalar> {
        Scalar::of(self.types, self.lane_type(ty).unwrap_or_else(|| self.types.real_part(ty)))
    }

    pub fn truth(&mut self, id: ExprId) -> Option<bool> {
        let scalar = self.scalar(self.checker.ty(id))?;
        match self.value(id)? {
            Value::Linked(Relocation::Address { base, .. }) => self.is_never_null(base).then_some(true),
            value => Some(value.halves()?.into_iter().any(|half| scalar.is_true(half))),
        }
    }

    pub fn is_never_null(&self, anchor: Anchor) -> bool {
        !matches!(anchor, Anchor::Global(global) if self.checker.is_weak(global))
    }

    /// The global that an address lies within, if no address within another global can equal it.
    pub fn sole_owner(&self, address: Relocation) -> Option<GlobalId> {
        let Relocation::Address { base: Anchor::Global(global), offset } = address else { return None };
        let ty = self.checker.program[global].ty;
        let is_inside = match self.types.function(ty) {
            Some(_) => offset == 0,
            None => u64::try_from(offset).is_ok_and(|offset| offset < self.types.size(ty)),
        };
        // The linker merges literals.
        let is_literal = self.checker.linker.states[global].is_literal;
        (is_inside && !is_literal && self.checker.has_own_address(global)).then_some(global)
    }

    /// The bytes of a value.
    fn held(&mut self, id: ExprId) -> Option<Image> {
        let (value, ty) = (self.value(id)?, self.checker.ty(id));
        let mut image = Image { size: self.types.size(ty), ..Image::default() };
        image.write(0, image.size, &value);
        Some(image)
    }

    fn address(&mut self, place: ExprId) -> Option<Value> {
        match self.locate(place)? {
            (Whole::Memory, offset) => Some(Value::Bits((offset as u64).into())),
            (Whole::Anchored(base), offset) => Some(Value::Linked(Relocation::Address { base, offset })),
            (Whole::Held(_), _) => None,
        }
    }

    fn locate(&mut self, place: ExprId) -> Option<(Whole, i64)> {
        let Expr { kind, ty, .. } = self.checker.program[place];
        let size = self.types.size(ty) as i64;
        let (outer, further) = match kind {
            ExprKind::Global(global) if self.checker.program[global].thread_local.is_none() => {
                return Some((Whole::Anchored(Anchor::Global(global)), 0));
            }
            ExprKind::Local(local) => return Some((Whole::Held(self.local(local)?), 0)),
            ExprKind::Temporary(value) => return Some((Whole::Held(self.held(value)?), 0)),
            ExprKind::Dereference(pointer) => {
                return match self.value(pointer)? {
                    Value::Bits(address) => Some((Whole::Memory, address as i64)),
                    Value::Linked(Relocation::Address { base, offset }) => Some((Whole::Anchored(base), offset)),
                    _ => None,
                };
            }
            ExprKind::Member { record, field } => (record, self.types.fields[field].offset as i64),
            ExprKind::Lane { vector, index } => (vector, (self.bits(index)? as i64).wrapping_mul(size)),
            ExprKind::Half { complex, is_imaginary } => (complex, i64::from(is_imaginary) * size),
            _ => return None,
        };
        let (whole, offset) = self.locate(outer)?;
        Some((whole, offset.wrapping_add(further)))
    }

    fn local(&mut self, local: LocalId) -> Option<Image> {
        if self.leniency != Leniency::ReadsConstants || self.local_reads == MOST_LOCAL_READS {
            return None;
        }
        self.local_reads += 1;
        let first = *self.checker.body.as_ref()?.constants.get(&local)?;
        self.held(first)
    }

    /// The bytes of a global, if it may be taken to hold them still.
    pub fn contents(&self, global: GlobalId) -> Option<&'c Image> {
        let checker = self.checker;
        let Definition::Object { image, is_constant } = &checker.program[global].definition else { return None };
        let state = &checker.linker.states[global];
        let is_readable = match *is_constant {
            true => {
                state.is_literal
                    || state.is_constexpr
                    || self.leniency == Leniency::ReadsConstants && !checker.is_weak(global)
            }
            // Once the program runs, a pointer may have been used to change it.
            false => state.is_literal && checker.context == Context::Static,
        };
        is_readable.then_some(image)
    }

    fn load(&mut self, place: ExprId) -> Option<Value> {
        let ty = self.checker.ty(place);
        if ty.is_volatile() {
            return None;
        }
        let (whole, offset) = self.locate(place)?;
        let image = match whole {
            Whole::Held(image) => Cow::Owned(image),
            Whole::Anchored(Anchor::Global(global)) => Cow::Borrowed(self.contents(global)?),
            _ => return None,
        };
        let offset = u64::try_from(offset).ok()?;
        match self.checker.bit_field(place) {
            Some(field) => image.read_bit_field(offset, field, self.types.integer(ty)?).map(Value::Bits),
            None => image.read(self.types, offset, ty),
        }
    }
}
