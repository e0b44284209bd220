//! Appends blocks and instructions, folding the constants that lowering itself brings together.

use cbcc_ir::{self as ir, Access, Align, BinaryOp, BlockId, Cast, Op, Operand, Predicate, Scalar, Terminator};
use smallvec::SmallVec;

use super::{Address, Builder};

pub type Operands = SmallVec<[Operand; 2]>;

pub const FALSE: Operand = Operand::Bits(ir::Type::BOOL, 0);
pub const TRUE: Operand = Operand::Bits(ir::Type::BOOL, 1);

pub fn int(value: u64) -> Operand {
    Operand::Bits(ir::Type::I32, value)
}

pub fn long(value: u64) -> Operand {
    Operand::Bits(ir::Type::I64, value)
}

/// The lowest `count` bits, from 1 to 128.
pub fn ones(count: u32) -> u128 {
    u128::MAX >> (128 - count)
}

fn small_integer(operand: Operand) -> Option<(u32, u64)> {
    match operand {
        Operand::Bits(ir::Type { scalar: Scalar::Int(width @ ..=64), lanes: 0 }, bits) => Some((width.into(), bits)),
        _ => None,
    }
}

fn sign_extended(width: u32, bits: u64) -> i64 {
    (bits << (64 - width)) as i64 >> (64 - width)
}

impl Builder<'_, '_> {
    pub(super) fn block(&mut self, name: &'static str) -> BlockId {
        self.function.new_block(name)
    }

    #[inline]
    pub(super) fn is_reachable(&self) -> bool {
        self.open.is_some()
    }

    pub(super) fn terminate(&mut self, terminator: Terminator) {
        let Some(open) = self.open.take() else { return };
        terminator.each_successor(|next| self.blocks[next].is_targeted = true);
        let block = &mut self.function.blocks[open];
        (block.terminator, block.site) = (terminator, self.site);
    }

    pub(super) fn branch(&mut self, to: BlockId) {
        self.terminate(Terminator::Branch(to));
    }

    pub(super) fn branch_if(&mut self, condition: Operand, then: BlockId, otherwise: BlockId, likely: Option<bool>) {
        match condition {
            Operand::Bits(_, bits) => self.branch(if bits != 0 { then } else { otherwise }),
            _ => self.terminate(Terminator::If { condition, then, otherwise, likely }),
        }
    }

    /// Falls into `block`, and goes on there if anything leads to it.
    pub(super) fn start(&mut self, block: BlockId) {
        if self.is_reachable() || self.blocks[block].is_targeted {
            self.start_anyway(block);
        }
    }

    /// The same for a block that later code may lead to.
    pub(super) fn start_anyway(&mut self, block: BlockId) {
        self.branch(block);
        self.function.layout.push(block);
        self.open = Some(block);
    }

    /// Emits what runs only if `condition` holds.
    pub(super) fn when(&mut self, condition: Operand, likely: Option<bool>, emit: impl FnOnce(&mut Self)) {
        let (then, end) = (self.block("then"), self.block("end"));
        self.branch_if(condition, then, end, likely);
        self.start(then);
        emit(self);
        self.start(end);
    }

    /// Appends an instruction with no result.
    #[inline]
    pub(super) fn effect(&mut self, op: Op) {
        if let Some(block) = self.open {
            self.function.push(block, op, self.site);
        }
    }

    /// Appends an instruction with one result.
    #[inline]
    pub(super) fn emit(&mut self, op: Op) -> Operand {
        match self.open {
            Some(block) => self.function.push(block, op, self.site).into(),
            None => Operand::Undefined(op.result_types(&self.function)[0]),
        }
    }

    pub(super) fn emit_many(&mut self, op: Op) -> Operands {
        let Some(block) = self.open else {
            return op.result_types(&self.function).into_iter().map(Operand::Undefined).collect();
        };
        let before = self.function.values.len();
        let first = self.function.push(block, op, self.site);
        (0..self.function.values.len() - before).map(|index| first.nth(index).into()).collect()
    }

