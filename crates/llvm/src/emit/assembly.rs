//! Inline assembly.

use std::ptr;

use cbcc_ir::{Assembly, AssemblyGoto, Type, ValueId};
use llvm_sys::LLVMInlineAsmDialect::{LLVMInlineAsmDialectATT, LLVMInlineAsmDialectIntel};
use llvm_sys::core::*;
use llvm_sys::prelude::*;

use super::attributes::{Holder, TOUCHES_NOTHING, WHOLE};
use super::call::Values;
use super::function::Body;
use super::{UNNAMED, Value};

const X18: &str = "~{x18}";

impl Body<'_, '_> {
    pub fn assembly(&mut self, assembly: &Assembly, result: ValueId) {
        let (ty, code, mut arguments) = self.prepare_assembly(assembly, assembly.is_volatile);
        let call = self.build_call(ty, code, &mut arguments);
        self.annotate_assembly(call, assembly);
        let touches_memory =
            assembly.constraints.contains("~{memory}") || assembly.arguments.iter().any(|(_, size)| size.is_some());
        if !assembly.is_volatile && !touches_memory {
            Holder::Call(call).add(WHOLE, self.emitter.attributes.number("memory", TOUCHES_NOTHING));
        }
        self.define_results(result, assembly.results.len(), call);
    }

    pub fn assembly_goto(&mut self, goto: &AssemblyGoto) {
        let (ty, code, mut arguments) = self.prepare_assembly(&goto.assembly, true);
        let mut labels: Vec<_> = goto.labels.iter().map(|&label| self.block(label)).collect();
        // SAFETY: handles.
        let call = unsafe {
            LLVMBuildCallBr(
                self.builder,
                ty,
                code,
                self.block(goto.next),
                labels.as_mut_ptr(),
                labels.len() as u32,
                arguments.as_mut_ptr(),
                arguments.len() as u32,
                ptr::null_mut(),
                0,
                UNNAMED,
            )
        };
        self.annotate_assembly(call, &goto.assembly);
        match goto.assembly.results.len() {
            1 => self.define(goto.result, call),
            count => self.packed.extend((0..count).map(|index| (goto.result.nth(index), (call, index as u32)))),
        }
    }

    fn prepare_assembly(&mut self, assembly: &Assembly, is_volatile: bool) -> (LLVMTypeRef, Value, Values) {
        let Assembly { template, constraints, .. } = assembly;
        let arguments: Values = assembly.arguments.iter().map(|&(operand, _)| self.operand(operand)).collect();
        let ty = self.emitter.types.function_taking(&arguments, &assembly.results);
        let options = self.emitter.options;
        // LLVM warns of a clobber that names a register which it never uses.
        let is_fixed = constraints.contains(X18) && options.processor.features().contains("reserve-x18");
        let constraints = if is_fixed { &constraints.replace(X18, "~{cc}") } else { constraints };
        let is_intel = options.intel_syntax && template != options.target.leave_frame.template.as_bytes();
        // SAFETY: handles. LLVM copies the texts.
        let code = unsafe {
            LLVMGetInlineAsm(
                ty,
                template.as_ptr().cast(),
                template.len(),
                constraints.as_ptr().cast(),
                constraints.len(),
                is_volatile.into(),
                0,
                if is_intel { LLVMInlineAsmDialectIntel } else { LLVMInlineAsmDialectATT },
                0,
            )
        };
        (ty, code, arguments)
    }

    fn annotate_assembly(&mut self, call: Value, assembly: &Assembly) {
        let emitter = &mut *self.emitter;
        for (index, &(_, size)) in (1..).zip(&assembly.arguments) {
            let pointee = match size {
                None => continue,
                Some(size @ (1 | 2 | 4 | 8 | 16)) => emitter.types.of(Type::int(size as u8 * 8)),
                Some(size) => emitter.types.bytes(size),
            };
            Holder::Call(call).add(index, emitter.attributes.typed("elementtype", pointee));
        }
        emitter.add_flag(Holder::Call(call), WHOLE, "nounwind");
        emitter.set_cookie(call, self.site.location);
    }
}
