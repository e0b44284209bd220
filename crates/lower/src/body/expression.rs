//! Evaluates an expression for its value, into a destination, or for its effects alone.

use cbcc_check::typed::{Bits, ExprId, ExprKind, OptionalExpr, StmtId, StmtKind};
use cbcc_ir::{self as ir, Align, BinaryOp, Cast, Operand, Terminator};
use cbcc_types::Type;

use super::atomic::SEQUENTIAL;
use super::place::Place;
use super::{Address, Builder, Value};
use crate::representation::{Form, form, is_bool, value_type};

/// How deep [`Builder::is_pure`] looks before it assumes the worst.
const PURITY_DEPTH: u32 = 8;

impl Builder<'_, '_> {
    /// Keeps its own frame small, as it recurses once for each term of a long sum.
    pub(super) fn value(&mut self, id: ExprId) -> Value {
        let expression = &self.program[id];
        let ty = expression.ty;
        Value::Scalar(match expression.kind {
            ExprKind::Small(Bits(bits)) => self.constant(value_type(self.types, ty), i128::from(bits) as u128),
            ExprKind::Wide(wide) => self.constant(value_type(self.types, ty), self.program[wide]),
            ExprKind::Load(place) => return self.load_expression(place),
            ExprKind::Convert(operand) => return self.convert_expression(operand, ty),
            ExprKind::Assign { target, value } => return self.assigned_value(target, value),
            ExprKind::Update { target, operand, value, yields_old } => {
                return self.updated_value(target, operand, value, yields_old);
            }
            ExprKind::Binary { op, left, right } => {
                let operands = [self.value(left), self.value(right)];
                self.site.location = expression.span.start;
                return self.arithmetic(op, operands, ty);
            }
            ExprKind::Compare { op, left, right } if value_type(self.types, ty).lanes != 0 => {
                let lanes = self.comparison(op, left, right, true);
                self.cast(Cast::SignExtend, lanes, value_type(self.types, ty))
            }
            ExprKind::Compare { .. } | ExprKind::Not(_) | ExprKind::And(..) | ExprKind::Or(..) => {
                let truth = self.truth(id, true);
                self.cast(Cast::ZeroExtend, truth, value_type(self.types, ty))
            }
            _ => return self.other_value(id),
        })
    }

    #[inline(never)]
    fn assigned_value(&mut self, target: ExprId, value: ExprId) -> Value {
        let (place, value) = self.assign(target, value);
        self.held(&place, value)
    }

    #[inline(never)]
    fn updated_value(&mut self, target: ExprId, operand: ExprId, value: ExprId, yields_old: bool) -> Value {
        let (place, [old, new]) = self.update(target, operand, value);
        if yields_old { old } else { self.held(&place, new) }
    }

    #[inline(never)]
    fn other_value(&mut self, id: ExprId) -> Value {
        let expression = &self.program[id];
        let ty = expression.ty;
        match expression.kind {
            ExprKind::Address(_) | ExprKind::Advance { .. } => {
                let address = self.pointee(id).address;
                Value::Scalar(self.pointer(address))
            }
            ExprKind::LabelAddress(label) => Value::Scalar(self.label_address(label)),
            ExprKind::Reinterpret(operand) => {
                let value = self.value(operand);
                self.reinterpret(value, self.program[operand].ty, ty)
            }
            ExprKind::Negate(operand) => match self.value(operand) {
                Value::Scalar(value) => Value::Scalar(self.negate(value, ty)),
                Value::Complex(parts) => Value::Complex(parts.map(|part| self.negate(part, ty))),
                other => other,
            },
            ExprKind::Complement(operand) => match self.value(operand) {
                Value::Scalar(value) => Value::Scalar(self.complement(value)),
                Value::Complex([real, imaginary]) => Value::Complex([real, self.negate(imaginary, ty)]),
                other => other,
            },
            ExprKind::Distance { left, right } => Value::Scalar(self.distance(left, right)),
            ExprKind::Conditional { condition, then, otherwise } => self.conditional(condition, then, otherwise, ty),
            ExprKind::Comma(first, second) => {
                self.discard(first);
                self.value(second)
            }
            ExprKind::Current => self.update[0],
            ExprKind::Operand => self.update[1],
            ExprKind::Call { .. } => self.call(id, None),
            ExprKind::Builtin { builtin, arguments } => {
                self.site.location = expression.span.start;
                self.builtin(builtin, &self.program[arguments], ty)
            }
            ExprKind::Block { body, value } => self.statement_expression(body, value, ty),
            ExprKind::ReturnSegment => Value::Scalar(self.return_segment()),
            ExprKind::Environment => Value::Scalar(self.environment_address()),
            kind if kind.is_place() => self.load_expression(id),
            _ => self.undefined(ty),
        }
    }

    #[inline]
    pub(super) fn scalar(&mut self, id: ExprId) -> Operand {
        let value = self.value(id);
        self.as_scalar(value, self.program[id].ty)
    }

