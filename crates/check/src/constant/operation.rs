//! Operators and conversions on constants of every shape: numbers, complex numbers, vectors and addresses.

use cbcc_types::{Format, Kind, Type};

use super::Value;
use super::evaluate::Evaluator;
use super::scalar::{Scalar, satisfies};
use crate::typed::{Anchor, BinaryOp, CompareOp, ExprId, Image, Relocation};

impl Evaluator<'_, '_> {
    pub fn lane_type(&self, ty: Type) -> Option<Type> {
        if let Kind::Vector { element, .. } = self.types.kind(ty) { Some(element) } else { None }
    }

    pub fn lanes(&mut self, id: ExprId) -> Option<Vec<i128>> {
        let (element, Value::Bytes(image)) = (self.lane_type(self.checker.ty(id))?, self.value(id)?) else {
            return None;
        };
        let lane = |offset: u64| Some(image.read(self.types, offset, element)?.halves()?[0]);
        (0..image.size).step_by(self.types.size(element) as usize).map(lane).collect()
    }

    pub fn vector(&self, ty: Type, lanes: impl Iterator<Item = Option<i128>>) -> Option<Value> {
        let step = self.types.size(self.lane_type(ty)?);
        let mut image = Image { size: self.types.size(ty), ..Image::default() };
        for (offset, lane) in (0..image.size).step_by(step as usize).zip(lanes) {
            image.write(offset, step, &Value::Bits(lane?));
        }
        Some(Value::Bytes(Box::new(image)))
    }

    pub fn convert(&mut self, operand: ExprId, ty: Type) -> Option<Value> {
        let (from, to) = (self.scalar(self.checker.ty(operand))?, self.scalar(ty)?);
        match self.types.kind(ty) {
            Kind::Vector { .. } if self.lane_type(self.checker.ty(operand)).is_some() => {
                let lanes = self.lanes(operand)?;
                self.vector(ty, lanes.into_iter().map(|lane| Some(from.convert(lane, to))))
            }
            Kind::Vector { .. } => {
                let lane = self.bits(operand)?;
                self.vector(ty, std::iter::repeat(Some(lane)))
            }
            Kind::Complex(_) => Some(Value::Complex(self.value(operand)?.halves()?.map(|half| from.convert(half, to)))),
            _ if to.is_bool() => Some(Value::Bits(self.truth(operand)?.into())),
            _ => match (self.value(operand)?, to) {
                (address @ Value::Linked(Relocation::Address { .. }), Scalar::Integer(to)) => {
                    (to.bits == 64).then_some(address)
                }
                (Value::Linked(Relocation::Distance { left, right, offset, .. }), Scalar::Integer(to)) => {
                    let size = to.size() as u8;
                    (size <= 8).then_some(Value::Linked(Relocation::Distance { left, right, offset, size }))
                }
                (value, _) => Some(Value::Bits(from.convert(value.halves()?[0], to))),
            },
        }
    }

    pub fn negate(&mut self, operand: ExprId) -> Option<Value> {
        let scalar = self.scalar(self.checker.ty(operand))?;
        self.map_parts(operand, |bits| scalar.negate(bits))
    }

    pub fn complement(&mut self, operand: ExprId) -> Option<Value> {
        let scalar = self.scalar(self.checker.ty(operand))?;
        if let Kind::Complex(_) = self.checker.kind_of(operand) {
            let [real, imaginary] = self.value(operand)?.halves()?;
            return Some(Value::Complex([real, scalar.negate(imaginary)]));
        }
        self.map_parts(operand, |bits| scalar.wrap(!bits))
    }

    fn map_parts(&mut self, operand: ExprId, change: impl Fn(i128) -> i128) -> Option<Value> {
        match self.checker.kind_of(operand) {
            Kind::Vector { .. } => {
                let lanes = self.lanes(operand)?;
                self.vector(self.checker.ty(operand), lanes.into_iter().map(|lane| Some(change(lane))))
            }
            Kind::Complex(_) => Some(Value::Complex(self.value(operand)?.halves()?.map(change))),
            _ => Some(Value::Bits(change(self.bits(operand)?))),
        }
    }

