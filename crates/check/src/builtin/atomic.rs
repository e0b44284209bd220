//! The `__atomic_*` functions, and the older `__sync_*` ones that are special cases of them.

use cbcc_ir::AtomicOp;
use cbcc_source::Span;
use cbcc_types::{Kind, Qualifiers, Rank, Type, Types};

use super::Call;
use crate::checker::Checker;
use crate::typed::{Atomic, Builtin, ExprId, ExprKind};

const ACQUIRE: i128 = 2;
const RELEASE: i128 = 3;
const SEQUENTIAL: i128 = 5;
const EXCHANGE: Atomic = Atomic::Update { op: AtomicOp::Exchange, yields_old: true };

#[derive(Clone, Copy)]
pub(super) enum AtomicRule {
    /// Values are passed and returned as they are.
    Direct(Atomic),
    /// Values are passed and returned through pointers.
    Indirect(Atomic),
    /// With a fixed order, and zero as the value of a store.
    Sync(Atomic, i128),
    SyncCompare {
        yields_old: bool,
    },
    TestAndSet,
    Clear,
    IsLockFree {
        may_ask_library: bool,
    },
}

fn update_named(operation: &str, yields_old: bool) -> Option<Atomic> {
    let op = match operation {
        "add" => AtomicOp::Add,
        "sub" => AtomicOp::Subtract,
        "and" => AtomicOp::And,
        "nand" => AtomicOp::Nand,
        "or" => AtomicOp::Or,
        "xor" => AtomicOp::Xor,
        _ => return None,
    };
    Some(Atomic::Update { op, yields_old })
}

impl AtomicRule {
    /// With the object's type, if the name ends in its size.
    pub fn named(name: &str) -> Option<(Self, Option<Type>)> {
        let sized = name
            .rsplit_once('_')
            .and_then(|(stem, size)| Some((stem, Types::integer_of_size(size.parse().ok()?, false)?)));
        let (name, ty) = sized.map_or((name, None), |(stem, ty)| (stem, Some(ty)));
        let rule = match name.strip_prefix("__atomic_") {
            Some(name) => Self::modern(name)?,
            None => Self::legacy(name.strip_prefix("__sync_")?)?,
        };
        Some(match rule {
            Self::Indirect(atomic) if ty.is_some() => (Self::Direct(atomic), ty),
            _ => (rule, ty),
        })
    }

    fn modern(name: &str) -> Option<Self> {
        Some(match name {
            "load" => Self::Indirect(Atomic::Load),
            "load_n" => Self::Direct(Atomic::Load),
            "store" => Self::Indirect(Atomic::Store),
            "store_n" => Self::Direct(Atomic::Store),
            "exchange" => Self::Indirect(EXCHANGE),
            "exchange_n" => Self::Direct(EXCHANGE),
            "compare_exchange" => Self::Indirect(Atomic::CompareExchange { is_weak: false }),
            "compare_exchange_n" => Self::Direct(Atomic::CompareExchange { is_weak: false }),
            "thread_fence" => Self::Direct(Atomic::Fence { is_within_thread: false }),
            "signal_fence" => Self::Direct(Atomic::Fence { is_within_thread: true }),
            "test_and_set" => Self::TestAndSet,
            "clear" => Self::Clear,
            "always_lock_free" => Self::IsLockFree { may_ask_library: false },
            "is_lock_free" => Self::IsLockFree { may_ask_library: true },
            _ => Self::Direct(match name.strip_prefix("fetch_") {
                Some(operation) => update_named(operation, true)?,
                None => update_named(name.strip_suffix("_fetch")?, false)?,
            }),
        })
    }

    fn legacy(name: &str) -> Option<Self> {
        Some(match name {
            "synchronize" => Self::Sync(Atomic::Fence { is_within_thread: false }, SEQUENTIAL),
            "lock_test_and_set" => Self::Sync(EXCHANGE, ACQUIRE),
            "lock_release" => Self::Sync(Atomic::Store, RELEASE),
            "bool_compare_and_swap" => Self::SyncCompare { yields_old: false },
            "val_compare_and_swap" => Self::SyncCompare { yields_old: true },
            _ => match name.strip_prefix("fetch_and_") {
                Some(operation) => Self::Sync(update_named(operation, true)?, SEQUENTIAL),
                None => Self::Sync(update_named(name.strip_suffix("_and_fetch")?, false)?, SEQUENTIAL),
            },
        })
    }
}

