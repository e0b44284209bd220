//! Turns the typed tree into the IR.

mod options;

use cbcc_check::typed::Program;
use cbcc_diagnostics::Diagnostics;
use cbcc_source::Names;

pub use options::{DebugLevel, Options};

/// Adds what `program` defines and uses to `module`, which may already hold other files.
pub fn lower(_: &Program, _: &Names, _: &Options, _: &mut cbcc_ir::Module, _: &mut Diagnostics) {}
