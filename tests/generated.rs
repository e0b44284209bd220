//! Property tests on seeded random programs. `cargo xtask` runs the same checks on many more seeds.

use anyhow::Result;
use cbcc_generate::platform::Platform;
use cbcc_generate::{abi, chains, graphs, tasks};
use std::path::Path;

fn cbcc() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_cbcc"))
}

#[test]
fn chains_of_any_signatures_keep_their_values_and_their_stack_depth() -> Result<()> {
    chains::check(cbcc(), Platform::from_environment()?, 0..12)
}

#[test]
fn optimisation_keeps_the_results_of_segment_graphs() -> Result<()> {
    graphs::check(cbcc(), Platform::from_environment()?, 0..40)
}

#[test]
fn calls_and_layouts_agree_with_gcc() -> Result<()> {
    let platform = Platform::from_environment()?;
    abi::check(cbcc(), platform.gcc().as_ref(), platform, 0..30)
}

#[test]
fn task_graphs_match_a_serial_model() -> Result<()> {
    let platform = Platform::from_environment()?;
    tasks::check(cbcc(), platform, 0..30, &["-O0"], &[])?;
    tasks::check(cbcc(), platform, 30..34, &["-O2"], &[])
}
