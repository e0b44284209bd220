//! Times cbcc beside its peers in one run. A ratio is a peer's time over cbcc's, so more is better.

mod chart;
mod check;
mod compile;
mod extremes;
mod measure;
mod meta;
mod plain_c;
mod scale;
mod sources;
mod tasks;
mod timeline;
mod trail;
mod translate;
mod warnings;
mod workloads;

use crate::toolbox::{CLANG, Toolbox};
use crate::{Filter, debian};
use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Part {
    /// The run time of the continuation workloads in benches/, and conv1's table
    Run(workloads::Options),
    /// The run time of Lua and SQLite, built at -O2
    C(Filter),
    /// The time and memory of compiling, in each mode
    Compile(Filter),
    /// How the time and memory of compiling grow with the input
    Scale(Filter),
    /// The time and memory of extreme input
    Extremes(Filter),
    /// What -Wall says of Lua, zlib and SQLite, and what it costs
    Warnings,
    /// What -ftrail costs the continuation workloads
    Trail(Filter),
    /// The model checker beside SPIN
    Check(check::Options),
    /// The task runtime beside OpenMP, oneTBB and serial C
    Tasks(tasks::Options),
    /// What meta segments, -ftrace and coroutines cost
    Meta,
}

pub fn run(tools: &Toolbox, part: Option<Part>) -> Result<()> {
    debian::install(&[CLANG])?;
    let all = || {
        let filter = Filter::default;
        vec![
            Part::Run(workloads::Options::default()),
            Part::C(filter()),
            Part::Compile(filter()),
            Part::Scale(filter()),
            Part::Extremes(filter()),
            Part::Warnings,
            Part::Trail(filter()),
            Part::Check(check::Options::default()),
            Part::Tasks(tasks::Options::default()),
            Part::Meta,
        ]
    };
    part.map_or_else(all, |part| vec![part]).into_iter().try_for_each(|part| match part {
        Part::Run(options) => workloads::run(tools, &options),
        Part::C(filter) => plain_c::run(tools, &filter),
        Part::Compile(filter) => compile::run(tools, &filter),
        Part::Meta => meta::run(tools),
        Part::Check(options) => check::run(tools, &options),
        Part::Tasks(options) => tasks::run(tools, &options),
        Part::Extremes(filter) => extremes::run(tools, &filter),
        Part::Warnings => warnings::run(tools),
        Part::Scale(filter) => scale::run(tools, &filter),
        Part::Trail(filter) => trail::run(tools, &filter),
    })
}
