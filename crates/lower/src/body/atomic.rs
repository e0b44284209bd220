//! Atomic operations: inline for objects of 1, 2, 4 or 8 bytes, and through libatomic for the rest.
//!
//! A memory order is an `int` operand. Inline, one that is not constant is taken as the strongest.

use cbcc_check::typed::{Atomic, BinaryOp as Operator, ExprId, ExprKind};
use cbcc_ir::{self as ir, Access, Align, AtomicOp, BinaryOp, Cast, Op, Operand, Ordering};
use cbcc_types::Type;

use super::emit::{long, plain_access};
use super::place::Place;
use super::{Address, Builder, Value};
use crate::representation::{Form, form, is_bool, is_signed, stored_type, value_type};

const RELAXED: Operand = Operand::Bits(ir::Type::I32, 0);
pub const SEQUENTIAL: Operand = Operand::Bits(ir::Type::I32, 5);

fn ordering(order: Operand) -> Ordering {
    // The higher bits are hints for lock elision.
    match if let Operand::Bits(_, bits) = order { bits & 0xffff } else { u64::MAX } {
        0 => Ordering::Relaxed,
        1 | 2 => Ordering::Acquire,
        3 => Ordering::Release,
        4 => Ordering::AcquireRelease,
        _ => Ordering::Sequential,
    }
}

/// An order that makes no sense for the access is strengthened, as gcc does.
fn ordering_among(order: Operand, valid: Ordering) -> Ordering {
    Some(ordering(order)).filter(|&given| given == valid || given == Ordering::Relaxed).unwrap_or(Ordering::Sequential)
}

fn access(address: Address, word: ir::Type, ordering: Ordering) -> Access {
    Access { align: Align::new(word.bytes()), ordering: Some(ordering), ..plain_access(address) }
}

impl Builder<'_, '_> {
    /// The integer or pointer as which the processor can access the type atomically.
    fn atomic_word(&self, ty: Type) -> Option<ir::Type> {
        match self.types.size(ty) {
            _ if self.types.pointee(ty).is_some() => Some(ir::Type::PTR),
            size @ (1 | 2 | 4 | 8) => Some(ir::Type::int(8 * size as u8)),
            _ => None,
        }
    }

    /// The bytes of a value as one operand of the same size.
    pub(super) fn pack(&mut self, value: Value, ty: Type, word: ir::Type) -> Operand {
        match value {
            Value::Scalar(value) if stored_type(self.types, ty) == word => self.widen_for_memory(value, ty),
            _ => {
                let address = self.spill(value, ty);
                self.load(word, address)
            }
        }
    }

    pub(super) fn unpack(&mut self, word: Operand, ty: Type) -> Value {
        if form(self.types, ty) == Form::Scalar && stored_type(self.types, ty) == self.type_of(word) {
            return Value::Scalar(self.narrow_from_memory(word, ty));
        }
        let address = self.temporary("temporary", ty);
        self.store(word, address);
        self.read_at(address, ty)
    }

    /// Calls one of libatomic's functions, which take a size, then addresses, then orders.
    fn generic_atomic(
        &mut self,
        name: &'static str,
        ty: Type,
        addresses: &[Address],
        orders: &[Operand],
    ) -> Option<Operand> {
        let mut arguments = vec![long(self.types.size(ty))];
        arguments.extend(addresses.iter().map(|&address| self.pointer(address)));
        arguments.extend(orders);
        // Only the comparison has two orders, and only it has a result.
        let results: &[ir::Type] = if orders.len() == 2 { &[ir::Type::I8] } else { &[] };
        self.library_call(name, &arguments, results).first().copied()
    }

    pub(super) fn atomic_load(&mut self, from: Address, ty: Type, order: Operand) -> Value {
        let Some(word) = self.atomic_word(ty) else {
            let result = self.temporary("atomic", ty);
            self.generic_atomic("__atomic_load", ty, &[from, result], &[order]);
            return self.read_at(result, ty);
        };
        let (address, access) = (self.pointer(from), access(from, word, ordering_among(order, Ordering::Acquire)));
        let loaded = self.emit(Op::Load { ty: word, address, access });
        self.unpack(loaded, ty)
    }

