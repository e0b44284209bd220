//! `__environment` and `__return`.
//!
//! The environment holds the return slot, and then a pointer for each variable with a cleanup: its address
//! while that cleanup is due, and otherwise null.

use cbcc_check::typed::LocalId;
use cbcc_ir::{self as ir, Align, Operand, Role, Terminator};
use cbcc_types::Type;
use cranelift_entity::EntityRef;

use super::{Address, Builder, Value};
use crate::representation::{natural_align, passed_type};

#[derive(Clone)]
pub struct Environment {
    address: Address,
    /// The global that holds the function's body.
    function: ir::GlobalId,
    /// In order of declaration, each with the offset of its pointer.
    cleanups: Vec<(LocalId, u64)>,
    segment: Option<ir::GlobalId>,
}

impl Builder<'_, '_> {
    pub(super) fn open_environment(&mut self, function: ir::GlobalId) {
        let ty = self.exits.ty;
        let start = self.types.size(ty).next_multiple_of(8);
        let locals = self.source.locals.clone().map(LocalId::new);
        let cleanups: Vec<(LocalId, u64)> =
            locals.filter(|&local| self.program[local].cleanup.is_some()).zip((start..).step_by(8)).collect();
        let (size, align) = (start + 8 * cleanups.len() as u64, natural_align(self.types, ty).max(Align::WORD));
        let environment = self.function.locals.push(ir::Local::temporary("environment", size, align));
        let (address, exit) = (self.slot_address(environment), self.block("return"));
        for &(_, offset) in &cleanups {
            self.store(Operand::NULL, address.plus(offset));
        }
        self.function.role = Role::Resumable { environment, exit };
        (self.exits.slot, self.exits.block) = (Some(address), Some(exit));
        self.environment = Some(Environment { address, function, cleanups, segment: None });
    }

    pub(super) fn environment_address(&self) -> Operand {
        self.environment.as_ref().map_or(Operand::NULL, |environment| environment.address.base)
    }

    pub(super) fn record_in_environment(&mut self, local: LocalId, pointer: Operand) {
        if let Some(Environment { address, cleanups, .. }) = &self.environment
            && let Ok(index) = cleanups.binary_search_by_key(&local, |&(local, _)| local)
        {
            self.store(pointer, address.plus(cleanups[index].1));
        }
    }

    pub(super) fn return_segment(&mut self) -> Operand {
        let is_reachable = self.is_reachable();
        let Some(environment) = self.environment.as_mut().filter(|_| is_reachable) else { return Operand::NULL };
        if let Some(segment) = environment.segment {
            return Operand::Global(segment);
        }
        let id = *environment.segment.insert(self.unit.reserve());
        let name = format!("{}.return", self.unit.names.text(self.program[self.global].name));
        let layout = environment.clone();
        self.generate_segment(id, name, |builder| builder.return_segment_body(&layout));
        Operand::Global(id)
    }

    fn return_segment_body(&mut self, layout: &Environment) {
        let ty = passed_type(self.types, self.exits.ty);
        let value = (!self.types.is_void(ty)).then(|| self.unnamed_segment_parameter("value", ty));
        let pointer = self.unnamed_segment_parameter("environment", Type::VOID_POINTER);
        let environment = self.load(ir::Type::PTR, pointer);
        let address = Address::new(environment, layout.address.align);
        if let Some(value) = value {
            let value = self.read_at(value, ty);
            self.write_at(address, ty, value);
        }
        for &(local, offset) in layout.cleanups.iter().rev() {
            let slot = self.settled(address.plus(offset));
            let variable = self.load(ir::Type::PTR, slot);
            let is_due = self.truth_of(Value::Scalar(variable), true);
            self.when(is_due, None, |this| {
                this.store(Operand::NULL, slot);
                this.call_cleanup_function(local, variable);
            });
        }
        self.terminate(Terminator::Leave { function: layout.function, environment });
    }
}
