//! The `va_list` of AAPCS64.

use cbcc_ir::{self as ir, Align, BinaryOp, BlockId, Predicate};
use cbcc_types::Type;
use cbcc_types::abi::aarch64::LARGEST_IN_REGISTERS;

use crate::body::emit::int;
use crate::body::{Address, Builder};

/// Where the list keeps the end of one kind's saved registers, and the negative offset of the next from there.
struct Bank {
    top: u64,
    cursor: u64,
}

const INTEGERS: Bank = Bank { top: 8, cursor: 24 };
const VECTORS: Bank = Bank { top: 16, cursor: 28 };
const VECTOR_SIZE: u64 = 16;

impl Builder<'_, '_> {
    pub(super) fn next_on_aarch64(&mut self, list: Address, ty: Type) -> Address {
        let size = self.types.size(ty);
        let align = if self.types.is_paired_argument(ty) { 16 } else { 8 };
        let Some((member, count)) = self.types.homogeneous_members(ty) else {
            return match size {
                0 => self.temporary("argument", ty),
                1..=LARGEST_IN_REGISTERS => self.next_in_words(list, size, align),
                _ => {
                    let reference = self.next_in_words(list, 8, 8);
                    self.referent(reference)
                }
            };
        };
        let in_registers = |this: &mut Self, otherwise: BlockId| {
            let saved = this.take_saved(list, VECTORS, VECTOR_SIZE * u64::from(count), 8, otherwise);
            if count == 1 {
                return saved;
            }
            let whole = this.temporary("argument", ty);
            for index in 0..u64::from(count) {
                this.copy(whole.plus(index * member.size()), saved.plus(index * VECTOR_SIZE), member.size());
            }
            whole
        };
        self.next_anywhere(in_registers, |this| this.next_on_stack(list, size, align))
    }

    fn next_in_words(&mut self, list: Address, size: u64, align: u64) -> Address {
        self.next_anywhere(
            |this, otherwise| this.take_saved(list, INTEGERS, size.next_multiple_of(8), align, otherwise),
            |this| this.next_on_stack(list, size, align),
        )
    }

    /// An argument that does not fit leaves the cursor past the top, which closes the bank.
    fn take_saved(&mut self, list: Address, bank: Bank, size: u64, align: u64, otherwise: BlockId) -> Address {
        let slot = self.settled(list.plus(bank.cursor));
        let mut cursor = self.load(ir::Type::I32, slot);
        self.require(Predicate::SignedLess, cursor, int(0), otherwise);
        if align > 8 {
            let past = self.binary(BinaryOp::Add, cursor, int(align - 1));
            cursor = self.binary(BinaryOp::And, past, int(u64::from(!(align as u32 - 1))));
        }
        let next = self.binary(BinaryOp::Add, cursor, int(size));
        self.store(next, slot);
        self.require(Predicate::SignedLessEqual, next, int(0), otherwise);
        let top = self.load(ir::Type::PTR, list.plus(bank.top));
        let offset = self.resize(cursor, ir::Type::I64, true);
        Address::new(self.offset(top, offset, 1), Align::WORD)
    }
}