    pub(super) fn atomic_store(&mut self, to: Address, ty: Type, value: Value, order: Operand) {
        let Some(word) = self.atomic_word(ty) else {
            let value = self.spill(value, ty);
            self.generic_atomic("__atomic_store", ty, &[to, value], &[order]);
            return;
        };
        let (value, address) = (self.pack(value, ty, word), self.pointer(to));
        self.effect(Op::Store { value, address, access: access(to, word, ordering_among(order, Ordering::Release)) });
    }

    fn update_word(&mut self, op: AtomicOp, object: Address, value: Operand, order: Operand) -> Operand {
        let (address, access) = (self.pointer(object), access(object, self.type_of(value), ordering(order)));
        self.emit(Op::AtomicUpdate { op, address, value, access })
    }

    fn exchange(&mut self, object: Address, ty: Type, value: Value, order: Operand) -> Value {
        let Some(word) = self.atomic_word(ty) else {
            let (value, old) = (self.spill(value, ty), self.temporary("atomic", ty));
            self.generic_atomic("__atomic_exchange", ty, &[object, value, old], &[order]);
            return self.read_at(old, ty);
        };
        let value = self.pack(value, ty, word);
        let old = self.update_word(AtomicOp::Exchange, object, value, order);
        self.unpack(old, ty)
    }

    /// Yields one bit for success. On failure, `expected` gets what the object held.
    fn compare_exchange(
        &mut self,
        [object, expected]: [Address; 2],
        ty: Type,
        desired: Value,
        orders: [Operand; 2],
        is_weak: bool,
    ) -> Operand {
        let Some(word) = self.atomic_word(ty) else {
            let desired = self.spill(desired, ty);
            let result = self.generic_atomic("__atomic_compare_exchange", ty, &[object, expected, desired], &orders);
            return self.truth_of(result.map_or(Value::Void, Value::Scalar), true);
        };
        let exchange = ir::CompareExchange {
            address: self.pointer(object),
            expected: self.load(word, expected),
            desired: self.pack(desired, ty, word),
            access: access(object, word, ordering(orders[0])),
            on_failure: ordering_among(orders[1], Ordering::Acquire),
            is_weak,
        };
        let results = self.emit_many(Op::CompareExchange(Box::new(exchange)));
        let has_failed = self.complement(results[1]);
        self.when(has_failed, None, |this| this.store(results[0], expected));
        results[1]
    }

    /// Replaces the object by what `compute` makes of it, and gives the old and the new value.
    fn retry(
        &mut self,
        object: Address,
        ty: Type,
        order: Operand,
        compute: impl FnOnce(&mut Self, Value) -> Value,
    ) -> [Value; 2] {
        let first = self.atomic_load(object, ty, RELAXED);
        let expected = self.spill_copy(first, ty);
        let (again, done) = (self.block("retry"), self.block("end"));
        self.start(again);
        let old = self.read_at(expected, ty);
        let new = compute(self, old);
        let is_done = self.compare_exchange([object, expected], ty, new, [order, RELAXED], true);
        self.branch_if(is_done, done, again, None);
        self.start(done);
        [old, new]
    }

    /// Compound assignment to an atomic place, whose arithmetic wraps. Gives the old and the new value.
    pub(super) fn atomic_assignment(&mut self, place: &Place, operand: Value, value: ExprId) -> [Value; 2] {
        let wraps_signed = std::mem::replace(&mut self.wraps_signed, true);
        let compute = |this: &mut Self, old: Value| {
            this.update = [old, operand];
            this.value(value)
        };
        let values = match self.single_instruction(place.ty, value) {
            Some((op, word, right)) => {
                self.update = [Value::Void, operand];
                let amount = self.scalar(right);
                let amount = self.resize(amount, word, is_signed(self.types, self.program[right].ty));
                let old = Value::Scalar(self.update_word(op, place.address, amount, SEQUENTIAL));
                [old, compute(self, old)]
            }
            None => self.retry(place.address, place.ty, SEQUENTIAL, compute),
        };
        self.wraps_signed = wraps_signed;
        values
    }

