//! The long forms of the property tests.

use crate::toolbox::Toolbox;
use anyhow::{Result, ensure};
use cbcc_generate::{abi, chains, graphs, tasks};
use rayon::prelude::*;
use std::ops::Range;

pub fn abi(tools: &Toolbox, seeds: Range<u64>) -> Result<()> {
    in_batches(seeds, 25, |batch| abi::check(&tools.cbcc, &tools.gcc, tools.platform, batch))
}

pub fn chains(tools: &Toolbox, seeds: Range<u64>) -> Result<()> {
    in_batches(seeds, 10, |batch| chains::check(&tools.cbcc, tools.platform, batch))
}

pub fn graphs(tools: &Toolbox, seeds: Range<u64>) -> Result<()> {
    in_batches(seeds, 20, |batch| graphs::check(&tools.cbcc, tools.platform, batch))
}

pub fn tasks(tools: &Toolbox, seeds: Range<u64>, in_valgrind: bool, sanitizer: Option<&str>) -> Result<()> {
    let option = sanitizer.map(|name| format!("-fsanitize={name}"));
    let mut runner: &[&str] = if option.is_some() { &["setarch", "--addr-no-randomize"] } else { &[] };
    if in_valgrind {
        crate::debian::install(&["valgrind"])?;
        runner = &["valgrind", "--quiet", "--fair-sched=yes", "--leak-check=full", "--show-leak-kinds=all"];
    }
    in_batches(seeds, 20, |batch| {
        let level = if batch.start / 20 % 4 == 3 { "-O2" } else { "-O0" };
        tasks::check(
            &tools.cbcc,
            tools.platform,
            batch,
            &[level].into_iter().chain(option.as_deref()).collect::<Vec<_>>(),
            runner,
        )
    })
}

/// Several seeds share a program, which spreads the cost of headers and linking.
pub fn in_batches(seeds: Range<u64>, size: u64, check: impl Fn(Range<u64>) -> Result<()> + Sync) -> Result<()> {
    let batches: Vec<_> =
        seeds.clone().step_by(size as usize).map(|first| first..seeds.end.min(first + size)).collect();
    let fails = |batch: &&Range<u64>| {
        let report = |error: &_| println!("{} --seed {}: {error:#}\n", batch.end - batch.start, batch.start);
        check((*batch).clone()).inspect_err(report).is_err()
    };
    let failed = batches.par_iter().filter(fails).count();
    ensure!(failed == 0, "{failed} of {} batches fail", batches.len());
    println!("all {} seeds pass", seeds.count());
    Ok(())
}
