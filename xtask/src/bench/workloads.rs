//! The run time of continuation code, beside the same programs as C.
//!
//! A workload names its argument in a `// size:` comment and its output in `// prints:`.

use super::measure::{cell, print_heading, print_row, race, ratio};
use super::{chart, translate};
use crate::Filter;
use crate::toolbox::{CLANG, Toolbox, empty_folder, files, root};
use anyhow::{Context, Result, ensure};
use cbcc_generate::process::{Run, limited};
use clap::Args;
use rayon::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// clang also runs with the conventions that suit tail calls: `preserve_none`, and one that guarantees them.
const COLUMNS: [&str; 6] = ["gcc", "clang", "clang-none", "clang-tail", "cbcc", "ratio"];
const CONV1_FORMS: [&str; 4] = ["plain", "straight", "direct", "stored"];
const CONV1_FLAGS: [&str; 3] = ["-O0 -fno-inline", "-O2 -fno-inline", "-O2"];

#[derive(Args, Default)]
pub struct Options {
    #[command(flatten)]
    filter: Filter,
    /// The options for every compiler [default: -O2]
    #[arg(long, allow_hyphen_values = true)]
    flags: Option<String>,
    /// Write the ratios as an SVG bar chart
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

pub fn run(tools: &Toolbox, options: &Options) -> Result<()> {
    let benches = root().join("benches");
    let named = |path: PathBuf| (path.file_stem().unwrap_or_default().display().to_string(), path);
    let flags = options.flags.as_deref().unwrap_or("-O2");
    let ratios = table(tools, &options.filter, files(&benches, "cbc")?.into_iter().map(named), flags)?;
    if !ratios.is_empty() {
        let mean = (ratios.iter().map(|(_, ratio)| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        let least = ratios.iter().map(|&(_, ratio)| ratio).fold(f64::INFINITY, f64::min);
        println!("\ngeometric mean {mean:.2}, least {least:.2}");
    }
    if let Some(path) = &options.chart {
        fs::write(path, chart::svg(&ratios))?;
    }
    for flags in CONV1_FLAGS {
        let forms = CONV1_FORMS.map(|form| (format!("conv1/{form}"), benches.join(format!("conv1/{form}.cbc"))));
        table(tools, &options.filter, forms, flags)?;
    }
    Ok(())
}

/// Prints a table, and gives each workload's ratio: the fastest correct peer's CPU time over cbcc's.
fn table(
    tools: &Toolbox,
    filter: &Filter,
    workloads: impl IntoIterator<Item = (String, PathBuf)>,
    flags: &str,
) -> Result<Vec<(String, f64)>> {
    let mut ratios = Vec::new();
    for (at, (name, path)) in workloads.into_iter().filter(|(name, _)| filter.admits(name)).enumerate() {
        if at == 0 {
            print_heading(&format!("seconds, {flags}"), &COLUMNS);
        }
        let costs = race(programs(tools, &path, flags).with_context(|| format!("{name} with {flags}"))?)?;
        let times: Vec<_> = costs.iter().map(|cost| cost.map(|cost| cost.cpu_seconds)).collect();
        let (&ours, peers) = times.split_last().context("cbcc comes last")?;
        ensure!(ours.is_some(), "cbcc's build of {name} fails when it is run again");
        let ratio = ratio(peers.iter().flatten().copied().reduce(f64::min), ours);
        print_row(&name, times.iter().map(|&time| cell(time, 3)).chain([cell(ratio, 2)]));
        ratios.extend(ratio.map(|ratio| (name, ratio)));
    }
    Ok(ratios)
}

/// The workload as each compiler builds it. A peer whose build is wrong, or overflows the stack, is left out.
fn programs(tools: &Toolbox, path: &Path, flags: &str) -> Result<Vec<Option<Command>>> {
    let text = fs::read_to_string(path)?;
    let header = |key| text.lines().find_map(|line| line.strip_prefix(key)).with_context(|| format!("no `{key}` line"));
    let (size, expected) = (header("// size: ")?, header("// prints: ")?);
    let folder = empty_folder("bench/run")?;
    let as_c = folder.join("workload.c");
    fs::write(&as_c, translate::to_c(&text))?;
    let clang = Path::new(CLANG);
    let builds = [
        (&*tools.gcc, &*as_c, None),
        (clang, &as_c, None),
        (clang, &as_c, Some("-DSEGMENT=__attribute__((preserve_none))")),
        (clang, &as_c, Some("-DSEGMENT=__attribute__((swiftasynccall))")),
        (&tools.cbcc, path, None),
    ];
    let build = |((compiler, source, convention), name): ((&Path, &Path, Option<&str>), &str)| {
        let program = folder.join(name);
        let mut compiler = limited(compiler, 120);
        compiler
            .args(flags.split_whitespace())
            .args(convention)
            .arg(source)
            .arg("-o")
            .arg(&program)
            .arg("-lm")
            .succeed()?;
        let printed = limited(&program, 120).arg(size).succeed()?;
        ensure!(printed.trim_end() == expected, "{name} prints {printed}, not {expected}");
        let mut command = Command::new(program);
        command.arg(size);
        Ok(command)
    };
    let mut built: Vec<Result<Command>> = builds.into_par_iter().zip(COLUMNS).map(build).collect();
    let ours = built.pop().context("cbcc comes last")??;
    Ok(built.into_iter().map(Result::ok).chain([Some(ours)]).collect())
}