    /// The operation, the word and the right operand of an update that needs no loop.
    fn single_instruction(&self, ty: Type, value: ExprId) -> Option<(AtomicOp, ir::Type, ExprId)> {
        let is_integer = |ty: Type| self.types.integer(ty).is_some() && !is_bool(self.types, ty);
        let word = self.atomic_word(ty).filter(|&word| is_integer(ty) && word == value_type(self.types, ty))?;
        let unconverted = |mut id: ExprId| {
            while let ExprKind::Convert(inner) = self.program[id].kind {
                id = inner;
            }
            &self.program[id]
        };
        let operation = unconverted(value);
        let ExprKind::Binary { op, left, right } = operation.kind else { return None };
        let op = match op {
            Operator::Add => AtomicOp::Add,
            Operator::Subtract => AtomicOp::Subtract,
            Operator::And => AtomicOp::And,
            Operator::Or => AtomicOp::Or,
            Operator::Xor => AtomicOp::Xor,
            _ => return None,
        };
        (is_integer(operation.ty) && matches!(unconverted(left).kind, ExprKind::Current)).then_some((op, word, right))
    }

    pub(super) fn atomic_builtin(&mut self, atomic: Atomic, arguments: &[ExprId]) -> Value {
        if let Atomic::Fence { is_within_thread } = atomic {
            let ordering = ordering(self.scalar(arguments[0]));
            if ordering != Ordering::Relaxed {
                self.effect(Op::Fence { ordering, is_within_thread });
            }
            return Value::Void;
        }
        let Place { address, ty, .. } = self.pointee(arguments[0]);
        let object = self.settled(Address { is_volatile: ty.is_volatile(), ..address });
        match atomic {
            Atomic::Fence { .. } | Atomic::Load => {
                let order = self.scalar(arguments[1]);
                self.atomic_load(object, ty, order)
            }
            Atomic::Store => {
                let (value, order) = (self.value(arguments[1]), self.scalar(arguments[2]));
                self.atomic_store(object, ty, value, order);
                Value::Void
            }
            Atomic::Update { op, yields_old } => {
                let (value, order) = (self.value(arguments[1]), self.scalar(arguments[2]));
                if op == AtomicOp::Exchange {
                    let old = self.exchange(object, ty, value, order);
                    return if yields_old { old } else { value };
                }
                self.fetch(op, object, ty, [self.as_scalar(value, ty), order], yields_old)
            }
            Atomic::CompareExchange { is_weak } => {
                let (expected, desired) = (self.pointee(arguments[1]).address, self.value(arguments[2]));
                let orders = [self.scalar(arguments[3]), self.scalar(arguments[4])];
                let is_done = self.compare_exchange([object, expected], ty, desired, orders, is_weak);
                Value::Scalar(self.cast(Cast::ZeroExtend, is_done, ir::Type::I8))
            }
        }
    }

    fn fetch(
        &mut self,
        op: AtomicOp,
        object: Address,
        ty: Type,
        [value, order]: [Operand; 2],
        yields_old: bool,
    ) -> Value {
        let is_pointer = self.types.pointee(ty).is_some();
        if !is_pointer && self.atomic_word(ty) != Some(self.type_of(value)) {
            let values = self.retry(object, ty, order, |this, old| {
                Value::Scalar(this.apply_atomic(op, this.as_scalar(old, ty), value))
            });
            return values[usize::from(!yields_old)];
        }
        let old = self.update_word(op, object, value, order);
        let result = if yields_old { old } else { self.apply_atomic(op, old, value) };
        Value::Scalar(self.cast(Cast::IntegerToPointer, result, value_type(self.types, ty)))
    }

    fn apply_atomic(&mut self, op: AtomicOp, old: Operand, value: Operand) -> Operand {
        let binary = match op {
            AtomicOp::Exchange => return value,
            AtomicOp::Add => BinaryOp::Add,
            AtomicOp::Subtract => BinaryOp::Subtract,
            AtomicOp::And | AtomicOp::Nand => BinaryOp::And,
            AtomicOp::Or => BinaryOp::Or,
            AtomicOp::Xor => BinaryOp::Xor,
        };
        let result = self.binary(binary, old, value);
        if op == AtomicOp::Nand { self.complement(result) } else { result }
    }
}
