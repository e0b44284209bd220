//! Operators and conversions on real numbers, pointers and the lanes of vectors.

use cbcc_check::typed::BinaryOp as Operator;
use cbcc_ir::{self as ir, BinaryOp, Cast, Op, Operand, Scalar};
use cbcc_types::{Kind, Rank, Type};

use super::{Builder, Value};
use crate::representation::{Form, form, is_bool, is_signed, value_type};

impl Builder<'_, '_> {
    #[inline(never)]
    pub(super) fn arithmetic(&mut self, op: Operator, operands: [Value; 2], ty: Type) -> Value {
        if let Form::Complex(part) = form(self.types, ty) {
            return Value::Complex(self.complex_arithmetic(op, operands, part));
        }
        let [left, right] = operands.map(|operand| self.as_scalar(operand, ty));
        Value::Scalar(self.real_arithmetic(op, left, right, ty))
    }

    /// Whether overflow in this type is undefined. It is not in one that C would first have promoted.
    fn may_not_overflow(&self, ty: Type) -> bool {
        let is_unpromoted = |rank: Rank| rank >= Rank::Int || rank == Rank::BitInt;
        !self.wraps_signed && self.types.integer(ty).is_some_and(|it| it.is_signed && is_unpromoted(it.rank))
    }

    pub(super) fn real_arithmetic(&mut self, op: Operator, left: Operand, mut right: Operand, ty: Type) -> Operand {
        use BinaryOp::*;
        let machine = self.type_of(left);
        let by_sign = |signed: BinaryOp, unsigned: BinaryOp| if is_signed(self.types, ty) { signed } else { unsigned };
        let (wrapping, strict) = match op {
            Operator::Add if machine.is_float() => (FloatAdd, None),
            Operator::Subtract if machine.is_float() => (FloatSubtract, None),
            Operator::Multiply if machine.is_float() => (FloatMultiply, None),
            Operator::Divide if machine.is_float() => (FloatDivide, None),
            Operator::Add => (Add, Some((SignedAdd, "llvm.sadd.with.overflow"))),
            Operator::Subtract => (Subtract, Some((SignedSubtract, "llvm.ssub.with.overflow"))),
            Operator::Multiply => (Multiply, Some((SignedMultiply, "llvm.smul.with.overflow"))),
            Operator::Divide => (by_sign(SignedDivide, UnsignedDivide), None),
            Operator::Remainder => (by_sign(SignedRemainder, UnsignedRemainder), None),
            Operator::ShiftLeft => (ShiftLeft, None),
            Operator::ShiftRight => (by_sign(ArithmeticShiftRight, LogicalShiftRight), None),
            Operator::And => (And, None),
            Operator::Or => (Or, None),
            Operator::Xor => (Xor, None),
        };
        if matches!(op, Operator::ShiftLeft | Operator::ShiftRight) {
            right = self.resize(right, machine, false);
        }
        match strict.filter(|_| self.may_not_overflow(ty)) {
            Some((_, checked)) if self.options.traps_overflow => {
                let results = self.intrinsic(checked, &[machine], &[left, right], &[machine, ir::Type::BOOL]);
                self.when(results[1], Some(false), Self::trap);
                results[0]
            }
            Some((strict, _)) => self.binary(strict, left, right),
            None => self.binary(wrapping, left, right),
        }
    }

    pub(super) fn negate(&mut self, value: Operand, ty: Type) -> Operand {
        match self.type_of(value) {
            machine if machine.is_float() => self.emit(Op::FloatNegate(value)),
            machine => self.real_arithmetic(Operator::Subtract, Operand::Bits(machine, 0), value, ty),
        }
    }

    pub(super) fn convert(&mut self, value: Value, from: Type, to: Type) -> Value {
        let from_part = self.types.real_part(from);
        match (value, self.types.kind(to)) {
            (Value::Void, _) => self.undefined(to),
            (Value::Memory(_), _) => value,
            _ if is_bool(self.types, to) => {
                let truth = self.truth_of(value, true);
                Value::Scalar(self.cast(Cast::ZeroExtend, truth, ir::Type::I8))
            }
            (Value::Complex(parts), Kind::Complex(part)) => {
                Value::Complex(parts.map(|value| self.convert_real(value, from_part, part)))
            }
            (Value::Scalar(real), Kind::Complex(part)) => {
                Value::Complex([self.convert_real(real, from, part), Operand::Bits(value_type(self.types, part), 0)])
            }
            (Value::Scalar(lane), Kind::Vector { element, lanes }) if self.type_of(lane).lanes == 0 => {
                let lane = self.convert_real(lane, from, element);
                Value::Scalar(self.splat(lane, lanes))
            }
            (Value::Scalar(real) | Value::Complex([real, _]), _) => {
                Value::Scalar(self.convert_real(real, from_part, to))
            }
        }
    }

    /// Between real numbers and pointers, or lane by lane between vectors.
    pub(super) fn convert_real(&mut self, value: Operand, from: Type, to: Type) -> Operand {
        let (source, target) = (self.type_of(value), value_type(self.types, to));
        if source == target {
            return value;
        }
        let cast = match (source.scalar, target.scalar) {
            (Scalar::Int(_), Scalar::Int(_)) => return self.resize(value, target, is_signed(self.types, from)),
            (Scalar::Int(_), Scalar::Ptr) => {
                let word = self.resize(value, ir::Type::I64, is_signed(self.types, from));
                return self.cast(Cast::IntegerToPointer, word, target);
            }
            (Scalar::Ptr, _) => Cast::PointerToInteger,
            (Scalar::Int(_), _) if is_signed(self.types, from) => Cast::SignedToFloat,
            (Scalar::Int(_), _) => Cast::UnsignedToFloat,
            (_, Scalar::Int(_)) if is_signed(self.types, to) => Cast::FloatToSigned,
            (_, Scalar::Int(_)) => Cast::FloatToUnsigned,
            _ if source.bits() < target.bits() => Cast::FloatExtend,
            _ => Cast::FloatTruncate,
        };
        self.cast(cast, value, target)
    }
}
