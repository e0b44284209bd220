//! `va_arg`, on the System V `va_list`.

use cbcc_ir::{self as ir, Align, BinaryOp, Predicate};
use cbcc_types::Type;
use cbcc_types::abi::{INTEGER_REGISTERS, Piece, Placement, VECTOR_REGISTERS};

use super::emit::{int, long};
use super::{Address, Builder, Value};
use crate::convention::registers_needed;

pub const LIST_SIZE: u64 = 24;
const STACK_POINTER: u64 = 8;
const SAVE_AREA_POINTER: u64 = 16;

/// The saved registers of one kind.
struct Bank {
    /// Where the list keeps the offset of the next one in the save area.
    cursor: u64,
    step: u64,
    end: u64,
}

const INTEGERS: Bank = Bank { cursor: 0, step: 8, end: 8 * INTEGER_REGISTERS as u64 };
const VECTORS: Bank = Bank { cursor: 4, step: 16, end: INTEGERS.end + 16 * VECTOR_REGISTERS as u64 };

impl Builder<'_, '_> {
    pub(super) fn variadic_argument(&mut self, list: Address, ty: Type) -> Value {
        if let Placement::Registers(pieces) = self.types.placement(ty, 16)
            && let Some((integers, vectors)) = registers_needed(&pieces)
        {
            let address = self.next_anywhere(list, ty, &pieces, [integers, vectors]);
            return self.read_at(address, ty);
        }
        let address = self.next_on_stack(list, ty);
        self.read_at(address, ty)
    }

    fn next_anywhere(&mut self, list: Address, ty: Type, pieces: &[Piece], needed: [u32; 2]) -> Address {
        if pieces.is_empty() {
            return self.temporary("argument", ty);
        }
        let (on_stack, end) = (self.block("stack"), self.block("end"));
        for (bank, count) in [INTEGERS, VECTORS].into_iter().zip(needed).filter(|&(_, count)| count > 0) {
            let cursor = self.load(ir::Type::I32, list.plus(bank.cursor));
            let fits = self.compare(Predicate::UnsignedLessEqual, cursor, int(bank.end - u64::from(count) * bank.step));
            let next = self.block("registers");
            self.branch_if(fits, next, on_stack, None);
            self.start(next);
        }
        let found = self.scalar_slot("argument", ir::Type::PTR);
        let saved = self.next_in_registers(list, ty, pieces);
        self.store(saved.base, found);
        self.branch(end);
        self.start(on_stack);
        let stacked = self.next_on_stack(list, ty);
        self.store(stacked.base, found);
        self.start(end);
        Address::new(self.load(ir::Type::PTR, found), saved.align.min(stacked.align))
    }

    fn next_in_registers(&mut self, list: Address, ty: Type, pieces: &[Piece]) -> Address {
        let area = self.load(ir::Type::PTR, list.plus(SAVE_AREA_POINTER));
        let take = |this: &mut Self, piece: &Piece| {
            let bank = if piece.class.is_integer() { INTEGERS } else { VECTORS };
            let slot = this.settled(list.plus(bank.cursor));
            let cursor = this.load(ir::Type::I32, slot);
            let next = this.binary(BinaryOp::Add, cursor, int(bank.step));
            this.store(next, slot);
            let offset = this.resize(cursor, ir::Type::I64, false);
            Address::new(this.offset(area, offset, 1), Align::WORD)
        };
        if let [only] = pieces
            && self.types.size(ty) <= 8
        {
            return take(self, only);
        }
        let whole = self.temporary("argument", ty);
        for piece in pieces {
            let register = take(self, piece);
            self.copy(whole.plus(piece.offset), register, piece.size);
        }
        whole
    }

    fn next_on_stack(&mut self, list: Address, ty: Type) -> Address {
        let slot = self.settled(list.plus(STACK_POINTER));
        let mut pointer = self.load(ir::Type::PTR, slot);
        let align = self.types.align(self.types.bare(ty)).max(8);
        if align > 8 {
            let past = self.emit(ir::Op::Offset { base: pointer, index: long(align - 1), scale: 1, in_bounds: false });
            let overloads = [ir::Type::PTR, ir::Type::I64];
            pointer = self.intrinsic("llvm.ptrmask", &overloads, &[past, long(!(align - 1))], &[ir::Type::PTR])[0];
        }
        let next = self.offset(pointer, long(self.types.size(ty).next_multiple_of(8)), 1);
        self.store(next, slot);
        Address::new(pointer, Align::new(align))
    }
}
