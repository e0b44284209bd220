//! The System V `va_list`.

use cbcc_ir::{self as ir, Align, BinaryOp, BlockId, Predicate};
use cbcc_types::Type;
use cbcc_types::abi::x86_64::{INTEGER_REGISTERS, Piece, Placement, VECTOR_REGISTERS};

use crate::body::emit::int;
use crate::body::{Address, Builder};
use crate::convention::x86_64::registers_needed;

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
    pub(super) fn next_on_x86_64(&mut self, list: Address, ty: Type) -> Address {
        let align = self.types.align(self.types.bare(ty));
        let on_stack = |this: &mut Self| this.next_on_stack(list.plus(STACK_POINTER), this.types.size(ty), align);
        let Placement::Registers(pieces) = self.types.placement(ty, 16) else { return on_stack(self) };
        let Some((integers, vectors)) = registers_needed(&pieces) else { return on_stack(self) };
        if pieces.is_empty() {
            return self.temporary("argument", ty);
        }
        let in_registers = |this: &mut Self, otherwise: BlockId| {
            for (bank, count) in [(INTEGERS, integers), (VECTORS, vectors)].into_iter().filter(|&(_, count)| count > 0)
            {
                let cursor = this.load(ir::Type::I32, list.plus(bank.cursor));
                let last = int(bank.end - u64::from(count) * bank.step);
                this.require(Predicate::UnsignedLessEqual, cursor, last, otherwise);
            }
            this.next_in_registers(list, ty, &pieces)
        };
        self.next_anywhere(in_registers, on_stack)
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
}
