//! Complex arithmetic, with the infinities of Annex G.

use cbcc_check::typed::BinaryOp::{self as Operator, Add, Divide, Multiply, Subtract};
use cbcc_ir::{self as ir, BinaryOp, Operand, Predicate, Scalar};
use cbcc_types::{FunctionType, Kind, Type, Types};

use super::call::Callee;
use super::{Builder, Value};
use crate::representation::value_type;

type Pair = [Operand; 2];

impl Builder<'_, '_> {
    pub(super) fn complex_arithmetic(&mut self, op: Operator, operands: [Value; 2], part: Type) -> Pair {
        let [(a, b), (c, d)] = operands.map(|operand| match operand {
            Value::Complex([real, imaginary]) => (real, Some(imaginary)),
            real => (self.as_scalar(real, part), None),
        });
        let zero = Operand::Bits(value_type(self.types, part), 0);
        let mut apply = |left: Operand, right: Operand| self.real_arithmetic(op, left, right, part);
        // A real operand has no imaginary part, which differs from a zero one in the signs and NaNs that result.
        match (op, b, d) {
            (Add | Subtract, Some(b), Some(d)) => [apply(a, c), apply(b, d)],
            (Add | Subtract, b, None) => [apply(a, c), b.unwrap_or(zero)],
            (Add, None, Some(d)) => [apply(a, c), d],
            (Subtract, None, Some(d)) => [apply(a, c), self.negate(d, part)],
            (_, b, None) => [apply(a, c), apply(b.unwrap_or(zero), c)],
            (Multiply, None, Some(d)) => [apply(a, c), apply(a, d)],
            (_, b, Some(d)) => self.product_or_quotient(op, [a, b.unwrap_or(zero), c, d], part),
        }
    }

    fn product_or_quotient(&mut self, op: Operator, parts: [Operand; 4], part: Type) -> Pair {
        let ty = value_type(self.types, part);
        if ty.scalar == Scalar::Half {
            let parts = parts.map(|value| self.convert_real(value, part, Type::FLOAT));
            let result = self.product_or_quotient(op, parts, Type::FLOAT);
            return result.map(|value| self.convert_real(value, Type::FLOAT, part));
        }
        let is_plain = !ty.is_float() || self.options.limited_complex_range;
        let [a, b, c, d] = parts;
        if op == Divide {
            if !is_plain {
                return self.complex_library_call(op, parts, ty);
            }
            let norm = self.combine_products(Add, [c, c], [d, d], part);
            let scaled = [
                self.combine_products(Add, [a, c], [b, d], part),
                self.combine_products(Subtract, [b, c], [a, d], part),
            ];
            return scaled.map(|value| self.real_arithmetic(Divide, value, norm, part));
        }
        let product =
            [self.combine_products(Subtract, [a, c], [b, d], part), self.combine_products(Add, [a, d], [b, c], part)];
        if is_plain {
            return product;
        }
        // Only when both parts are NaN may an infinity have been lost.
        let slots = ["real", "imaginary"].map(|name| self.scalar_slot(name, ty));
        let keep = |this: &mut Self, pair: Pair| (0..2).for_each(|index| this.store(pair[index], slots[index]));
        keep(self, product);
        let [real, imaginary] = product.map(|value| self.compare(Predicate::FloatUnordered, value, value));
        let is_lost = self.binary(BinaryOp::And, real, imaginary);
        self.when(is_lost, Some(false), |this| {
            let exact = this.complex_library_call(op, parts, ty);
            keep(this, exact);
        });
        slots.map(|slot| self.load(ty, slot))
    }

    fn combine_products(&mut self, op: Operator, left: Pair, right: Pair, part: Type) -> Operand {
        let [left, right] = [left, right].map(|[a, b]| self.real_arithmetic(Multiply, a, b, part));
        self.real_arithmetic(op, left, right, part)
    }

    fn complex_library_call(&mut self, op: Operator, parts: [Operand; 4], ty: ir::Type) -> Pair {
        let names = match ty.scalar {
            Scalar::Float => ["__mulsc3", "__divsc3"],
            Scalar::Double => ["__muldc3", "__divdc3"],
            Scalar::X87 => ["__mulxc3", "__divxc3"],
            _ => ["__multc3", "__divtc3"],
        };
        let name = names[usize::from(op == Divide)];
        let types = self.types;
        let part = Types::LIBRARY_FLOATS.into_iter().find(|&part| value_type(types, part) == ty);
        let (part, result) =
            part.and_then(|part| Some((part, types.find(Kind::Complex(part))?))).expect("a library type");
        let function = FunctionType {
            result,
            parameters: vec![part; 4],
            has_prototype: true,
            is_variadic: false,
            is_segment: false,
        };
        let signature = self.unit.convention(result, [part; 4].into_iter(), 4).signature;
        let pointer = Operand::Global(self.unit.library_function(name, &signature));
        let arguments = parts.map(|value| (Value::Scalar(value), part));
        match self.call_with(Callee { pointer, ty: &function, global: None }, &arguments, None) {
            Value::Complex(pair) => pair,
            _ => [Operand::Undefined(ty); 2],
        }
    }
}
