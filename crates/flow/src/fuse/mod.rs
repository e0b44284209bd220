//! Merges segments that jump to each other into one function.

use cbcc_diagnostics::Diagnostics;
use cbcc_ir::Module;

use crate::Options;

pub fn fuse(_module: &mut Module, _options: &Options, _diagnostics: &mut Diagnostics) {}