    pub fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, ty: Type) -> Option<Value> {
        let scalar = self.scalar(ty)?;
        if self.lane_type(ty).is_some() {
            let pairs = self.lanes(left)?.into_iter().zip(self.lanes(right)?);
            return self.vector(ty, pairs.map(|(left, right)| scalar.binary(op, left, right)));
        }
        match (self.value(left)?, op, self.value(right)?) {
            (Value::Bits(left), _, Value::Bits(right)) => scalar.binary(op, left, right).map(Value::Bits),
            (Value::Linked(linked), BinaryOp::Add, Value::Bits(bytes))
            | (Value::Bits(bytes), BinaryOp::Add, Value::Linked(linked)) => Some(moved(linked, bytes as i64)),
            (Value::Linked(linked), BinaryOp::Subtract, Value::Bits(bytes)) => {
                Some(moved(linked, (bytes as i64).wrapping_neg()))
            }
            (Value::Linked(left), BinaryOp::Subtract, Value::Linked(right)) => match difference(left, right)? {
                Value::Bits(bytes) => Some(Value::Bits(scalar.wrap(bytes))),
                distance => Some(distance),
            },
            (left, _, right) => complex_binary(scalar, op, &left, &right).map(Value::Complex),
        }
    }

    pub fn compare(&mut self, op: CompareOp, left: ExprId, right: ExprId, ty: Type) -> Option<Value> {
        let scalar = self.scalar(self.checker.ty(left))?;
        if self.lane_type(ty).is_some() {
            let pairs = self.lanes(left)?.into_iter().zip(self.lanes(right)?);
            return self.vector(ty, pairs.map(|(left, right)| Some(-i128::from(scalar.compare(op, left, right)))));
        }
        let is_equality = matches!(op, CompareOp::Equal | CompareOp::NotEqual);
        let holds = match (self.value(left)?, self.value(right)?) {
            (Value::Bits(left), Value::Bits(right)) => scalar.compare(op, left, right),
            (Value::Complex(left), Value::Complex(right)) => {
                let are_equal = (0..2).all(|half| scalar.compare(CompareOp::Equal, left[half], right[half]));
                are_equal == (op == CompareOp::Equal)
            }
            (Value::Linked(left), Value::Linked(right)) => match difference(left, right) {
                Some(bytes) => satisfies(Some(bytes.halves()?[0].cmp(&0)), op),
                None if is_equality && self.sole_owner(left)? != self.sole_owner(right)? => op == CompareOp::NotEqual,
                None => return None,
            },
            (Value::Linked(Relocation::Address { base, .. }), Value::Bits(0))
            | (Value::Bits(0), Value::Linked(Relocation::Address { base, .. }))
                if is_equality && self.is_never_null(base) =>
            {
                op == CompareOp::NotEqual
            }
            _ => return None,
        };
        Some(Value::Bits(holds.into()))
    }

    /// The bytes that a pointer moves by in one step.
    fn stride(&self, pointer: ExprId) -> Option<i64> {
        let element = self.types.pointee(self.checker.ty(pointer))?;
        Some(if self.types.has_variable_size(element) { 1 } else { self.types.size(element) as i64 })
    }

    pub fn advance(&mut self, pointer: ExprId, index: ExprId) -> Option<Value> {
        let bytes = (self.bits(index)? as i64).wrapping_mul(self.stride(pointer)?);
        match self.value(pointer)? {
            Value::Bits(address) => Some(Value::Bits((address as u64).wrapping_add_signed(bytes).into())),
            Value::Linked(linked) => Some(moved(linked, bytes)),
            _ => None,
        }
    }

    pub fn distance(&mut self, left: ExprId, right: ExprId) -> Option<Value> {
        let stride = self.stride(left)?;
        let bytes = match (self.value(left)?, self.value(right)?) {
            (Value::Bits(left), Value::Bits(right)) => Value::Bits(((left - right) as i64).into()),
            (Value::Linked(left), Value::Linked(right)) => difference(left, right)?,
            _ => return None,
        };
        match bytes {
            Value::Bits(bytes) => bytes.checked_div(stride.into()).map(Value::Bits),
            distance => (stride == 1).then_some(distance),
        }
    }
}

fn moved(mut linked: Relocation, bytes: i64) -> Value {
    let (Relocation::Address { offset, .. } | Relocation::Distance { offset, .. }) = &mut linked;
    *offset = offset.wrapping_add(bytes);
    Value::Linked(linked)
}

/// The bytes between two addresses in one object, or between two labels.
fn difference(left: Relocation, right: Relocation) -> Option<Value> {
    let (Relocation::Address { base: left, offset: to }, Relocation::Address { base: right, offset: from }) =
        (left, right)
    else {
        return None;
    };
    let offset = to.wrapping_sub(from);
    match (left, right) {
        _ if left == right => Some(Value::Bits(offset.into())),
        (Anchor::Label(_), Anchor::Label(_)) => {
            Some(Value::Linked(Relocation::Distance { left, right, offset, size: 8 }))
        }
        _ => None,
    }
}

/// One operand may be real, and then has no imaginary part at all, rather than a zero one.
fn complex_binary(part: Scalar, op: BinaryOp, left: &Value, right: &Value) -> Option<[i128; 2]> {
    use BinaryOp::{Add, Divide, Multiply, Subtract};
    let ([a, b], [c, d]) = (left.halves()?, right.halves()?);
    let apply = |left: i128, right: i128| part.binary(op, left, right);
    Some(match (left, op, right) {
        (_, Add | Subtract, Value::Bits(_)) => [apply(a, c)?, b],
        (Value::Bits(_), Add, _) => [apply(a, c)?, d],
        (Value::Bits(_), Subtract, _) => [apply(a, c)?, part.negate(d)],
        (_, Add | Subtract, _) => [apply(a, c)?, apply(b, d)?],
        (_, Multiply | Divide, Value::Bits(_)) => [apply(a, c)?, apply(b, c)?],
        (Value::Bits(_), Multiply, _) => [apply(a, c)?, apply(a, d)?],
        _ => complex_product(part, op == Divide, [a, b, c, d])?,
    })
}

fn complex_product(part: Scalar, divides: bool, parts: [i128; 4]) -> Option<[i128; 2]> {
    // The widest format keeps the intermediate products in range.
    let wide = if let Scalar::Float(_) = part { Scalar::Float(Format::Quad) } else { part };
    let [a, b, c, d] = parts.map(|bits| part.convert(bits, wide));
    let d = if divides { wide.negate(d) } else { d };
    let products = |[w, x]: [i128; 2], op: BinaryOp, [y, z]: [i128; 2]| {
        wide.binary(op, wide.binary(BinaryOp::Multiply, w, x)?, wide.binary(BinaryOp::Multiply, y, z)?)
    };
    let mut result = [products([a, c], BinaryOp::Subtract, [b, d])?, products([a, d], BinaryOp::Add, [b, c])?];
    if divides {
        let norm = products([c, c], BinaryOp::Add, [d, d])?;
        result = [wide.binary(BinaryOp::Divide, result[0], norm)?, wide.binary(BinaryOp::Divide, result[1], norm)?];
    }
    // Two NaNs may stand for an infinity, which the run-time library recovers.
    result.iter().any(|&half| wide.order(half, half).is_some()).then(|| result.map(|half| wide.convert(half, part)))
}
