//! The model checker beside SPIN, on the same philosophers, with no reduction in either.

use super::measure::{Cost, cell, print_heading, print_row, race};
use crate::debian;
use crate::toolbox::{Toolbox, empty_folder, root};
use anyhow::{Context, Result, ensure};
use cbcc_generate::process::Run;
use clap::Args;
use std::path::Path;
use std::process::Command;

#[derive(Args, Default)]
pub struct Options {
    /// The numbers of philosophers [default: 16]
    seats: Vec<u32>,
}

/// Shell commands that get cbcc as `$1`, gcc as `$2` and the folder of the models as `$3`.
struct Checker {
    name: &'static str,
    build: String,
    search: String,
}

impl Checker {
    fn cbcc(seats: u32) -> Self {
        let build = r#""$1" -O2 -fmeta=cbc_check_step "$3/philosophers.cbc" -o checker"#.to_owned();
        Self { name: "cbcc", build, search: format!("./checker {seats}") }
    }

    /// SPIN is told the number of states, so that it neither grows its table nor overflows its stack.
    fn spin(name: &'static str, order: &str, seats: u32, states: u64) -> Self {
        let options = format!("-O2 -w -DNOREDUCE -DSAFETY -DNOFAIR -DNOBOUNDCHECK -DNOCLAIM -DMEMLIM=16000 {order}");
        let build = format!(r#"spin -DSEATS={seats} -a "$3/philosophers.pml" && "$2" {options} pan.c -o pan{order}"#);
        Self { name, build, search: format!("./pan{order} -n -w{} -m{states}", states.ilog2() + 2) }
    }
}

pub fn run(tools: &Toolbox, options: &Options) -> Result<()> {
    debian::install(&["spin"])?;
    let folder = empty_folder("bench/check")?;
    let all = if options.seats.is_empty() { &[16][..] } else { &options.seats };
    all.iter().try_for_each(|&seats| compare(tools, &folder, seats))
}

fn compare(tools: &Toolbox, folder: &Path, seats: u32) -> Result<()> {
    let shell = |script: &str| {
        let mut command = Command::new("sh");
        command.args(["-c", script, "sh"]).args([&tools.cbcc, &tools.gcc, &root().join("benches/check")]);
        command.current_dir(folder);
        command
    };
    let whole = |checker: &Checker| shell(&format!("{} && {}", checker.build, checker.search));
    let own = Checker::cbcc(seats);
    let report = whole(&own).succeed()?;
    let count = report.strip_prefix("passed: ").and_then(|rest| rest.split(' ').next()?.parse().ok());
    let states: u64 = count.with_context(|| format!("the check did not pass: {report}"))?;
    let peers = [("SPIN, depth first", ""), ("SPIN, breadth first", "-DBFS")];
    let peers = peers.map(|(name, order)| Checker::spin(name, order, seats, states));
    for peer in &peers {
        let report = whole(peer).succeed()?;
        let agrees = report.contains("errors: 0") && report.contains(&format!(" {states} states, stored"));
        ensure!(agrees, "{} does not pass with {states} states:\n{report}", peer.name);
    }

    let checkers = || [&own].into_iter().chain(&peers);
    let costs =
        race(checkers().flat_map(|checker| [&checker.build, &checker.search].map(|script| Some(shell(script)))))?;
    let costs: Vec<Cost> = costs.into_iter().collect::<Option<_>>().context("a timed run failed")?;
    let (own_whole, own_search) = (costs[0].seconds + costs[1].seconds, costs[1].seconds);
    print_heading(&format!("{seats} seats, {states} states"), &["verdict, s", "ratio", "search, s", "ratio", "MB"]);
    for (checker, &[build, search]) in checkers().zip(costs.as_chunks().0) {
        let whole = build.seconds + search.seconds;
        let figures = [
            (whole, 2),
            (whole / own_whole, 1),
            (search.seconds, 2),
            (search.seconds / own_search, 1),
            (search.megabytes, 0),
        ];
        print_row(checker.name, figures.map(|(figure, decimals)| cell(Some(figure), decimals)));
    }
    Ok(())
}
