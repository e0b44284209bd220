//! Keeps the largest functions from the passes whose time grows as the square of their size.

use llvm_sys::core::*;

use crate::emit::attributes::{WHOLE, kind};
use crate::machine::Machine;
use crate::{Level, Message, Options};

/// At this size `-O2` takes up to ten seconds. SQLite's interpreter has a sixth of it.
const MOST_BLOCKS: u32 = 24_000;

/// Bars each such function from all passes, and says so. Even moving its variables to registers would make the
/// register allocator quadratic.
pub fn set_aside(machine: &Machine, options: &Options) -> Vec<Message> {
    let mut warnings = Vec::new();
    if matches!(options.level, Level::O0 | Level::O3) {
        return warnings;
    }
    // SAFETY: the machine is live, and a function's name ends in a NUL.
    unsafe {
        let present = |function: llvm_sys::prelude::LLVMValueRef| (!function.is_null()).then_some(function);
        let functions = std::iter::successors(present(LLVMGetFirstFunction(machine.module)), |&function| {
            present(LLVMGetNextFunction(function))
        });
        for function in functions.filter(|&function| LLVMCountBasicBlocks(function) > MOST_BLOCKS) {
            if !LLVMGetEnumAttributeAtIndex(function, WHOLE, kind("alwaysinline")).is_null() {
                continue;
            }
            for name in ["optsize", "minsize", "inlinehint"] {
                LLVMRemoveEnumAttributeAtIndex(function, WHOLE, kind(name));
            }
            for name in ["noinline", "optnone"] {
                LLVMAddAttributeAtIndex(function, WHOLE, LLVMCreateEnumAttribute(machine.context, kind(name), 0));
            }
            let mut length = 0;
            let name = std::ffi::CStr::from_ptr(LLVMGetValueName2(function, &mut length)).to_string_lossy();
            warnings.extend(Message::unplaced(format!(
                "`{name}` has more than {MOST_BLOCKS} blocks, so it is not optimised; `-O3` takes the time for it"
            )));
        }
    }
    warnings
}
