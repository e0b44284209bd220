//! Machine code from the IR, through LLVM.
#![allow(unsafe_code, dead_code)]

mod cxx;
mod options;
mod processor;

use cbcc_ir::{Module, Part};
use cbcc_source::{Location, Sources};

pub use options::*;
pub use processor::Processor;

/// Something that code generation has to say, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub text: String,
    /// May be [`Location::NOWHERE`].
    pub location: Location,
}

pub struct Compiled {
    pub bytes: Vec<u8>,
    pub warnings: Vec<Message>,
}

/// LLVM's version, such as `22.1.2`.
pub fn version() -> String {
    let (major, minor, patch) = inkwell::support::get_llvm_version();
    format!("{major}.{minor}.{patch}")
}

/// Compiles one part of a module that has nothing abstract left. Threads may each compile a part at once.
///
/// An error from which LLVM cannot go on is printed, and ends the process with status 1.
pub fn compile(
    _module: &Module,
    _part: &Part,
    _sources: &Sources,
    _options: &Options,
    _output: Output,
) -> Result<Compiled, Vec<Message>> {
    Err(vec![Message { text: "code cannot be generated yet".into(), location: Location::NOWHERE }])
}