    #[inline]
    pub(super) fn as_scalar(&self, value: Value, ty: Type) -> Operand {
        if let Value::Scalar(operand) = value { operand } else { Operand::Undefined(value_type(self.types, ty)) }
    }

    pub(super) fn undefined(&self, ty: Type) -> Value {
        match form(self.types, ty) {
            Form::Void => Value::Void,
            Form::Scalar => Value::Scalar(Operand::Undefined(value_type(self.types, ty))),
            Form::Complex(part) => Value::Complex([Operand::Undefined(value_type(self.types, part)); 2]),
            Form::Memory => Value::Memory(Address::new(Operand::Undefined(ir::Type::PTR), Align::BYTE)),
        }
    }

    #[inline(never)]
    fn load_expression(&mut self, id: ExprId) -> Value {
        if let Some(lane) = self.lane_of_value(id) {
            return Value::Scalar(lane);
        }
        let place = self.place(id);
        self.site.location = self.program[id].span.start;
        if place.ty.is_atomic() { self.atomic_load(place.address, place.ty, SEQUENTIAL) } else { self.read(&place) }
    }

    #[inline(never)]
    fn convert_expression(&mut self, operand: ExprId, to: Type) -> Value {
        if self.types.is_void(to) {
            self.discard(operand);
            return Value::Void;
        }
        if is_bool(self.types, to) {
            let truth = self.truth(operand, true);
            return Value::Scalar(self.cast(Cast::ZeroExtend, truth, ir::Type::I8));
        }
        let value = self.value(operand);
        self.convert(value, self.program[operand].ty, to)
    }

    /// Evaluates for effects alone.
    pub(super) fn discard(&mut self, id: ExprId) {
        let expression = &self.program[id];
        match expression.kind {
            ExprKind::Assign { target, value } => _ = self.assign(target, value),
            ExprKind::Update { target, operand, value, .. } => _ = self.update(target, operand, value),
            ExprKind::Call { .. } => _ = self.call(id, None),
            _ if self.is_pure(id) => {}
            ExprKind::Convert(operand) | ExprKind::Not(operand) => self.discard(operand),
            ExprKind::Comma(left, right) | ExprKind::Compare { left, right, .. } => {
                self.discard(left);
                self.discard(right);
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.choose(condition, [Some(then), Some(otherwise)], Self::discard);
            }
            ExprKind::And(left, right) => self.choose(left, [Some(right), None], Self::discard),
            ExprKind::Or(left, right) => self.choose(left, [None, Some(right)], Self::discard),
            ExprKind::Block { body, value } => _ = self.statement_expression(body, value, Type::VOID),
            _ => _ = self.value(id),
        }
    }

    /// Whether evaluating it surely changes nothing.
    pub(super) fn is_pure(&self, id: ExprId) -> bool {
        self.is_pure_within(id, PURITY_DEPTH)
    }

    fn is_pure_within(&self, id: ExprId, depth: u32) -> bool {
        use ExprKind::*;
        let pure = |operand: ExprId| depth > 0 && self.is_pure_within(operand, depth - 1);
        match self.program[id].kind {
            Local(_) | Global(_) | Small(_) | Wide(_) | LabelAddress(_) | ReturnSegment | Environment => true,
            Load(place) => !self.program[place].ty.is_volatile() && !self.program[place].ty.is_atomic() && pure(place),
            Binary { .. } | Negate(_) if self.options.traps_overflow => false,
            Dereference(a) | Address(a) | Convert(a) | Reinterpret(a) | Negate(a) | Complement(a) | Not(a) => pure(a),
            Member { record: a, .. } | Half { complex: a, .. } | Temporary(a) => pure(a),
            Binary { left, right, .. } | Compare { left, right, .. } | Distance { left, right } => {
                pure(left) && pure(right)
            }
            Advance { pointer: a, index: b } | Lane { vector: a, index: b } | And(a, b) | Or(a, b) | Comma(a, b) => {
                pure(a) && pure(b)
            }
            Conditional { condition, then, otherwise } => pure(condition) && pure(then) && pure(otherwise),
            _ => false,
        }
    }

    /// Evaluates straight into a place that the expression cannot otherwise reach.
    pub(super) fn evaluate_into(&mut self, id: ExprId, place: &Place) {
        let expression = &self.program[id];
        if form(self.types, expression.ty) == Form::Memory && !place.address.is_volatile {
            match expression.kind {
                ExprKind::Call { .. } => {
                    self.call(id, Some(place.address));
                    return;
                }
                ExprKind::Conditional { condition, then, otherwise } => {
                    return self.choose(condition, [Some(then), Some(otherwise)], |this, arm| {
                        this.evaluate_into(arm, place);
                    });
                }
                ExprKind::Comma(first, second) => {
                    self.discard(first);
                    return self.evaluate_into(second, place);
                }
                ExprKind::Load(source) => {
                    if let ExprKind::Literal { initializer, .. } = self.program[source].kind {
                        return self.initialize(*place, initializer);
                    }
                }
                _ => {}
            }
        }
        let value = self.value(id);
        self.write(place, value);
    }

