//! Chooses and runs LLVM's passes.

use std::ffi::CStr;

use inkwell::llvm_sys::error::{LLVMDisposeErrorMessage, LLVMGetErrorMessage};
use inkwell::llvm_sys::transforms::pass_builder::*;

use crate::machine::Machine;
use crate::{Level, Message, Options};

/// Instruction selection lowers `llvm.is.constant` and `llvm.objectsize`, so `-O0` usually needs no pass at all.
fn passes(level: Level, must_inline: bool) -> Option<&'static CStr> {
    match level {
        Level::O0 => must_inline.then_some(c"always-inline"),
        Level::O1 => Some(c"default<O1>"),
        Level::O2 => Some(c"default<O2>"),
        Level::O3 => Some(c"default<O3>"),
        Level::Os => Some(c"default<Os>"),
        Level::Oz => Some(c"default<Oz>"),
    }
}

pub fn optimise(machine: &Machine, options: &Options, must_inline: bool) -> Result<(), Vec<Message>> {
    let Some(passes) = passes(options.level, must_inline) else { return Ok(()) };
    let is_thorough = !matches!(options.level, Level::O0 | Level::O1);
    let unroll = options.unroll_loops.unwrap_or(is_thorough);
    let vectorize_loops = options.vectorize_loops.unwrap_or(is_thorough && options.level != Level::Oz);
    let vectorize_straight_code = options.vectorize_straight_code.unwrap_or(is_thorough);
    // SAFETY: the machine is live, and what is made here is freed here.
    unsafe {
        let tuning = LLVMCreatePassBuilderOptions();
        LLVMPassBuilderOptionsSetLoopUnrolling(tuning, unroll.into());
        LLVMPassBuilderOptionsSetLoopInterleaving(tuning, unroll.into());
        LLVMPassBuilderOptionsSetLoopVectorization(tuning, vectorize_loops.into());
        LLVMPassBuilderOptionsSetSLPVectorization(tuning, vectorize_straight_code.into());
        // It needs a profile to say anything.
        LLVMPassBuilderOptionsSetCallGraphProfile(tuning, 0);
        let error = LLVMRunPasses(machine.module, passes.as_ptr(), machine.target, tuning);
        LLVMDisposePassBuilderOptions(tuning);
        if error.is_null() {
            return Ok(());
        }
        let reason = LLVMGetErrorMessage(error);
        let text = CStr::from_ptr(reason).to_string_lossy().into_owned();
        LLVMDisposeErrorMessage(reason);
        Err(Message::unplaced(text))
    }
}
