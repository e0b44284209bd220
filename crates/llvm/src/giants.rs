//! Keeps the largest functions from the passes that would take too long over them.

use cbcc_ir::Sanitizer;
use llvm_sys::core::*;
use llvm_sys::prelude::LLVMValueRef;
use llvm_sys::target::{LLVMABISizeOfType, LLVMGetModuleDataLayout};

use crate::emit::attributes::{WHOLE, kind};
use crate::machine::Machine;
use crate::{Level, Message, Options, sanitize};

/// At this size `-O2` takes up to ten seconds. SQLite's interpreter has a sixth of it.
const MOST_BLOCKS: u32 = 24_000;
/// AddressSanitizer's pass takes time and memory for each byte of a frame.
const MOST_WATCHED_MEBIBYTES: u64 = 64;

/// The members of one of LLVM's lists, which a null ends.
fn list(first: LLVMValueRef, next: impl Fn(LLVMValueRef) -> LLVMValueRef) -> impl Iterator<Item = LLVMValueRef> {
    let present = |value: LLVMValueRef| (!value.is_null()).then_some(value);
    std::iter::successors(present(first), move |&value| present(next(value)))
}

fn definitions(machine: &Machine) -> impl Iterator<Item = LLVMValueRef> {
    // SAFETY: the machine is live.
    unsafe {
        list(LLVMGetFirstFunction(machine.module), |function| LLVMGetNextFunction(function))
            .filter(|&function| LLVMIsDeclaration(function) == 0)
    }
}

/// # Safety
/// `function` is live.
unsafe fn warning(function: LLVMValueRef, words: std::fmt::Arguments) -> Vec<Message> {
    // SAFETY: by the caller's promise. A function's name ends in a NUL.
    let name = unsafe { std::ffi::CStr::from_ptr(LLVMGetValueName2(function, &mut 0)) };
    Message::unplaced(format!("`{}` {words}", name.to_string_lossy()))
}

/// Bars each function with very many blocks from all passes, whose time grows as their square, and says so. Even
/// moving its variables to registers would make the register allocator quadratic.
pub fn set_aside(machine: &Machine, options: &Options) -> Vec<Message> {
    let mut warnings = Vec::new();
    if matches!(options.level, Level::O0 | Level::O3) {
        return warnings;
    }
    // SAFETY: the machine is live.
    unsafe {
        for function in definitions(machine).filter(|&function| LLVMCountBasicBlocks(function) > MOST_BLOCKS) {
            if !LLVMGetEnumAttributeAtIndex(function, WHOLE, kind("alwaysinline")).is_null() {
                continue;
            }
            for name in ["optsize", "minsize", "inlinehint"] {
                LLVMRemoveEnumAttributeAtIndex(function, WHOLE, kind(name));
            }
            for name in ["noinline", "optnone"] {
                LLVMAddAttributeAtIndex(function, WHOLE, LLVMCreateEnumAttribute(machine.context, kind(name), 0));
            }
            warnings.extend(warning(
                function,
                format_args!("has more than {MOST_BLOCKS} blocks, so it is not optimised; `-O3` takes the time for it"),
            ));
        }
    }
    warnings
}

/// Exempts each function with a huge frame from AddressSanitizer, and says so. This follows the optimiser, which may
/// find the length of a variable-length array.
pub fn leave_unwatched(machine: &Machine, options: &Options) -> Vec<Message> {
    let mut warnings = Vec::new();
    if options.sanitizer != Some(Sanitizer::Address) {
        return warnings;
    }
    // SAFETY: the machine is live, and an `alloca` has its count as an operand.
    unsafe {
        let (layout, watched) =
            (LLVMGetModuleDataLayout(machine.module), kind(sanitize::attribute(Sanitizer::Address)));
        let fixed_size = |slot: LLVMValueRef| {
            let count = LLVMIsAConstantInt(LLVMGetOperand(slot, 0));
            let count = if count.is_null() { 0 } else { LLVMConstIntGetZExtValue(count) };
            LLVMABISizeOfType(layout, LLVMGetAllocatedType(slot)).saturating_mul(count)
        };
        for function in definitions(machine) {
            let entry =
                list(LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)), |at| LLVMGetNextInstruction(at));
            let frame =
                entry.filter(|&at| !LLVMIsAAllocaInst(at).is_null()).map(fixed_size).fold(0, u64::saturating_add);
            if frame > MOST_WATCHED_MEBIBYTES << 20 && !LLVMGetEnumAttributeAtIndex(function, WHOLE, watched).is_null()
            {
                LLVMRemoveEnumAttributeAtIndex(function, WHOLE, watched);
                let most = MOST_WATCHED_MEBIBYTES;
                let words =
                    format_args!("has a frame of more than {most} MiB, so `-fsanitize=address` does not check it");
                warnings.extend(warning(function, words));
            }
        }
    }
    warnings
}