    pub(super) fn intrinsic(
        &mut self,
        name: &'static str,
        overloads: &[ir::Type],
        arguments: &[Operand],
        results: &[ir::Type],
    ) -> Operands {
        let (overloads, arguments, results) = (overloads.into(), arguments.into(), results.into());
        self.emit_many(Op::Intrinsic(Box::new(ir::Intrinsic { name, overloads, arguments, results })))
    }

    /// Calls an intrinsic whose overload and result are the type of its first argument.
    pub(super) fn uniform_intrinsic(&mut self, name: &'static str, arguments: &[Operand]) -> Operand {
        let ty = self.type_of(arguments[0]);
        self.intrinsic(name, &[ty], arguments, &[ty])[0]
    }

    pub(super) fn trap(&mut self) {
        self.intrinsic("llvm.trap", &[], &[], &[]);
        self.terminate(Terminator::Unreachable);
    }

    #[inline]
    pub(super) fn type_of(&self, operand: Operand) -> ir::Type {
        self.function.type_of(operand)
    }

    /// A constant from the low bits of `bits`, in every lane of a vector.
    #[inline]
    pub(super) fn constant(&mut self, ty: ir::Type, bits: u128) -> Operand {
        let bits = bits & ones(ty.vector(0).bits().min(128));
        match u64::try_from(bits) {
            Ok(bits) if ty.lanes == 0 || bits == 0 => Operand::Bits(ty, bits),
            _ => self.built_constant(ty, bits),
        }
    }

    fn built_constant(&mut self, ty: ir::Type, bits: u128) -> Operand {
        if ty.lanes != 0 {
            let lane = self.constant(ty.vector(0), bits);
            return self.splat(lane, ty.lanes);
        }
        let integer = ir::Type::int(ty.bits() as u8);
        let part = |bits: u128| Operand::Bits(integer, bits as u64);
        let high = self.binary(BinaryOp::ShiftLeft, part(bits >> 64), part(64));
        let whole = self.binary(BinaryOp::Or, high, part(bits));
        self.cast(Cast::Bits, whole, ty)
    }

    pub(super) fn binary(&mut self, op: BinaryOp, left: Operand, right: Operand) -> Operand {
        use BinaryOp::*;
        if let (Some((width, a)), Some((_, b))) = (small_integer(left), small_integer(right)) {
            let folded = match op {
                Add | SignedAdd => Some(a.wrapping_add(b)),
                Subtract | SignedSubtract => Some(a.wrapping_sub(b)),
                Multiply | SignedMultiply => Some(a.wrapping_mul(b)),
                And => Some(a & b),
                Or => Some(a | b),
                Xor => Some(a ^ b),
                ShiftLeft if b < width.into() => Some(a << b),
                _ => None,
            };
            if let Some(bits) = folded {
                return Operand::Bits(self.type_of(left), bits & ones(width) as u64);
            }
        }
        match (op, right) {
            (Add | SignedAdd | Or | ShiftLeft | LogicalShiftRight | ArithmeticShiftRight, Operand::Bits(_, 0)) => left,
            (And, Operand::Bits(_, 0)) => right,
            _ => self.emit(Op::Binary { op, left, right }),
        }
    }

    /// With a constant of the left operand's type on the right.
    pub(super) fn binary_with(&mut self, op: BinaryOp, left: Operand, right: u128) -> Operand {
        let right = self.constant(self.type_of(left), right);
        self.binary(op, left, right)
    }

    pub(super) fn complement(&mut self, value: Operand) -> Operand {
        match self.type_of(value) {
            ty @ ir::Type { scalar: Scalar::Int(129..), .. } => {
                let all = self.emit(Op::Cast { cast: Cast::SignExtend, value: TRUE, ty });
                self.binary(BinaryOp::Xor, value, all)
            }
            _ => self.binary_with(BinaryOp::Xor, value, u128::MAX),
        }
    }

    pub(super) fn compare(&mut self, predicate: Predicate, left: Operand, right: Operand) -> Operand {
        match (predicate, small_integer(left), small_integer(right)) {
            (Predicate::Equal, Some(a), Some(b)) => Operand::Bits(ir::Type::BOOL, (a == b).into()),
            (Predicate::NotEqual, Some(a), Some(b)) => Operand::Bits(ir::Type::BOOL, (a != b).into()),
            _ => self.emit(Op::Compare { predicate, left, right }),
        }
    }

