//! Calls of C functions.

use cbcc_check::typed::{Definition, ExprId, ExprKind, GlobalId};
use cbcc_diagnostics::catalogue::lower as report;
use cbcc_ir::{self as ir, Align, Mode, Op, Operand, Parameter, Scalar, Signature, Terminator};
use cbcc_source::Span;
use cbcc_target::FloatPassing;
use cbcc_types::{FunctionType, Type};
use smallvec::SmallVec;

use super::emit::Operands;
use super::{Address, Builder, Value};
use crate::convention::{Pieces, Transport};
use crate::representation::{natural_align, passed_type};

/// A function to call, and its global if the call names it.
#[derive(Clone, Copy)]
pub struct Callee<'a> {
    pub pointer: Operand,
    pub ty: &'a FunctionType,
    pub global: Option<GlobalId>,
}

impl<'a> Builder<'a, '_> {
    /// A result in memory goes to `destination` if there is one.
    #[inline(never)]
    pub(super) fn call(&mut self, id: ExprId, destination: Option<Address>) -> Value {
        let expression = &self.program[id];
        let ExprKind::Call { callee, arguments } = expression.kind else { return self.value(id) };
        let Some(ty) = self.called_type(callee) else { return self.undefined(expression.ty) };
        if ty.is_segment {
            let jump = self.jump(callee, &self.program[arguments], expression.span, false);
            self.trace(callee, &jump, super::meta::TRACE);
            self.effect(Op::StartChain(Box::new(jump)));
            return Value::Void;
        }
        let global = self.named_function(callee);
        let pointer = self.called_pointer(callee);
        let arguments: SmallVec<[(Value, Type); 6]> =
            self.program[arguments].iter().map(|&argument| (self.value(argument), self.program[argument].ty)).collect();
        self.site.location = expression.span.start;
        self.call_with(Callee { pointer, ty, global }, &arguments, destination)
    }

    pub(super) fn called_type(&self, callee: ExprId) -> Option<&'a FunctionType> {
        self.types.function(self.types.pointee(self.program[callee].ty)?)
    }

    fn named_function(&self, callee: ExprId) -> Option<GlobalId> {
        let ExprKind::Address(place) = self.program[callee].kind else { return None };
        match self.program[place].kind {
            ExprKind::Global(global) => Some(global),
            ExprKind::Dereference(pointer) => self.named_function(pointer),
            _ => None,
        }
    }

    pub(super) fn called_pointer(&mut self, callee: ExprId) -> Operand {
        match self.named_function(callee) {
            Some(global) => self.called_global(global),
            None => self.scalar(callee),
        }
    }

    pub(super) fn called_global(&mut self, global: GlobalId) -> Operand {
        if self.is_reachable() && global != self.global {
            return Operand::Global(self.unit.refer_to_body(global));
        }
        self.global_address(global).base
    }

    pub(super) fn call_with(&mut self, callee: Callee, arguments: &[(Value, Type)], to: Option<Address>) -> Value {
        let (result, global) = (callee.ty.result, callee.global.map(|global| &self.program[global]));
        let named = if callee.ty.is_variadic { callee.ty.parameters.len() } else { arguments.len() };
        let mut convention = self.unit.convention(result, arguments.iter().map(|&(_, ty)| ty), named);
        // With no prototype the callee may be variadic, and then it needs the count of vector registers.
        let is_defined_here = global.is_some_and(|global| matches!(global.definition, Definition::Function(_)));
        convention.signature.is_variadic = callee.ty.is_variadic || !(callee.ty.has_prototype || is_defined_here);
        self.require_registers_for(&convention.signature);

        let mut operands = Vec::with_capacity(convention.signature.parameters.len());
        let result_address = matches!(convention.result, Transport::Memory).then(|| {
            let align = natural_align(self.types, self.types.bare(result));
            let address = to.filter(|to| to.align >= align).unwrap_or_else(|| self.temporary("result", result));
            operands.push(self.pointer(address));
            address
        });
        for (&(value, ty), (transport, position)) in arguments.iter().zip(&convention.arguments) {
            let (value, ty) = self.as_passed(value, ty);
            let padding = &convention.signature.parameters[operands.len()..*position as usize];
            operands.extend(padding.iter().map(|parameter| Operand::Undefined(parameter.ty)));
            match transport {
                Transport::Direct => operands.push(self.widen_for_memory(self.as_scalar(value, ty), ty)),
                Transport::Pieces(pieces) => operands.extend(self.split_value(value, ty, pieces)),
                Transport::Memory => {
                    let address = match (convention.signature.parameters[*position as usize].mode, value) {
                        (Mode::OnStack { align, .. }, Value::Memory(at)) if !at.is_volatile && at.align >= align => at,
                        _ => self.spill_copy(value, self.types.bare(ty)),
                    };
                    operands.push(self.pointer(address));
                }
            }
        }
        let (signature, fixed) = (convention.signature, convention.fixed);
        let call = ir::Call { callee: callee.pointer, signature, fixed, arguments: operands };
        let results = self.emit_many(Op::Call(Box::new(call)));
        if global.and_then(|global| global.attributes.as_ref()).is_some_and(|given| given.machine.no_return) {
            self.terminate(Terminator::Unreachable);
        }

        let address = match (&convention.result, result_address) {
            (_, Some(address)) => address,
            (Transport::Pieces(_), _) if self.types.is_void(result) => return Value::Void,
            (Transport::Pieces(pieces), _) => {
                let address = to.unwrap_or_else(|| self.temporary("result", result));
                self.store_pieces(&results, pieces, address, self.types.size(result));
                address
            }
            _ => return Value::Scalar(self.narrow_from_memory(results[0], result)),
        };
        if let Some(to) = to {
            self.copy(to, address, self.types.size(result));
        }
        self.read_at(address, result)
    }

    /// A transparent union that is still whole becomes its first member.
    pub(super) fn as_passed(&mut self, value: Value, ty: Type) -> (Value, Type) {
        match (value, passed_type(self.types, ty)) {
            (Value::Memory(address), member) => (self.read_at(address, member), member),
            _ => (value, ty),
        }
    }

    /// The contents of the registers that carry a value.
    pub(super) fn split_value(&mut self, value: Value, ty: Type, pieces: &Pieces) -> Operands {
        match value {
            Value::Void => return pieces.iter().map(|&(_, ty)| Operand::Undefined(ty)).collect(),
            Value::Complex(parts) if pieces.len() == 2 && pieces[0].1 == self.type_of(parts[0]) => return parts.into(),
            _ => {}
        }
        let mut address = self.spill(value, ty);
        if let Some(padded) = self.padded_slot(pieces, self.types.size(ty)) {
            self.copy(padded, address, self.types.size(ty));
            address = padded;
        }
        pieces.iter().map(|&(offset, ty)| self.load(ty, address.plus(offset))).collect()
    }

    pub(super) fn store_pieces(&mut self, operands: &[Operand], pieces: &Pieces, to: Address, size: u64) {
        let padded = self.padded_slot(pieces, size);
        for (&operand, &(offset, _)) in operands.iter().zip(pieces) {
            self.store(operand, padded.unwrap_or(to).plus(offset));
        }
        if let Some(padded) = padded {
            self.copy(to, padded, size);
        }
    }

    /// Room for pieces that reach past the end of their object.
    fn padded_slot(&mut self, pieces: &Pieces, size: u64) -> Option<Address> {
        let extent = pieces.iter().map(|&(offset, ty)| offset + ty.bytes()).max().unwrap_or(0);
        (extent > size).then(|| self.bytes_slot("padded", extent, Align::WORD))
    }

    /// For functions that take and give only pointers and signed integers.
    pub(super) fn library_call(&mut self, name: &'static str, arguments: &[Operand], results: &[ir::Type]) -> Operands {
        let signature = Signature {
            parameters: arguments
                .iter()
                .map(|&argument| self.unit.scalar_parameter(self.type_of(argument), true))
                .collect(),
            results: results.iter().copied().map(Parameter::plain).collect(),
            ..Signature::default()
        };
        let callee = Operand::Global(self.unit.library_function(name, &signature));
        let (fixed, arguments) = (arguments.len() as u32, arguments.to_vec());
        self.emit_many(Op::Call(Box::new(ir::Call { callee, signature, fixed, arguments })))
    }

    pub(super) fn require_registers_for(&mut self, signature: &Signature) {
        let is_float = |Parameter { ty, .. }: &Parameter| ty.lanes != 0 || (ty.is_float() && ty.scalar != Scalar::X87);
        self.require_float_registers(|| signature.parameters.iter().chain(&signature.results).any(is_float));
    }

    /// Passing the value some other way would break the interface with other objects.
    pub(super) fn require_float_registers(&mut self, are_used: impl FnOnce() -> bool) {
        if self.types.target.float_passing == FloatPassing::Impossible && are_used() {
            self.report(report::no_float_registers(Span::at(self.site.location)));
        }
    }
}
