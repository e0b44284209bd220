//! Splits a module into parts that are optimised side by side.

use cbcc_ir::{Module, Part};

/// The parts of `module`, largest first. They depend on nothing but the arguments.
pub fn partition(module: &Module, _optimises: bool) -> Vec<Part> {
    vec![Part::whole(module)]
}
