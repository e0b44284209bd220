//! Keeps a debugger from showing wrong values around a jump.
//!
//! gdb skips a prologue only after a call. After a jump it stops where the next line starts, and without optimisation
//! the arguments are then not yet where it looks for them. So a segment's prologue starts no line.

use cbcc_ir::debug::Scope;
use cbcc_ir::{Convention, Part};
use llvm_sys::core::*;
use llvm_sys::debuginfo::*;
use llvm_sys::{LLVMInlineAsmDialect, LLVMLinkage};

use super::Describer;
use crate::emit::function::Body;
use crate::emit::{Emitter, UNNAMED, Value};

impl Emitter<'_> {
    /// Must precede the declaration of any function.
    pub(in crate::emit) fn hide_segment_entries(&mut self, part: &Part) {
        let is_wanted = !self.optimises() && !self.options.function_sections;
        let Some(debug) = self.debug.as_mut().filter(|_| is_wanted) else { return };
        for global in part.definitions.iter().map(|&id| &self.ir.globals[id]).filter(|global| global.section.is_none())
        {
            let own = global.body().and_then(|body| body.scopes.values().next());
            if let Some(&Scope::Subprogram { subprogram, .. }) = own
                && debug.ir.subprograms[subprogram].is_segment
            {
                debug.unlined_entries.insert(subprogram);
            }
        }
        if debug.unlined_entries.is_empty() {
            return;
        }
        // gdb counts code with no line as part of the line before, and stops if the section has none before.
        // SAFETY: handles.
        unsafe {
            let lead =
                LLVMAddFunction(self.module, c"first.line".as_ptr(), self.types.function(&Default::default(), &[]));
            LLVMSetLinkage(lead, LLVMLinkage::LLVMPrivateLinkage);
            LLVMPositionBuilderAtEnd(self.builder, LLVMAppendBasicBlockInContext(self.context, lead, UNNAMED));
            debug.describe_lead(lead, LLVMBuildRetVoid(self.builder));
        }
    }
}

impl Describer<'_> {
    fn describe_lead(&mut self, function: Value, instruction: Value) {
        let (builder, file, flags) = (self.builder, self.main_file, LLVMDIFlagArtificial);
        // SAFETY: handles.
        unsafe {
            let ty = LLVMDIBuilderCreateSubroutineType(builder, file, std::ptr::null_mut(), 0, 0);
            let node =
                LLVMDIBuilderCreateFunction(builder, file, UNNAMED, 0, UNNAMED, 0, file, 1, ty, 1, 1, 1, flags, 0);
            LLVMSetSubprogram(function, node);
            let location = LLVMDIBuilderCreateDebugLocation(self.context, 1, 0, node, std::ptr::null_mut());
            LLVMInstructionSetDebugLoc(instruction, location);
        }
    }
}

impl Body<'_, '_> {
    /// Tells the unwinder which registers the jump convention overwrites. A debugger would else read the variables of
    /// the frames above from them.
    pub(in crate::emit) fn disown_callers_registers(&mut self) {
        let is_jump = self.routine.signature.convention == Convention::Jump && !self.routine.attributes.naked;
        let registers = self.emitter.options.target.jump.overwritten_registers;
        // The address sanitizer checks less in a function that has assembly.
        let is_wanted = self.emitter.optimises() && self.emitter.options.sanitizer.is_none();
        if !is_jump || !is_wanted || self.function.scopes.is_empty() || registers.is_empty() {
            return;
        }
        let text: String = registers.iter().map(|number| format!(".cfi_undefined {number}\n")).collect();
        let (ty, dialect) =
            (self.emitter.types.function(&Default::default(), &[]), LLVMInlineAsmDialect::LLVMInlineAsmDialectATT);
        // SAFETY: handles. LLVM copies the text.
        let assembly = unsafe { LLVMGetInlineAsm(ty, text.as_ptr().cast(), text.len(), UNNAMED, 0, 1, 0, dialect, 0) };
        self.build_call(ty, assembly, &mut []);
    }
}