    pub(super) fn select(&mut self, condition: Operand, then: Operand, otherwise: Operand) -> Operand {
        match condition {
            Operand::Bits(ir::Type::BOOL, 0) => otherwise,
            Operand::Bits(ir::Type::BOOL, _) => then,
            _ => self.emit(Op::Select(Box::new([condition, then, otherwise]))),
        }
    }

    #[inline]
    pub(super) fn cast(&mut self, cast: Cast, value: Operand, ty: ir::Type) -> Operand {
        if self.type_of(value) == ty {
            return value;
        }
        match (cast, small_integer(value)) {
            (Cast::Truncate | Cast::ZeroExtend | Cast::IntegerToPointer, Some((_, bits))) => {
                self.constant(ty, bits.into())
            }
            (Cast::SignExtend, Some((width, bits))) if ty.bits() <= 64 => {
                self.constant(ty, sign_extended(width, bits) as u128)
            }
            _ => self.emit(Op::Cast { cast, value, ty }),
        }
    }

    /// Truncates or extends an integer.
    #[inline]
    pub(super) fn resize(&mut self, value: Operand, ty: ir::Type, is_signed: bool) -> Operand {
        let extend = if is_signed { Cast::SignExtend } else { Cast::ZeroExtend };
        self.cast(if ty.bits() < self.type_of(value).bits() { Cast::Truncate } else { extend }, value, ty)
    }

    pub(super) fn offset(&mut self, base: Operand, index: Operand, scale: u64) -> Operand {
        // Adding to a constant, as `offsetof` by hand does, stays in the bounds of nothing.
        let in_bounds = !self.options.wraps_pointers && !matches!(base, Operand::Bits(..));
        self.emit(Op::Offset { base, index, scale, in_bounds })
    }

    #[inline]
    pub(super) fn pointer(&mut self, address: Address) -> Operand {
        match address.base {
            base if address.offset == 0 => base,
            Operand::Bits(ty, bits) => Operand::Bits(ty, bits.wrapping_add(address.offset as u64)),
            base => self.offset(base, long(address.offset as u64), 1),
        }
    }

    /// The same address with its offset added, for one that is used more than once.
    pub(super) fn settled(&mut self, address: Address) -> Address {
        Address { base: self.pointer(address), offset: 0, ..address }
    }

    pub(super) fn load(&mut self, ty: ir::Type, from: Address) -> Operand {
        let address = self.pointer(from);
        self.emit(Op::Load { ty, address, access: plain_access(from) })
    }

    pub(super) fn store(&mut self, value: Operand, to: Address) {
        let address = self.pointer(to);
        self.effect(Op::Store { value, address, access: plain_access(to) });
    }

    pub(super) fn copy(&mut self, to: Address, from: Address, size: u64) {
        let is_volatile = to.is_volatile || from.is_volatile;
        if size != 0 && (is_volatile || (to.base, to.offset) != (from.base, from.offset)) {
            let (to_align, from_align) = (to.align, from.align);
            let (to, from) = (self.pointer(to), self.pointer(from));
            self.effect(Op::Copy { to, from, size, to_align, from_align, is_volatile });
        }
    }

    pub(super) fn zero(&mut self, address: Address, size: u64) {
        if size != 0 {
            let to = self.pointer(address);
            self.effect(Op::Zero { to, size, align: address.align, is_volatile: address.is_volatile });
        }
    }

    pub(super) fn slot_address(&self, slot: ir::LocalId) -> Address {
        Address::new(Operand::Local(slot), self.function.locals[slot].align)
    }

    pub(super) fn scalar_slot(&mut self, name: &str, ty: ir::Type) -> Address {
        let slot = self.function.locals.push(ir::Local::scalar(name, ty));
        self.slot_address(slot)
    }

    pub(super) fn bytes_slot(&mut self, name: &str, size: u64, align: Align) -> Address {
        let slot = self.function.locals.push(ir::Local::temporary(name, size, align));
        self.slot_address(slot)
    }
}

#[inline]
pub fn plain_access(address: Address) -> Access {
    Access { is_volatile: address.is_volatile, ..Access::aligned(address.align) }
}
