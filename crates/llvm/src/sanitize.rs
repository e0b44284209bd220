//! Runs a sanitizer's pass, and fits what it leaves to the libraries that gcc and clang link.

use std::ffi::CStr;

use cbcc_ir::Sanitizer;
use llvm_sys::LLVMLinkage;
use llvm_sys::core::*;

use crate::machine::{Machine, c_string};
use crate::{Message, Options, pipeline};

pub const LLVM_OPTIONS: [&CStr; 4] = [
    // A frame dies at every goto, so this is the check that segments need most. Older libraries leave it off.
    c"-asan-use-after-return=always",
    // Each part of a file registers its own variables, through symbols that stay its own.
    c"-asan-globals-live-support=0",
    c"-asan-with-comdat=0",
    c"-asan-use-odr-indicator=0",
];

/// What marks a function whose accesses are to be checked.
pub fn attribute(sanitizer: Sanitizer) -> &'static str {
    match sanitizer {
        Sanitizer::Address => "sanitize_address",
        Sanitizer::Thread => "sanitize_thread",
    }
}

pub fn instrument(machine: &Machine, options: &Options) -> Result<(), Vec<Message>> {
    match options.sanitizer {
        None => return Ok(()),
        Some(Sanitizer::Address) => pipeline::run(machine, options, c"asan<use-after-scope>")?,
        Some(Sanitizer::Thread) => {
            pipeline::run(machine, options, c"tsan-module,function(tsan)")?;
            // Before gcc 13 the library lacks these, but every version watches the C library's.
            redirect(machine, c"__tsan_memcpy", c"memcpy");
            redirect(machine, c"__tsan_memmove", c"memmove");
            redirect(machine, c"__tsan_memset", c"memset");
        }
    }
    move_to_array(machine, c"llvm.global_ctors", ".init_array");
    move_to_array(machine, c"llvm.global_dtors", ".fini_array");
    Ok(())
}

fn redirect(machine: &Machine, from: &CStr, to: &CStr) {
    // SAFETY: the module is live, and the function has no use left when it is deleted.
    unsafe {
        let [former, known] = [from, to].map(|name| LLVMGetNamedFunction(machine.module, name.as_ptr()));
        match (former.is_null(), known.is_null()) {
            (true, _) => {}
            (false, true) => LLVMSetValueName2(former, to.as_ptr(), to.count_bytes()),
            (false, false) => {
                LLVMReplaceAllUsesWith(former, known);
                LLVMDeleteFunction(former);
            }
        }
    }
}

/// The C interface's target machine would put `list` in the obsolete `.ctors`, which not every linker runs.
fn move_to_array(machine: &Machine, list: &CStr, section: &str) {
    // SAFETY: the module is live. LLVM defines the list as an array of a priority, a function and a key.
    unsafe {
        let list = LLVMGetNamedGlobal(machine.module, list.as_ptr());
        if list.is_null() {
            return;
        }
        let entries = LLVMGetInitializer(list);
        for index in 0..LLVMGetNumOperands(entries) as u32 {
            let [priority, function] = [0, 1].map(|field| LLVMGetOperand(LLVMGetOperand(entries, index), field));
            let section = c_string(&format!("{section}.{:05}", LLVMConstIntGetZExtValue(priority)));
            let slot = LLVMAddGlobal(machine.module, LLVMTypeOf(function), section.as_ptr());
            LLVMSetInitializer(slot, function);
            LLVMSetLinkage(slot, LLVMLinkage::LLVMPrivateLinkage);
            LLVMSetSection(slot, section.as_ptr());
            LLVMSetAlignment(slot, 8);
        }
        LLVMDeleteGlobal(list);
    }
}
