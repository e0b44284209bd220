//! Constants: folding as nodes are made, evaluation on demand, and the images of static objects.
//!
//! Invariant: the bits of a scalar are always wrapped to its type, by sign for a signed integer and else by zeros.

mod builtin;
mod effects;
mod evaluate;
mod float;
mod image;
mod operation;
mod scalar;

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Span, Standard};
use cbcc_syntax as syntax;
use cbcc_types::Type;
use cranelift_entity::EntityRef;

use crate::checker::{Checker, Context};
use crate::typed::{Bits, ExprId, ExprKind, Image, Relocation};
use evaluate::{Evaluator, Leniency};
use scalar::Scalar;

pub(crate) use builtin::overflows;
pub(crate) use float::{infinity, not_a_number};

/// What an expression comes to. Its type says how to read it.
#[derive(Clone)]
pub(crate) enum Value {
    /// An integer, a real floating value or an absolute address.
    Bits(i128),
    Complex([i128; 2]),
    /// A pointer or an integer that only the linker knows.
    Linked(Relocation),
    /// A struct, a union, an array or a vector.
    Bytes(Box<Image>),
}

impl Checker<'_> {
    #[inline]
    pub fn constant(&mut self, ty: Type, bits: i128, span: Span) -> ExprId {
        let scalar = Scalar::of(self.types(), ty);
        let bits = scalar.map_or(bits, |scalar| scalar.wrap(bits));
        let kind = if i64::try_from(bits).is_ok() || scalar.is_none_or(|scalar| scalar.width() <= 64) {
            ExprKind::Small(Bits(bits as i64))
        } else {
            ExprKind::Wide(self.program.wide_constants.push(bits as u128))
        };
        self.make(kind, ty, span)
    }

    /// The value of a constant node of integer type.
    #[inline]
    pub fn integer_of(&self, expression: ExprId) -> Option<i128> {
        let bits = self.program.constant_bits(expression)?;
        Some(self.types().integer(self.ty(expression))?.wrap(bits))
    }

    #[inline]
    fn scalar_constant(&self, expression: ExprId) -> Option<(Scalar, i128)> {
        let bits = self.program.constant_bits(expression)?;
        let scalar = Scalar::of(self.types(), self.ty(expression))?;
        Some((scalar, scalar.wrap(bits)))
    }

    pub fn float_bits(&self, digits: &str, ty: Type) -> i128 {
        self.types().format(ty).and_then(|format| float::parse(format, digits)).unwrap_or(0)
    }

    /// Makes a node, or the constant that it comes to if its operands are constant nodes.
    #[inline]
    pub fn folded(&mut self, kind: ExprKind, ty: Type, span: Span) -> ExprId {
        let Some(bits) = self.fold(kind, ty) else { return self.make(kind, ty, span) };
        let constant = self.constant(ty, bits, span);
        // A cast has a span of its own, and may lose what it likes.
        if let ExprKind::Convert(operand) = kind
            && self.context == Context::Static
            && self.since(Standard::C23)
            && self.span(operand) == span
        {
            self.builtins.folded_conversions.push((constant, operand));
        }
        constant
    }

    #[inline]
    fn fold(&self, kind: ExprKind, ty: Type) -> Option<i128> {
        let truth = |operand: ExprId| self.scalar_constant(operand).map(|(scalar, bits)| scalar.is_true(bits));
        match kind {
            ExprKind::Convert(operand) => {
                let (from, bits) = self.scalar_constant(operand)?;
                Some(from.convert(bits, Scalar::of(self.types(), ty)?))
            }
            ExprKind::Negate(operand) => self.scalar_constant(operand).map(|(scalar, bits)| scalar.negate(bits)),
            ExprKind::Complement(operand) => self.integer_of(operand).map(|bits| !bits),
            ExprKind::Not(operand) => Some((!truth(operand)?).into()),
            ExprKind::Binary { op, left, right } => {
                let ((scalar, left), (_, right)) = (self.scalar_constant(left)?, self.scalar_constant(right)?);
                scalar.binary(op, left, right)
            }
            ExprKind::Compare { op, left, right } => {
                let ((scalar, left), (_, right)) = (self.scalar_constant(left)?, self.scalar_constant(right)?);
                Some(scalar.compare(op, left, right).into())
            }
            ExprKind::And(left, right) => Some((truth(left)? && truth(right)?).into()),
            ExprKind::Or(left, right) => Some((truth(left)? || truth(right)?).into()),
            _ => None,
        }
    }

    /// With `reads_constants`, a `const` variable stands for its first value.
    pub fn evaluate(&self, expression: ExprId, reads_constants: bool) -> Option<Value> {
        let leniency = if reads_constants { Leniency::ReadsConstants } else { Leniency::Strict };
        Evaluator::new(self, leniency).value(expression)
    }

    pub fn known_integer(&self, expression: ExprId) -> Option<i128> {
        self.types().integer(self.ty(expression))?;
        self.integer_of(expression).or_else(|| Evaluator::new(self, Leniency::Strict).bits(expression))
    }

    /// Checks an expression that has to be an integer constant.
    pub fn integer_constant(&mut self, id: syntax::ExprId) -> Option<i128> {
        let value = self.integer_value(id)?;
        self.required_integer(value)
    }

    pub fn required_integer(&mut self, value: ExprId) -> Option<i128> {
        let bits = self.types().integer(self.ty(value)).and_then(|_| Evaluator::new(self, Leniency::Final).bits(value));
        if bits.is_none() && !self.is_error(value) {
            self.report(says::not_constant(self.span(value), "an integer constant"));
        }
        bits
    }

    /// A constant node for an expression that comes to a plain scalar, and otherwise the expression.
    pub fn simplified(&mut self, expression: ExprId) -> ExprId {
        let ty = self.ty(expression);
        match Scalar::of(self.types(), ty).and_then(|_| Evaluator::new(self, Leniency::Strict).bits(expression)) {
            Some(bits) => self.constant(ty, bits, self.span(expression)),
            None => expression,
        }
    }

    /// Replaces the load of a `constexpr` scalar by its value.
    pub fn fold_load(&mut self, load: ExprId) -> ExprId {
        let ExprKind::Load(place) = self.program[load].kind else { return load };
        match self.root(place) {
            ExprKind::Global(global) if self.linker.states[global].is_constexpr => self.simplified(load),
            _ => load,
        }
    }

    /// Whether the implicit conversion that gave `value`, if one did, lost nothing.
    pub fn is_exact(&self, value: ExprId) -> bool {
        let folded = &self.builtins.folded_conversions;
        let operand = match self.program[value].kind {
            ExprKind::Convert(operand) if self.span(operand) == self.span(value) => operand,
            _ => match folded.binary_search_by_key(&value.index(), |&(constant, _)| constant.index()) {
                Ok(index) => folded[index].1,
                Err(_) => return true,
            },
        };
        let parts = |expression: ExprId| {
            let scalar = Scalar::of(self.types(), self.types().real_part(self.ty(expression)))?;
            Some((scalar, self.evaluate(expression, true)?.halves()?))
        };
        parts(operand).zip(parts(value)).is_none_or(|((from, before), (to, after))| {
            before.into_iter().zip(after).all(|(before, after)| {
                to.convert(after, from) == before && from.is_negative(before) == to.is_negative(after)
            })
        })
    }
}

impl Value {
    /// The real and imaginary parts of any number.
    fn halves(&self) -> Option<[i128; 2]> {
        match *self {
            Self::Bits(real) => Some([real, 0]),
            Self::Complex(halves) => Some(halves),
            _ => None,
        }
    }
}