    pub(super) fn evaluate_to_temporary(&mut self, id: ExprId) -> Address {
        let ty = self.program[id].ty;
        let address = self.temporary("temporary", ty);
        self.evaluate_into(id, &Place::untyped(address, ty));
        address
    }

    fn assign(&mut self, target: ExprId, value: ExprId) -> (Place, Value) {
        if let ExprKind::Local(local) = self.program[target].kind
            && matches!(self.program[value].kind, ExprKind::Call { .. })
            && let variable = &self.program[local]
            && form(self.types, variable.ty) == Form::Memory
            && !(variable.is_addressed || variable.cleanup.is_some() || variable.ty.is_atomic())
        {
            // The callee cannot see the variable, and has its arguments before it writes its result.
            let place = self.place(target);
            self.evaluate_into(value, &place);
            return (place, Value::Memory(place.address));
        }
        let value = self.value(value);
        let place = self.place(target);
        self.site.location = self.program[target].span.start;
        match place.ty.is_atomic() {
            true => self.atomic_store(place.address, place.ty, value, SEQUENTIAL),
            false => self.write(&place, value),
        }
        (place, value)
    }

    /// Gives the place, with its old and its new value.
    fn update(&mut self, target: ExprId, operand: ExprId, value: ExprId) -> (Place, [Value; 2]) {
        let operand = self.value(operand);
        let mut place = self.place(target);
        self.site.location = self.program[target].span.start;
        place.address = self.settled(place.address);
        if place.ty.is_atomic() {
            return (place, self.atomic_assignment(&place, operand, value));
        }
        let old = self.read(&place);
        self.update = [old, operand];
        let new = self.value(value);
        self.write(&place, new);
        (place, [old, new])
    }

    fn distance(&mut self, left: ExprId, right: ExprId) -> Operand {
        let [a, b] = [left, right].map(|pointer| {
            let pointer = self.scalar(pointer);
            self.cast(Cast::PointerToInteger, pointer, ir::Type::I64)
        });
        let bytes = self.binary(BinaryOp::Subtract, a, b);
        match self.types.pointee(self.program[left].ty).map_or(1, |element| self.stride(element)) {
            0 | 1 => bytes,
            size => self.binary_with(BinaryOp::ExactDivide, bytes, size.into()),
        }
    }

    fn conditional(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId, ty: Type) -> Value {
        let arms = [Some(then), Some(otherwise)];
        if let Some(truth) = self.constant_truth(condition) {
            return self.value(if truth { then } else { otherwise });
        }
        if form(self.types, ty) == Form::Void {
            self.choose(condition, arms, Self::discard);
            return Value::Void;
        }
        if self.is_constant(then) && self.is_constant(otherwise) {
            let (truth, then, otherwise) = (self.truth(condition, true), self.scalar(then), self.scalar(otherwise));
            return Value::Scalar(self.select(truth, then, otherwise));
        }
        let place = Place::untyped(self.temporary("choice", ty), ty);
        self.choose(condition, arms, |this, arm| this.evaluate_into(arm, &place));
        self.read(&place)
    }

    /// Whether it is a scalar that takes no work.
    fn is_constant(&self, id: ExprId) -> bool {
        match self.program[id].kind {
            ExprKind::Small(_) => true,
            ExprKind::Convert(operand) => {
                self.types.pointee(self.program[id].ty).is_some() && self.is_constant(operand)
            }
            ExprKind::Address(place) => {
                matches!(self.program[place].kind, ExprKind::Global(global) if self.program[global].thread_local.is_none())
            }
            _ => false,
        }
    }

    /// With `void` for `ty`, the value is discarded.
    fn statement_expression(&mut self, body: StmtId, value: OptionalExpr, ty: Type) -> Value {
        if !self.is_reachable() {
            return self.undefined(ty);
        }
        let statements = match &self.program[body].kind {
            StmtKind::Block(statements) => statements,
            _ => std::slice::from_ref(&body),
        };
        let is_void = self.types.is_void(ty);
        let outer = self.labels.enter_expression();
        let scope = self.open_scope(statements, self.program[body].span);
        statements.iter().for_each(|&statement| self.statement(statement));
        let (mut result, mut saved) = (self.undefined(ty), None);
        match value.expand() {
            Some(value) if is_void => self.discard(value),
            // The object that it names may die with the scope, and a cleanup block may have other ways in.
            Some(value) if form(self.types, ty) == Form::Memory || self.scopes.has_cleanups_since(scope.mark) => {
                saved = Some(self.evaluate_to_temporary(value));
            }
            Some(value) => result = self.value(value),
            None if is_void => {}
            None => self.terminate(Terminator::Unreachable),
        }
        self.close_scope(scope);
        self.labels.leave_expression(outer);
        saved.map_or(result, |address| self.read_at(address, ty))
    }
}
