//! Calls, jumps and intrinsics.

use std::ptr;

use cbcc_ir::{Call, Convention, Inline, Operand, Signature, Site, Type, ValueId};
use llvm_sys::LLVMTailCallKind;
use llvm_sys::core::*;
use llvm_sys::prelude::*;
use smallvec::SmallVec;

use super::attributes::{self, Holder, WHOLE};
use super::function::Body;
use super::{UNNAMED, Value};
use crate::cxx;

pub type Values = SmallVec<[Value; 20]>;

/// One overload of an intrinsic.
#[derive(Clone, Copy)]
pub struct Declared {
    function: Value,
    /// A bit for each argument that must be a constant.
    immediates: u64,
}

impl<'a> Body<'_, 'a> {
    pub fn operands(&mut self, operands: &[Operand]) -> Values {
        operands.iter().map(|&operand| self.operand(operand)).collect()
    }

    /// A register that a jump leaves unset is poison, which costs no instruction.
    fn arguments(&mut self, operands: &[Operand], convention: Convention) -> Values {
        let argument = |&operand: &Operand| match (operand, convention) {
            // SAFETY: handles.
            (Operand::Undefined(ty), Convention::Jump) => unsafe { LLVMGetPoison(self.emitter.types.of(ty)) },
            _ => self.operand(operand),
        };
        operands.iter().map(argument).collect()
    }

    pub fn build_call(&mut self, ty: LLVMTypeRef, callee: Value, arguments: &mut [Value]) -> Value {
        // SAFETY: handles.
        unsafe { LLVMBuildCall2(self.builder, ty, callee, arguments.as_mut_ptr(), arguments.len() as u32, UNNAMED) }
    }

    fn call_as(&mut self, signature: &Signature, fixed: usize, callee: Operand, arguments: &[Operand]) -> Value {
        // LLVM insists that a call that it might inline has a location.
        if self.site == Site::NOWHERE {
            self.locate();
        }
        let ty = self.emitter.types.function(signature, &signature.parameters[..fixed]);
        let (target, mut arguments) = (self.operand(callee), self.arguments(arguments, signature.convention));
        let call = self.build_call(ty, target, &mut arguments);
        if signature.convention != Convention::C {
            // SAFETY: handles.
            unsafe { LLVMSetInstructionCallConv(call, self.emitter.convention(signature)) };
        }
        call
    }

    pub fn call(&mut self, call: &'a Call, result: ValueId) {
        let signature = &call.signature;
        let global = if let Operand::Global(id) = call.callee { Some(&self.emitter.ir.globals[id]) } else { None };
        if let Some(global) = global.filter(|global| global.name.starts_with("llvm.")) {
            let results: SmallVec<[Type; 2]> = signature.results.iter().map(|result| result.ty).collect();
            let mut arguments = self.operands(&call.arguments);
            let built = self.intrinsic(&global.name, &mut arguments, &results);
            return self.define_results(result, results.len(), built);
        }
        let fixed = if signature.is_variadic { call.fixed as usize } else { signature.parameters.len() };
        let built = self.call_as(signature, fixed, call.callee, &call.arguments);
        let (holder, callee) = (Holder::Call(built), global.and_then(|global| global.routine()));
        // LLVM reads a direct call's promises from the callee.
        let promises = callee.is_none() && self.emitter.optimises();
        self.emitter.signature_attributes(holder, signature, promises);
        match callee.map(|callee| &callee.attributes) {
            None => self.emitter.add_flag(holder, WHOLE, "nounwind"),
            Some(callee) if callee.forbidden.is_some() => self.emitter.set_cookie(built, self.site.location),
            Some(callee) if self.routine.attributes.flatten && callee.inline != Inline::Never => {
                self.emitter.add_flag(holder, WHOLE, "alwaysinline");
                self.emitter.must_inline = true;
            }
            Some(_) => {}
        }
        self.define_results(result, signature.results.len(), self.relax(built));
    }

    pub fn tail_jump(&mut self, target: Operand, arguments: &[Operand]) {
        let signature = &self.routine.signature;
        let call = self.call_as(signature, signature.parameters.len(), target, arguments);
        self.emitter.signature_attributes(Holder::Call(call), signature, false);
        // SAFETY: handles.
        unsafe {
            LLVMSetTailCallKind(call, LLVMTailCallKind::LLVMTailCallKindMustTail);
            if signature.results.is_empty() {
                LLVMBuildRetVoid(self.builder)
            } else {
                LLVMBuildRet(self.builder, call)
            };
        }
    }

    pub fn define_results(&mut self, first: ValueId, count: usize, results: Value) {
        if count == 1 {
            return self.define(first, results);
        }
        for index in 0..count {
            // SAFETY: handles. Several results come as a struct.
            let result = unsafe { LLVMBuildExtractValue(self.builder, results, index as u32, UNNAMED) };
            self.define(first.nth(index), result);
        }
    }

    /// The overload follows from the types of the arguments and results. After an error, the value is poison.
    pub fn intrinsic(&mut self, name: &'a str, arguments: &mut [Value], results: &[Type]) -> Value {
        let ty = self.emitter.types.function_taking(arguments, results);
        match self.checked_intrinsic(name, ty, arguments) {
            Ok(function) => {
                let call = self.build_call(ty, function, arguments);
                self.relax(call)
            }
            Err(text) => {
                self.emitter.error(self.site.location, text);
                // SAFETY: handles.
                unsafe { if results.is_empty() { ptr::null_mut() } else { LLVMGetPoison(LLVMGetReturnType(ty)) } }
            }
        }
    }

    fn checked_intrinsic(&mut self, name: &'a str, ty: LLVMTypeRef, arguments: &[Value]) -> Result<Value, String> {
        let Declared { function, immediates } = match self.emitter.intrinsics.get(&(name, ty)) {
            Some(&declared) => declared,
            None => {
                let declared = declare_intrinsic(self.emitter.module, name, ty)?;
                self.emitter.intrinsics.insert((name, ty), declared);
                declared
            }
        };
        for (index, &argument) in arguments.iter().enumerate().take(64) {
            // SAFETY: handles.
            let is_number =
                || unsafe { !LLVMIsAConstantInt(argument).is_null() || !LLVMIsAConstantFP(argument).is_null() };
            if immediates >> index & 1 == 1 && !is_number() {
                return Err(format!("argument {} of `{name}` must be a constant", index + 1));
            }
        }
        Ok(function)
    }
}

fn declare_intrinsic(module: LLVMModuleRef, name: &str, ty: LLVMTypeRef) -> Result<Declared, String> {
    // SAFETY: handles. The overloads are LLVM's own answer for this intrinsic.
    unsafe {
        let id = LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len());
        if id == 0 {
            return Err(format!("LLVM has no intrinsic `{name}`"));
        }
        let mut overloads = cxx::intrinsic_overloads(id, ty).ok_or_else(|| {
            format!(
                "the intrinsic `{name}` does not have the type `{}`",
                crate::messages::take(LLVMPrintTypeToString(ty))
            )
        })?;
        let function = LLVMGetIntrinsicDeclaration(module, id, overloads.as_mut_ptr(), overloads.len());
        let immediate = attributes::kind("immarg");
        let immediates = (0..LLVMCountParams(function).min(64))
            .filter(|index| !LLVMGetEnumAttributeAtIndex(function, index + 1, immediate).is_null())
            .fold(0, |bits, index| bits | 1 << index);
        Ok(Declared { function, immediates })
    }
}
