//! The words outside a frame that a segment stores to, as far as they can be told apart.

use std::ops::Range;

use cbcc_ir::{GlobalId, LocalId, Op, Operand, ValueId};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::WORD;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Root {
    Global(GlobalId),
    /// What this variable points to.
    Behind(LocalId),
}

#[derive(Default)]
pub struct Outside {
    /// For each value that is a constant offset from a root.
    places: SecondaryMap<ValueId, Option<(Root, u64)>>,
    numbers: FxHashMap<(Root, u64), u64>,
    /// Where the first word stands among the frame's numbers.
    pub start: u64,
}

impl Outside {
    fn place(&self, address: Operand) -> Option<(Root, u64)> {
        match address {
            Operand::Global(global) => Some((Root::Global(global), 0)),
            Operand::Value(value) => self.places[value],
            _ => None,
        }
    }

    pub fn survey(&mut self, op: &Op, result: ValueId) {
        self.places[result] = match *op {
            Op::ThreadLocal(global) => Some((Root::Global(global), 0)),
            Op::Load { address: Operand::Local(local), .. } => Some((Root::Behind(local), 0)),
            Op::Offset { base, index: Operand::Bits(_, count), scale, .. } => {
                self.place(base).map(|(root, offset)| (root, offset.wrapping_add(count.wrapping_mul(scale))))
            }
            Op::Store { address, .. } => {
                let (place, next) = (self.place(address), self.numbers.len() as u64);
                return place.into_iter().for_each(|place| _ = self.numbers.entry(place).or_insert(next));
            }
            _ => return,
        };
    }

    pub fn bytes(&self) -> Range<u64> {
        self.start..self.start + WORD * self.numbers.len() as u64
    }

    /// The word at `address`, and what that is relative to.
    pub fn word(&self, address: Operand) -> Option<(u64, Root)> {
        let place = self.place(address)?;
        Some((self.start + WORD * self.numbers.get(&place)?, place.0))
    }
}
