//! How segments are entered and left.

use cbcc_check::typed::{ExprId, ExprKind};
use cbcc_ir::debug::Scope;
use cbcc_ir::{self as ir, Argument, Item, Jump, Linkage, Passing, Role, SegmentParameter};
use cbcc_source::Span;
use cbcc_types::Type;

use super::exit::Strategy;
use super::{Address, Builder, Value};
use crate::DebugLevel;
use crate::representation::{is_signed, jump_passing, natural_align, passed_type};

/// How many a jump has on every target, unless they are turned off.
const FLOAT_REGISTERS: usize = 8;

impl Builder<'_, '_> {
    pub(super) fn receive_jump(&mut self) {
        for &(local, declared) in &self.source.parameters {
            let ty = passed_type(self.types, declared);
            if self.arrives_as_declared(local, ty) {
                let slot = self.new_home(local);
                self.add_segment_parameter(slot, ty);
            } else {
                let address = self.unnamed_segment_parameter("argument", ty);
                let value = self.read_at(address, ty);
                self.set_parameter(local, value, ty);
            }
        }
        self.describe_parameters();
    }

    /// Makes `id` an internal segment that serves this function, with the body that `build` emits.
    pub(super) fn generate_segment(&mut self, id: ir::GlobalId, name: String, build: impl FnOnce(&mut Builder)) {
        let mut builder = Builder::new(self.unit, self.global, self.source, None, Strategy::Deferred);
        if self.options.debug != DebugLevel::None {
            let subprogram = builder.unit.generated_subprogram(name.clone(), self.global);
            builder.function.scopes.push(Scope::Subprogram { subprogram, entered_from: None });
        }
        build(&mut builder);
        let signature = ir::Signature { convention: ir::Convention::Jump, ..ir::Signature::default() };
        let routine = ir::Routine { signature, attributes: ir::Attributes::default(), body: Some(builder.function) };
        self.unit.generate(id, ir::Global::new(name, Linkage::Internal, Item::Routine(Box::new(routine))));
    }

    pub(super) fn unnamed_segment_parameter(&mut self, name: &str, ty: Type) -> Address {
        let slot = self.function.locals.push(self.slot_for(name, ty, natural_align(self.types, ty)));
        self.add_segment_parameter(slot, ty);
        self.slot_address(slot)
    }

    fn add_segment_parameter(&mut self, local: ir::LocalId, ty: Type) {
        let passing = self.jump_passing(ty);
        if let Role::Segment(parameters) = &mut self.function.role {
            parameters.push(SegmentParameter { local, passing });
        }
    }

    fn jump_passing(&mut self, ty: Type) -> Passing {
        let passing = jump_passing(self.types, ty);
        let integer_registers = self.types.target.jump.integer_registers as usize;
        self.require_float_registers(|| match &passing {
            Passing::Scalar(ty) => ty.is_float(),
            // One that could never fit in registers goes in the area anyway.
            Passing::Memory(ir::Shape { words, .. }) => {
                let floats = words.iter().filter(|&&word| word == ir::Word::Float).count();
                (1..=FLOAT_REGISTERS).contains(&floats) && words.len() - floats <= integer_registers
            }
        });
        passing
    }

    pub(super) fn jump_statement(&mut self, call: ExprId) {
        let expression = &self.program[call];
        match expression.kind {
            ExprKind::Call { callee, arguments } if self.called_type(callee).is_some_and(|ty| ty.is_segment) => {
                let jump =
                    self.jump(callee, &self.program[arguments], expression.span, self.scopes.has_cleanup_calls());
                self.run_all_cleanups();
                self.take_jump(callee, jump);
            }
            _ => {
                self.discard(call);
                self.leave(Value::Void);
            }
        }
    }

    /// Evaluates the target and the arguments of a transfer to a segment.
    pub(super) fn jump(&mut self, callee: ExprId, arguments: &[ExprId], span: Span, runs_cleanups: bool) -> Jump {
        let target = self.called_pointer(callee);
        // The memory that an argument before this one names may change before the jump is taken.
        let first_stable = match runs_cleanups {
            true => arguments.len(),
            false => arguments.iter().rposition(|&argument| !self.is_pure(argument)).unwrap_or(0),
        };
        let arguments = arguments.iter().enumerate();
        let arguments =
            arguments.map(|(index, &argument)| self.jump_argument(argument, index >= first_stable)).collect();
        self.site.location = span.start;
        Jump { target, arguments, span }
    }

    fn jump_argument(&mut self, id: ExprId, is_stable: bool) -> Argument {
        let expression = &self.program[id];
        let (span, ty) = (expression.span, passed_type(self.types, expression.ty));
        match self.jump_passing(ty) {
            Passing::Scalar(stored) => {
                let value = self.value(id);
                let (value, _) = self.as_passed(value, expression.ty);
                let mut operand = self.widen_for_memory(self.as_scalar(value, ty), ty);
                if stored.bits() < 32 {
                    operand = self.resize(operand, ir::Type::I32, is_signed(self.types, ty));
                }
                Argument { operand, memory: None, span }
            }
            Passing::Memory(shape) => {
                let address = match expression.kind {
                    ExprKind::Load(place) if is_stable && self.is_plain_object(place) => self.place(place).address,
                    _ => self.evaluate_to_temporary(id),
                };
                Argument { operand: self.pointer(address), memory: Some((shape, address.align)), span }
            }
        }
    }

    /// Whether the bytes at a place are its value, and may be read at any time.
    fn is_plain_object(&self, place: ExprId) -> bool {
        let place = &self.program[place];
        let is_bits = matches!(place.kind, ExprKind::Member { field, .. } if self.types.fields[field].bits.is_some());
        !is_bits && !place.ty.is_volatile() && !place.ty.is_atomic()
    }
}
