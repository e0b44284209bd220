//! Puts the arguments of a C function in its parameters.

use cbcc_check::typed::{ExprKind, LocalId, StmtId, StmtKind};
use cbcc_ir::{Align, Operand, ValueId};
use cbcc_source::{Location, Symbol};
use cbcc_types::Type;
use cranelift_entity::EntityRef;

use super::emit::Operands;
use super::{Address, Builder, Home, Value};
use crate::DebugLevel;
use crate::convention::{Convention, Transport};
use crate::representation::passed_type;

impl Builder<'_, '_> {
    pub(super) fn receive_arguments(&mut self, convention: &Convention) {
        let parameters = self.source.parameters.iter().zip(&convention.arguments);
        let location = self.site.location;
        self.require_registers_for(&convention.signature);
        if self.options.debug != DebugLevel::None {
            // A debugger takes the prologue to end at the first instruction that has a line.
            self.site.location = Location::NOWHERE;
        }
        for (&(local, declared), (transport, position)) in parameters {
            let (ty, first) = (passed_type(self.types, declared), ValueId::new(*position as usize));
            let is_as_declared = self.arrives_as_declared(local, ty);
            let value = match transport {
                Transport::Direct => Value::Scalar(self.narrow_from_memory(first.into(), ty)),
                Transport::Pieces(pieces) => {
                    let operands: Operands = (0..pieces.len()).map(|index| Operand::from(first.nth(index))).collect();
                    let address =
                        if is_as_declared { self.variable(local).address } else { self.temporary("argument", ty) };
                    self.store_pieces(&operands, pieces, address, self.types.size(ty));
                    if is_as_declared {
                        continue;
                    }
                    self.read_at(address, ty)
                }
                Transport::Memory => {
                    let align =
                        convention.signature.parameters[*position as usize].mode.object_align().unwrap_or(Align::BYTE);
                    if is_as_declared && self.program[local].align <= align.bytes() {
                        *self.home(local) = Some(Home::Argument(first));
                        continue;
                    }
                    self.read_at(Address::new(first.into(), align), ty)
                }
            };
            self.set_parameter(local, value, ty);
        }
        self.site.location = location;
        self.describe_parameters();
    }

    pub(super) fn arrives_as_declared(&self, local: LocalId, ty: Type) -> bool {
        self.types.bare(self.program[local].ty) == self.types.bare(ty)
    }

    /// `ty` may be the promoted type of an old-style parameter, or the first member of a transparent union.
    pub(super) fn set_parameter(&mut self, local: LocalId, value: Value, ty: Type) {
        let place = self.variable(local);
        if self.types.record(place.ty).is_some() {
            return self.write_at(place.address, ty, value);
        }
        let value = if self.arrives_as_declared(local, ty) { value } else { self.convert(value, ty, place.ty) };
        self.write(&place, value);
    }

    /// Lowers the statements that a body starts with for parameters such as `int a[n][m]`, and gives the rest. They get
    /// no line, so that a debugger stops after them.
    pub(super) fn compute_parameter_lengths<'s>(&mut self, statements: &'s [StmtId]) -> &'s [StmtId] {
        let (program, last) = (self.program, self.source.parameters.last().map(|&(local, _)| local));
        let is_length = |statement: &&StmtId| {
            matches!(program[**statement].kind, StmtKind::Evaluate(store)
                if matches!(program[store].kind, ExprKind::Assign { target, .. }
                    if matches!(program[target].kind, ExprKind::Local(local)
                        if program[local].name == Symbol::EMPTY && Some(local) < last)))
        };
        let (lengths, rest) = statements.split_at(statements.iter().take_while(is_length).count());
        lengths.iter().for_each(|&statement| self.statement(statement));
        if !lengths.is_empty() && self.options.debug != DebugLevel::None {
            let entry = self.function.entry();
            let instructions = self.function.blocks[entry].instructions.iter_mut();
            instructions.for_each(|instruction| instruction.site.location = Location::NOWHERE);
        }
        rest
    }

    pub(super) fn describe_parameters(&mut self) {
        for (number, &(local, _)) in (1..).zip(&self.source.parameters) {
            self.describe(local, Some(number));
        }
    }
}
