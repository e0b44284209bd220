//! Analyses and passes on the IR.
//!
//! Invariant: after [`prepare`], a module holds nothing that the IR calls abstract.

mod builder;
mod dangling;
mod environment;
mod fuse;
mod jump;
mod meta;
pub mod partition;
mod sanitize;
mod symbols;
pub mod trail;

use cbcc_diagnostics::Diagnostics;
use cbcc_ir::{Module, Sanitizer};
use cbcc_target::Target;

#[derive(Clone, Debug)]
pub struct Options {
    pub target: Target,
    pub fuse: bool,
    pub favours_size: bool,
    pub environment: Environment,
    pub sanitizer: Option<Sanitizer>,
    /// Another object may replace an exported definition at run time.
    pub interposable: bool,
    /// Passes say what they did.
    pub remarks: bool,
}

/// How `__return` gets past the frames between it and its function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Environment {
    Direct,
    Setjmp,
}

/// Reports the errors that only the flow of control shows.
pub fn analyse(module: &Module, diagnostics: &mut Diagnostics) {
    dangling::check(module, diagnostics);
}

/// Drops the meta segments that only resume, and fuses segments.
pub fn optimise(module: &mut Module, options: &Options, diagnostics: &mut Diagnostics) {
    let names = meta::settle(module, options);
    fuse::fuse(module, options, diagnostics);
    // Only now, or fusion would guess that any segment in the table is a target.
    names.add_table(module);
}

/// Rewrites segments, gotos and environments as what the code generator knows. See `docs/jump-abi.md`.
pub fn prepare(module: &mut Module, options: &Options, diagnostics: &mut Diagnostics) {
    dangling::forget_tasks(module);
    optimise(module, options, diagnostics);
    jump::give_rooms_to_functions(module);
    let mut symbols = symbols::Symbols::default();
    let chains = jump::Chains::survey(module, options);
    let watched = sanitize::watch_leaving(module, options, &mut symbols);
    environment::rewrite(module, options, &chains, &mut symbols);
    jump::rewrite(module, &chains, &mut symbols);
    sanitize::finish(module, options, &watched, &mut symbols);
    symbols.describe_helpers(module);
}
