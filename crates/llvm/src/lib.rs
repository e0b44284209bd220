//! Machine code from the IR, through LLVM.
//!
//! Invariant: nothing here knows C. Each compilation has an LLVM context of its own, so threads share nothing.
#![allow(unsafe_code)]

mod cxx;
mod emit;
pub mod faults;
mod giants;
mod machine;
mod messages;
mod options;
mod pipeline;
mod processor;
mod sanitize;

use cbcc_ir::{Module, Part};
use cbcc_source::Sources;
use cbcc_target::Architecture;

use crate::machine::Machine;

pub use messages::Message;
pub use options::*;
pub use processor::Processor;

pub struct Compiled {
    pub bytes: Vec<u8>,
    pub warnings: Vec<Message>,
}

/// LLVM's version, such as `22.1.2`.
pub fn version() -> String {
    let (mut major, mut minor, mut patch) = (0, 0, 0);
    // SAFETY: it writes the three numbers and nothing else.
    unsafe { llvm_sys::core::LLVMGetVersion(&mut major, &mut minor, &mut patch) };
    format!("{major}.{minor}.{patch}")
}

/// Compiles one part of a module that has nothing abstract left. Threads may each compile a part at once.
///
/// LLVM recurses, so give the thread 8 MiB of stack or more.
/// An error from which LLVM cannot go on goes to the handler of [`faults::catch`].
pub fn compile(
    module: &Module,
    part: &Part,
    sources: &Sources,
    options: &Options,
    output: Output,
) -> Result<Compiled, Vec<Message>> {
    faults::REPORTED.take();
    let machine = Machine::new(options, output);
    let emitted = emit::emit(&machine, module, part, sources, options, output)?;
    if options.verify {
        machine.verify()?;
    }
    let mut giants = giants::set_aside(&machine, options);
    pipeline::optimise(&machine, options, emitted.must_inline)?;
    giants.extend(giants::leave_unwatched(&machine, options));
    sanitize::instrument(&machine, options)?;
    // AArch64's fast selector takes half the time of its usual one, but calls segments with C's registers.
    if options.target.architecture == Architecture::AArch64
        && options.level == Level::O0
        && !emitted.has_jump_convention
    {
        machine.select_fast();
    }
    machine.separate_sections(options);
    let mut compiled = machine.write(output)?;
    compiled.warnings.extend(giants);
    Ok(compiled)
}
