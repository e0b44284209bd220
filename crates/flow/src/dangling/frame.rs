//! Lays a segment's locals out in one range of numbers, by who can write them.

use std::ops::Range;

use cbcc_ir::{BlockId, Function, Jump, LocalId, Op, Operand, Role, Terminator, ValueId};
use cranelift_entity::SecondaryMap;

use super::outside::Outside;

/// Only this much of a local is followed, which keeps the numbers within 64 bits.
const MOST_BYTES: u64 = 1 << 30;

#[derive(Clone, Default)]
pub struct Slot {
    pub bytes: Range<u64>,
    /// Its address is used for more than to read or write it, so code that is out of sight may write it.
    pub is_exposed: bool,
    writes: u32,
}

impl Slot {
    /// Whatever is read from it comes from one instruction.
    pub fn has_one_source(&self) -> bool {
        !self.is_exposed && self.writes == 1
    }
}

pub struct Frame {
    pub slots: SecondaryMap<LocalId, Slot>,
    /// The bytes of the exposed slots, which come last.
    pub exposed: Range<u64>,
    /// Its words come after those.
    pub outside: Outside,
}

impl Frame {
    /// Gives `None` if no address in the frame is ever a value. `order` has each block after its dominators.
    pub fn new(function: &Function, order: &[BlockId]) -> Option<Self> {
        let mut survey = Survey::default();
        if let Role::Segment(parameters) = &function.role {
            parameters.iter().for_each(|parameter| survey.write(Operand::Local(parameter.local)));
        }
        for block in order.iter().map(|&block| &function.blocks[block]) {
            block.instructions.iter().for_each(|instruction| survey.instruction(&instruction.op, instruction.result));
            match &block.terminator {
                Terminator::Goto(jump) => survey.pass(jump),
                terminator => terminator.each_operand(|operand| survey.expose(operand)),
            }
        }
        if !survey.has_addresses {
            return None;
        }
        let (mut slots, mut next) = (survey.slots, 0);
        let [_, exposed] = [false, true].map(|is_exposed| {
            let start = next;
            for (id, local) in &function.locals {
                if slots[id].is_exposed == is_exposed {
                    slots[id].bytes = next..next + local.size.min(MOST_BYTES);
                    next = slots[id].bytes.end;
                }
            }
            start..next
        });
        let mut outside = Outside::default();
        outside.start = next;
        let instructions = order.iter().flat_map(|&block| &function.blocks[block].instructions);
        instructions.for_each(|instruction| outside.survey(&instruction.op, instruction.result));
        Some(Self { slots, exposed, outside })
    }
}

#[derive(Default)]
struct Survey {
    slots: SecondaryMap<LocalId, Slot>,
    /// For each value that is an offset from a local.
    bases: SecondaryMap<ValueId, Option<LocalId>>,
    has_addresses: bool,
}

impl Survey {
    fn base(&self, operand: Operand) -> Option<LocalId> {
        match operand {
            Operand::Local(local) => Some(local),
            Operand::Value(value) => self.bases[value],
            _ => None,
        }
    }

    fn expose(&mut self, operand: Operand) {
        if let Some(local) = self.base(operand) {
            (self.slots[local].is_exposed, self.has_addresses) = (true, true);
        }
    }

    fn pass(&mut self, jump: &Jump) {
        let scalars = jump.arguments.iter().filter(|argument| argument.memory.is_none());
        scalars.for_each(|argument| self.expose(argument.operand));
    }

    fn write(&mut self, address: Operand) {
        if let Some(local) = self.base(address) {
            self.slots[local].writes += 1;
        }
    }

    fn instruction(&mut self, op: &Op, result: ValueId) {
        match *op {
            Op::Offset { base, .. } => self.bases[result] = self.base(base),
            Op::Store { value, address, .. } => {
                self.expose(value);
                self.write(address);
            }
            Op::Copy { to, .. } | Op::Zero { to, .. } => self.write(to),
            Op::GiveToTask(ref jump) => self.pass(jump),
            Op::Allocate { .. } => self.has_addresses = true,
            Op::Load { .. } | Op::Compare { .. } | Op::Describe { .. } => {}
            _ => op.each_operand(|operand| self.expose(operand)),
        }
    }
}
