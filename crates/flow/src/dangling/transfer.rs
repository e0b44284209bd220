//! What each instruction does to the addresses of the frame.
//!
//! Invariant: a write that may hit a word is taken to hit it, so what remains is never a false alarm on that account.

use std::ops::Range;

use cbcc_ir::{
    Argument, BinaryOp, Block, BlockId, Cast, Function, Instruction, Module, Op, Operand, Predicate, Terminator, Type,
    ValueId,
};
use cbcc_source::Location;
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::frame::{Frame, Slot};
use super::memory::Memory;
use super::outside::Root;
use super::{Object, Paths, Pointer, WORD};

pub struct Transfer<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub frame: &'a Frame,
    pub values: SecondaryMap<ValueId, Option<Pointer>>,
    pub paths: Paths,
    /// Where each word outside the frame was last given an address in it.
    pub stores: FxHashMap<u64, Location>,
}

impl<'a> Transfer<'a> {
    fn pointer(&self, operand: Operand) -> Option<Pointer> {
        match operand {
            Operand::Local(local) => Some(Pointer::to(Object::Local(local))),
            Operand::Value(value) => self.values[value],
            _ => None,
        }
    }

    fn slot(&self, address: Operand) -> Option<&'a Slot> {
        if let Object::Local(local) = self.pointer(address)?.object { Some(&self.frame.slots[local]) } else { None }
    }

    /// The `size` bytes at `address`, if it is known where in a local they are.
    fn bytes(&self, address: Operand, size: u64) -> Option<Range<u64>> {
        let slot = &self.slot(address)?.bytes;
        self.pointer(address).filter(|pointer| pointer.is_sure || self.paths == Paths::Any)?;
        let start = slot.start.checked_add(self.pointer(address)?.offset?)?;
        Some(start..start.checked_add(size)?).filter(|bytes| bytes.end <= slot.end)
    }

    /// The addresses that lie wholly in the `size` bytes at `address`, each with its offset there.
    fn read(&self, memory: &Memory, address: Operand, size: u64) -> Vec<(u64, Pointer)> {
        let (Some(bytes), Some(from)) = (self.bytes(address, size).filter(|_| size >= WORD), self.pointer(address))
        else {
            return Vec::new();
        };
        let mut words = memory.words(bytes.start..bytes.end - (WORD - 1));
        for (at, pointer) in &mut words {
            *at -= bytes.start;
            pointer.is_sure &= from.is_sure;
        }
        words
    }

    fn write(&self, memory: &mut Memory, address: Operand, size: u64, words: &[(u64, Pointer)]) {
        if !self.pointer(address).is_some_and(|pointer| pointer.is_sure) {
            memory.remove(self.frame.exposed.clone());
        }
        let Some(slot) = self.slot(address) else { return };
        let Some(bytes) = self.bytes(address, size) else { return memory.remove(slot.bytes.clone()) };
        memory.remove(bytes.start.saturating_sub(WORD - 1)..bytes.end);
        for &(offset, pointer) in words {
            memory
                .insert(bytes.start + offset, Pointer { is_sure: pointer.is_sure && slot.has_one_source(), ..pointer });
        }
    }

    pub fn instruction(&mut self, memory: &mut Memory, instruction: &Instruction) {
        cbcc_source::progress::reach(instruction.site.location);
        self.write_outside(memory, instruction);
        match instruction.op {
            Op::Store { value, address, .. } => {
                let word = self.pointer(value).map(|pointer| (0, pointer));
                self.write(memory, address, self.function.type_of(value).bytes(), word.as_slice());
            }
            Op::Copy { to, from, size, .. } => {
                let words = self.read(memory, from, size);
                self.write(memory, to, size, &words);
            }
            Op::Zero { to, size, .. } => self.write(memory, to, size, &[]),
            ref op if self.returns_twice(op) => memory.remove(0..self.frame.exposed.end),
            Op::Call(_)
            | Op::Intrinsic(_)
            | Op::Assembly(_)
            | Op::AtomicUpdate { .. }
            | Op::CompareExchange(_)
            | Op::Fence { .. }
            | Op::StartChain(_) => memory.remove(self.frame.exposed.clone()),
            Op::Load { .. }
            | Op::Offset { .. }
            | Op::Binary { .. }
            | Op::Cast { .. }
            | Op::Select(_)
            | Op::Allocate { .. } => self.values[instruction.result] = self.result(memory, instruction),
            _ => {}
        }
    }

    fn write_outside(&mut self, memory: &mut Memory, instruction: &Instruction) {
        let outside = &self.frame.outside;
        let is_foreign = |operand: Operand| {
            matches!(operand, Operand::Value(_))
                && self.function.type_of(operand) == Type::PTR
                && self.pointer(operand).is_none()
        };
        let may_replace_any = match instruction.op {
            Op::Store { address, .. } | Op::Copy { to: address, .. } | Op::Zero { to: address, .. }
                if self.pointer(address).is_some() =>
            {
                false
            }
            Op::Store { value, address, .. } => match outside.word(address) {
                Some((_, Root::Behind(local))) if !self.frame.slots[local].has_one_source() => true,
                Some((word, _)) => {
                    memory.remove(word..word + WORD);
                    if let Some(pointer) = self.pointer(value).filter(|pointer| !pointer.is_integer) {
                        memory.insert(word, pointer);
                        self.stores.insert(word, instruction.site.location);
                    }
                    false
                }
                None => self.function.type_of(value) == Type::PTR,
            },
            // Another file's function is taken to write only what it is handed.
            Op::Call(ref call) => {
                !matches!(call.callee, Operand::Global(callee) if self.module.globals[callee].body().is_none())
                    || call.arguments.iter().any(|&argument| is_foreign(argument) || outside.word(argument).is_some())
            }
            Op::Copy { .. }
            | Op::Zero { .. }
            | Op::Intrinsic(_)
            | Op::Assembly(_)
            | Op::AtomicUpdate { .. }
            | Op::CompareExchange(_)
            | Op::StartChain(_) => true,
            _ => false,
        };
        if may_replace_any {
            memory.remove(outside.bytes());
        }
    }

    /// At the second return, any local may hold what was stored after the first.
    fn returns_twice(&self, op: &Op) -> bool {
        match op {
            Op::Call(call) => matches!(call.callee, Operand::Global(callee)
                if self.module.globals[callee].routine().is_some_and(|routine| routine.attributes.returns_twice)),
            Op::Intrinsic(intrinsic) => intrinsic.name == "llvm.eh.sjlj.setjmp",
            _ => false,
        }
    }

    fn result(&self, memory: &Memory, instruction: &Instruction) -> Option<Pointer> {
        match instruction.op {
            Op::Allocate { .. } => Some(Pointer::to(Object::Allocated(instruction.result))),
            Op::Load { ty: ty @ (Type::PTR | Type::I64), address, access } => {
                let may_change = (access.is_volatile || access.ordering.is_some()) && self.slot(address)?.is_exposed;
                let &(_, pointer) = self.read(memory, address, WORD).first().filter(|_| !may_change)?;
                Some(Pointer { is_integer: ty != Type::PTR, ..pointer })
            }
            Op::Offset { base, index, scale, .. } => {
                let base = self.pointer(base)?;
                let step = if let Operand::Bits(_, count) = index { Some(count.wrapping_mul(scale)) } else { None };
                Some(Pointer { offset: base.offset.zip(step).map(|(offset, step)| offset.wrapping_add(step)), ..base })
            }
            Op::Cast {
                value,
                ty: ty @ (Type::PTR | Type::I64),
                cast: Cast::PointerToInteger | Cast::IntegerToPointer,
            } => Some(Pointer { is_integer: ty != Type::PTR, ..self.pointer(value)? }),
            // Aligning and tagging keep an address in its object. Any other arithmetic may be a measurement.
            Op::Binary { op, left, right: Operand::Bits(_, bits) } => {
                use BinaryOp::*;
                let stays = match op {
                    Add | SignedAdd | Subtract | SignedSubtract | Or => true,
                    And => bits >> 32 == u64::from(u32::MAX),
                    _ => false,
                };
                Some(Pointer { offset: None, ..self.pointer(left).filter(|_| stays)? })
            }
            Op::Select(ref operands) => {
                let either = match (self.pointer(operands[1]), self.pointer(operands[2])) {
                    (Some(left), Some(right)) => left.join(right, self.paths),
                    (left, right) => left.or(right).filter(|_| self.paths == Paths::Any)?,
                };
                Some(Pointer { is_sure: false, ..either })
            }
            _ => None,
        }
    }

    /// The words that hold no address of the frame on the way from `block` to `next`, whatever they held before.
    pub fn cleared(&self, block: &Block, next: BlockId) -> Option<Range<u64>> {
        match block.terminator {
            Terminator::AssemblyGoto(_) => Some(self.frame.exposed.clone()),
            Terminator::If { condition, then, .. } => self.ruled_out(block, condition, next == then),
            _ => None,
        }
    }

    /// The variable that a test such as `text != buffer` or `text == NULL` shows to point elsewhere.
    fn ruled_out(&self, block: &Block, condition: Operand, holds: bool) -> Option<Range<u64>> {
        let only_reads = |op: &Op| matches!(op, Op::Load { .. } | Op::Offset { .. } | Op::Compare { .. });
        let definition = |operand: Operand| {
            let mut last = block.instructions.iter().rev().take_while(|instruction| only_reads(&instruction.op));
            last.find(|instruction| operand == instruction.result.into()).map(|instruction| &instruction.op)
        };
        let &Op::Compare { predicate, left, right } = definition(condition)? else { return None };
        let are_equal = match predicate {
            Predicate::Equal => holds,
            Predicate::NotEqual => !holds,
            _ => return None,
        };
        [(left, right), (right, left)].into_iter().find_map(|(tested, other)| {
            let (&Op::Load { address, .. }, held) = (definition(tested)?, self.pointer(tested)?) else { return None };
            let is_elsewhere = match self.pointer(other) {
                Some(other) => {
                    !are_equal && held.offset.is_some() && (held.object, held.offset) == (other.object, other.offset)
                }
                None => are_equal,
            };
            self.bytes(address, WORD).filter(|_| is_elsewhere)
        })
    }

    /// The object of the frame that an argument, or a member of it, points to.
    pub fn dangling(&self, memory: &Memory, argument: &Argument) -> Option<Object> {
        let pointers = match &argument.memory {
            Some((shape, _)) => self.read(memory, argument.operand, shape.size),
            None => vec![(0, self.pointer(argument.operand)?)],
        };
        pointers.iter().find(|(_, pointer)| !pointer.is_integer).map(|(_, pointer)| pointer.object)
    }
}
