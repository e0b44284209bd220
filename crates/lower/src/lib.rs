//! Turns the typed tree into the IR.
//!
//! Invariant: only what is used is lowered, and unreachable code uses nothing.

mod alias;
mod body;
mod convention;
mod data;
mod debug;
mod link;
mod options;
mod representation;
mod unit;

use cbcc_check::typed::Program;
use cbcc_diagnostics::Diagnostics;
use cbcc_ir::Module;
use cbcc_source::Names;

pub use options::{DebugLevel, Options};

/// Adds what `program` defines and uses to `module`, which may already hold other files.
pub fn lower(program: &Program, names: &Names, options: &Options, module: &mut Module, diagnostics: &mut Diagnostics) {
    module.assembly.extend(program.assembly.iter().cloned());
    module.names_segments |= program.jumps.names_segments;
    let entries = unit::Unit::new(program, names, options, module, diagnostics).lower();
    link::link(entries, module, diagnostics);
}
