//! The ways out of a function.
//!
//! Invariant: several share one slot and one block, and a single one has neither.

use cbcc_check::typed::ExprId;
use cbcc_ir::{BlockId, Operand, Site, Terminator, ValueId};
use cbcc_types::Type;
use cranelift_entity::EntityRef;

use super::place::Place;
use super::{Address, Builder, Value, closing_brace};
use crate::convention::{Convention, Pieces, Transport};
use crate::representation::{natural_align, stored_type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strategy {
    /// No cleanup lies on any way out, so each is left open until their number is known.
    Deferred,
    /// Each stores in the slot, and passes through shared cleanup blocks to the one that returns.
    Shared,
    /// The only one runs its cleanups and returns where it stands.
    Inline,
}

pub struct Exits {
    pub strategy: Strategy,
    pub count: usize,
    pub ty: Type,
    pub slot: Option<Address>,
    pub block: Option<BlockId>,
    transport: Transport,
    deferred: Vec<(BlockId, Site, Value)>,
}

impl Exits {
    pub fn new(strategy: Strategy, ty: Type, convention: Option<&Convention>) -> Self {
        let transport = convention.map_or(Transport::Pieces(Pieces::new()), |convention| convention.result.clone());
        Self { strategy, count: 0, ty, slot: None, block: None, transport, deferred: Vec::new() }
    }
}

impl Builder<'_, '_> {
    /// The memory that the caller gave for the result.
    fn callers_memory(&self) -> Option<Address> {
        matches!(self.exits.transport, Transport::Memory)
            .then(|| Address::new(ValueId::new(0).into(), natural_align(self.types, self.types.bare(self.exits.ty))))
    }

    fn return_slot(&mut self) -> Address {
        let known = self.exits.slot.or_else(|| self.callers_memory());
        let slot = known.unwrap_or_else(|| self.temporary("return.slot", self.exits.ty));
        *self.exits.slot.insert(slot)
    }

    pub(super) fn return_statement(&mut self, value: Option<ExprId>) {
        let (location, ty) = (self.site.location, self.exits.ty);
        let value = match value {
            None => Value::Void,
            Some(value) if self.types.is_void(ty) => {
                self.discard(value);
                Value::Void
            }
            Some(value) if self.callers_memory().is_some() => {
                let slot = self.return_slot();
                self.evaluate_into(value, &Place::untyped(slot, ty));
                Value::Void
            }
            Some(value) => self.value(value),
        };
        self.site.location = location;
        self.leave(value);
    }

    /// Returns. `Value::Void` leaves the result as it is.
    pub(super) fn leave(&mut self, value: Value) {
        let Some(block) = self.open else { return };
        self.exits.count += 1;
        match self.exits.strategy {
            Strategy::Shared => self.leave_through_slot(value),
            Strategy::Inline => self.leave_here(value),
            Strategy::Deferred => {
                if !matches!(value, Value::Memory(_)) {
                    self.end_lifetimes_on_jump(0);
                }
                self.exits.deferred.push((block, self.site, value));
                self.open = None;
            }
        }
    }

    fn leave_through_slot(&mut self, value: Value) {
        if !matches!(value, Value::Void) {
            let slot = self.return_slot();
            self.write_at(slot, self.exits.ty, value);
        }
        let block = self.exits.block.unwrap_or_else(|| self.block("return"));
        self.exits.block = Some(block);
        self.return_through_cleanups(block);
    }

    fn leave_here(&mut self, value: Value) {
        let ty = self.exits.ty;
        let results = match (self.exits.transport.clone(), value) {
            (Transport::Direct, Value::Scalar(value)) => vec![self.widen_for_memory(value, ty)],
            (Transport::Direct, _) => vec![Operand::Undefined(stored_type(self.types, ty))],
            (Transport::Pieces(pieces), _) => self.split_value(value, ty, &pieces).into_vec(),
            (Transport::Memory, _) => {
                self.callers_memory().into_iter().for_each(|memory| self.write_at(memory, ty, value));
                Vec::new()
            }
        };
        self.run_all_cleanups();
        self.terminate(Terminator::Return(results));
    }

    pub(super) fn finish_exits(&mut self) {
        let deferred = std::mem::take(&mut self.exits.deferred);
        for &(block, site, value) in &deferred {
            (self.open, self.site) = (Some(block), site);
            if deferred.len() == 1 { self.leave_here(value) } else { self.leave_through_slot(value) }
        }
        let Some(block) = self.exits.block else { return };
        self.site = Site { location: closing_brace(self.program[self.source.body].span), ..Site::NOWHERE };
        self.blocks[block].is_pinned = true;
        self.start_anyway(block);
        let is_in_place = self.environment.is_none() && self.callers_memory().is_some();
        let slot = self.exits.slot.filter(|_| !is_in_place);
        let value = slot.map_or(Value::Void, |slot| self.read_at(slot, self.exits.ty));
        self.leave_here(value);
    }
}
