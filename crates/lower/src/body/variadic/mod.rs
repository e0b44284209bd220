//! `va_arg`.

mod aarch64;
mod x86_64;

use cbcc_ir::{self as ir, Align, BlockId, Operand, Predicate};
use cbcc_target::Architecture;
use cbcc_types::Type;
use cbcc_types::abi::riscv64;

use super::emit::long;
use super::{Address, Builder, Value};

impl Builder<'_, '_> {
    pub(super) fn variadic_argument(&mut self, list: Address, ty: Type) -> Value {
        let address = match self.types.target.architecture {
            Architecture::X86_64 => self.next_on_x86_64(list, ty),
            Architecture::AArch64 => self.next_on_aarch64(list, ty),
            Architecture::RiscV64 => self.next_on_riscv64(list, ty),
        };
        self.read_at(address, ty)
    }

    /// The function has stored its registers just below the arguments on the stack.
    fn next_on_riscv64(&mut self, list: Address, ty: Type) -> Address {
        match self.types.size(ty) {
            0 => self.temporary("argument", ty),
            size @ 1..=riscv64::LARGEST_IN_REGISTERS => {
                self.next_on_stack(list, size, self.types.align(self.types.bare(ty)))
            }
            _ => {
                let reference = self.next_on_stack(list, 8, 8);
                self.referent(reference)
            }
        }
    }

    /// The copy of an argument that was passed by reference. Not every caller aligns it as its type asks.
    fn referent(&mut self, reference: Address) -> Address {
        Address::new(self.load(ir::Type::PTR, reference), Align::BYTE)
    }

    /// `in_registers` is given the block to go to when too few are left.
    fn next_anywhere(
        &mut self,
        in_registers: impl FnOnce(&mut Self, BlockId) -> Address,
        on_stack: impl FnOnce(&mut Self) -> Address,
    ) -> Address {
        let (otherwise, end) = (self.block("stack"), self.block("end"));
        let found = self.scalar_slot("argument", ir::Type::PTR);
        let saved = in_registers(self, otherwise);
        self.store(saved.base, found);
        self.branch(end);
        self.start(otherwise);
        let stacked = on_stack(self);
        self.store(stacked.base, found);
        self.start(end);
        Address::new(self.load(ir::Type::PTR, found), saved.align.min(stacked.align))
    }

    fn require(&mut self, predicate: Predicate, left: Operand, right: Operand, otherwise: BlockId) {
        let holds = self.compare(predicate, left, right);
        let next = self.block("registers");
        self.branch_if(holds, next, otherwise, None);
        self.start(next);
    }

    /// Steps the pointer at `cursor` past an argument.
    fn next_on_stack(&mut self, cursor: Address, size: u64, align: u64) -> Address {
        let slot = self.settled(cursor);
        let mut pointer = self.load(ir::Type::PTR, slot);
        if align > 8 {
            let past = self.emit(ir::Op::Offset { base: pointer, index: long(align - 1), scale: 1, in_bounds: false });
            let overloads = [ir::Type::PTR, ir::Type::I64];
            pointer = self.intrinsic("llvm.ptrmask", &overloads, &[past, long(!(align - 1))], &[ir::Type::PTR])[0];
        }
        let next = self.offset(pointer, long(size.next_multiple_of(8)), 1);
        self.store(next, slot);
        Address::new(pointer, Align::new(align.max(8)))
    }
}