/// How many arguments the form that passes values takes.
fn argument_count(atomic: Atomic) -> usize {
    match atomic {
        Atomic::Fence { .. } => 1,
        Atomic::Load => 2,
        Atomic::Store | Atomic::Update { .. } => 3,
        Atomic::CompareExchange { .. } => 6,
    }
}

impl Checker<'_> {
    pub(super) fn atomic_builtin(&mut self, rule: AtomicRule, sized: Option<Type>, call: Call) -> Option<ExprId> {
        let span = call.span;
        match rule {
            AtomicRule::Direct(atomic) => {
                let values = self.builtin_operands(call, argument_count(atomic), argument_count(atomic))?;
                self.atomic_operation(atomic, sized, &values, span)
            }
            AtomicRule::Indirect(atomic) => self.atomic_through_pointers(atomic, call),
            AtomicRule::Sync(atomic, order) => {
                let count = argument_count(atomic) - 1 - usize::from(atomic == Atomic::Store);
                let mut values = self.builtin_operands(call, count, usize::MAX)?;
                values.truncate(count);
                if atomic == Atomic::Store {
                    values.push(self.constant(Type::INT, 0, span));
                }
                values.push(self.constant(Type::INT, order, span));
                self.atomic_operation(atomic, sized, &values, span)
            }
            AtomicRule::SyncCompare { yields_old } => self.compare_and_swap(yields_old, sized, call),
            AtomicRule::TestAndSet => {
                let [pointer, order] = self.exact_operands(call)?;
                let set = self.constant(Type::UNSIGNED_CHAR, 1, span);
                let old = self.atomic_operation(EXCHANGE, Some(Type::UNSIGNED_CHAR), &[pointer, set, order], span)?;
                Some(self.convert(old, Type::BOOL))
            }
            AtomicRule::Clear => {
                let [pointer, order] = self.exact_operands(call)?;
                let clear = self.constant(Type::UNSIGNED_CHAR, 0, span);
                self.atomic_operation(Atomic::Store, Some(Type::UNSIGNED_CHAR), &[pointer, clear, order], span)
            }
            AtomicRule::IsLockFree { may_ask_library } => self.lock_freedom(may_ask_library, call),
        }
    }

    /// The pointer to work through, and the type of the object's values.
    fn atomic_object(&mut self, pointer: ExprId, sized: Option<Type>, writes: bool) -> Option<(ExprId, Type)> {
        let Some(declared) = self.types().pointee(self.ty(pointer)) else {
            return self.reject_type(pointer, "a pointer");
        };
        let ty = sized.unwrap_or(declared.unqualified());
        if !self.types().is_complete(ty) || self.types().size(ty) == 0 {
            return self.reject_type(pointer, "a pointer to an object of known size");
        }
        if writes && declared.is_const() {
            return self.reject_type(pointer, "a pointer to an object that can be assigned to");
        }
        let qualifiers = if declared.is_volatile() { Qualifiers::VOLATILE } else { Qualifiers::NONE };
        let plain = self.program.types.pointer(ty.with(qualifiers));
        Some((self.convert(pointer, plain), ty))
    }

    /// As in gcc, integers and pointers mix freely here.
    fn atomic_value(&mut self, value: ExprId, ty: Type) -> ExprId {
        let types = self.types();
        let is_word = |ty: Type| types.integer(ty).is_some() || types.pointee(ty).is_some();
        if is_word(ty) && is_word(self.ty(value)) {
            self.convert(value, ty)
        } else {
            self.convert_implicitly(value, ty)
        }
    }

    /// A pointer to a value for the object, as pointing to its very type.
    fn atomic_buffer(&mut self, pointer: ExprId, ty: Type) -> Option<ExprId> {
        let types = self.types();
        if !types.pointee(self.ty(pointer)).is_some_and(|to| types.is_void(to) || types.size(to) == types.size(ty)) {
            return self.reject_type(pointer, &format!("a pointer to `{}`", self.show(ty)));
        }
        let own = self.program.types.pointer(ty);
        Some(self.convert(pointer, own))
    }

    /// `values` are the arguments of the form that passes values.
    fn atomic_operation(
        &mut self,
        mut atomic: Atomic,
        sized: Option<Type>,
        values: &[ExprId],
        span: Span,
    ) -> Option<ExprId> {
        let (mut arguments, result, orders) = if let Atomic::Fence { .. } = atomic {
            (Vec::new(), Type::VOID, values)
        } else {
            let (pointer, ty) = self.atomic_object(values[0], sized, atomic != Atomic::Load)?;
            match atomic {
                Atomic::Load | Atomic::Fence { .. } => (vec![pointer], ty, &values[1..]),
                Atomic::Store => (vec![pointer, self.atomic_value(values[1], ty)], Type::VOID, &values[2..]),
                Atomic::Update { op, .. } => {
                    let operand = match self.types().kind(ty) {
                        _ if op == AtomicOp::Exchange => ty,
                        Kind::Pointer(_) => Type::LONG,
                        _ if self.types().integer(ty).is_some_and(|integer| integer.rank != Rank::Bool) => ty,
                        _ => return self.reject_type(values[0], "a pointer to an integer or to a pointer"),
                    };
                    (vec![pointer, self.atomic_value(values[1], operand)], ty, &values[2..])
                }
                Atomic::CompareExchange { .. } => {
                    atomic = Atomic::CompareExchange {
                        is_weak: self.known_integer(values[3]).is_some_and(|weak| weak != 0),
                    };
                    let (expected, desired) = (self.atomic_buffer(values[1], ty)?, self.atomic_value(values[2], ty));
                    (vec![pointer, expected, self.after_effects(values[3], desired)], Type::BOOL, &values[4..])
                }
            }
        };
        for &order in orders {
            let order = self.convert_implicitly(order, Type::INT);
            arguments.push(self.simplified(order));
        }
        Some(self.builtin_node(Builtin::Atomic(atomic), &arguments, result, span))
    }

    fn atomic_through_pointers(&mut self, atomic: Atomic, call: Call) -> Option<ExprId> {
        // Where the pointers to the new value and to the result stand.
        let (source, result) = match atomic {
            Atomic::Load => (None, Some(1)),
            Atomic::Update { .. } => (Some(1), Some(2)),
            Atomic::CompareExchange { .. } => (Some(2), None),
            Atomic::Store | Atomic::Fence { .. } => (Some(1), None),
        };
        let (count, span) = (argument_count(atomic) + usize::from(result.is_some()), call.span);
        let mut values = self.builtin_operands(call, count, count)?;
        let (_, ty) = self.atomic_object(values[0], None, atomic != Atomic::Load)?;
        if let Some(index) = source {
            let pointer = self.atomic_buffer(values[index], ty)?;
            let place = self.dereference(pointer, span);
            values[index] = self.make(ExprKind::Load(place), ty, span);
        }
        let Some(index) = result else { return self.atomic_operation(atomic, None, &values, span) };
        let pointer = self.atomic_buffer(values.remove(index), ty)?;
        let (target, value) = (self.dereference(pointer, span), self.atomic_operation(atomic, None, &values, span)?);
        let store = self.make(ExprKind::Assign { target, value }, ty, span);
        Some(self.convert(store, Type::VOID))
    }

    fn compare_and_swap(&mut self, yields_old: bool, sized: Option<Type>, call: Call) -> Option<ExprId> {
        let (values, span) = (self.builtin_operands(call, 3, usize::MAX)?, call.span);
        let (_, ty) = self.atomic_object(values[0], sized, true)?;
        let (target, value) = (self.scratch_place(ty, span), self.atomic_value(values[1], ty));
        let store = self.make(ExprKind::Assign { target, value }, ty, span);
        let expected = self.address_of(target, span);
        let [strong, order] = [0, SEQUENTIAL].map(|number| self.constant(Type::INT, number, span));
        let arguments = [values[0], expected, values[2], strong, order, order];
        let swap = self.atomic_operation(Atomic::CompareExchange { is_weak: false }, sized, &arguments, span)?;
        let swap = self.sequence(store, swap);
        if !yields_old {
            return Some(swap);
        }
        let old = self.make(ExprKind::Load(target), ty, span);
        Some(self.sequence(swap, old))
    }

    fn lock_freedom(&mut self, may_ask_library: bool, call: Call) -> Option<ExprId> {
        let [size, pointer] = self.exact_operands(call)?;
        let bytes = if may_ask_library { self.known_integer(size) } else { Some(self.required_integer(size)?) };
        let is_aligned = |bytes: i128| match self.program.constant_bits(pointer) {
            Some(address) => address % bytes == 0,
            None => {
                self.types().pointee(self.ty(pointer)).is_some_and(|to| i128::from(self.types().align(to)) >= bytes)
            }
        };
        let is_free = bytes.is_some_and(|bytes| matches!(bytes, 1 | 2 | 4 | 8) && is_aligned(bytes));
        if !is_free && may_ask_library {
            return self.defer_to_library(call, &[size, pointer]);
        }
        let answer = self.constant(Type::BOOL, is_free.into(), call.span);
        Some(if may_ask_library { self.after_effects(pointer, answer) } else { answer })
    }
}
