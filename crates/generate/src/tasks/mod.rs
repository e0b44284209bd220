//! Random graphs of tasks, whose results must be those of a serial model with any number of workers.
//!
//! A graph is first made in an order that could run serially. Some producers are then spawned later than that.

mod graph;
mod model;
mod source;

use crate::platform::Platform;
use crate::process::{Run, limited};
use crate::with_files;
use anyhow::{Result, ensure};
use fastrand::Rng;
use std::ops::Range;
use std::path::Path;

/// Each graph runs this many times at once, so that workers are busy enough to keep some children to themselves.
const ROUNDS: u64 = 40;
const WORKERS: [&str; 3] = ["1", "2", "16"];

/// Checks the graphs of `seeds`, as one program. It is built with `flags`, and run by `runner` unless that is empty.
pub fn check(cbcc: &Path, platform: Platform, seeds: Range<u64>, flags: &[&str], runner: &[&str]) -> Result<()> {
    let graphs: Vec<_> = seeds.map(|seed| (seed, graph::generate(&mut Rng::with_seed(seed)))).collect();
    let line = |(seed, graph): &(u64, graph::Task)| {
        let sum = (0..ROUNDS).fold(0u64, |sum, round| sum.wrapping_add(model::run(graph, round)));
        format!("seed {seed}: {sum}\n")
    };
    let expected: String = graphs.iter().map(line).collect();
    with_files(&[("tasks.cbc", &source::program(&graphs)), ("expected", &expected)], |folder| {
        platform.compiler(cbcc).current_dir(folder).args(flags).args(["-w", "tasks.cbc", "-o", "tasks"]).succeed()?;
        for workers in WORKERS {
            let mut command = limited("env", 300);
            command
                .args(runner)
                .args(platform.emulator())
                .arg("./tasks")
                .env("CBC_THREADS", workers)
                .current_dir(folder);
            let outcome = command.outcome()?;
            ensure!(
                outcome.status.success() && outcome.stdout == expected && outcome.stderr.is_empty(),
                "{command:?}: {outcome}"
            );
        }
        Ok(())
    })
}
