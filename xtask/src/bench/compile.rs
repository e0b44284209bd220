//! The elapsed time and peak memory of compiling, in each mode that users call.

use super::measure::{Cost, cell, print_heading, print_row, race, ratio};
use super::sources::{self, Make};
use crate::toolbox::{CLANG, Toolbox, folder, root};
use crate::{Filter, debian};
use anyhow::{Result, ensure};
use std::path::Path;
use std::process::Command;

const NAMES: [&str; 4] = ["cbcc", "clang", "gcc", "tcc"];
const COLUMNS: [&str; 10] =
    ["cbcc", "clang", "gcc", "tcc", "clang/cbcc", "gcc/cbcc", "cbcc MB", "clang MB", "gcc MB", "tcc MB"];

const SQLITE_MODES: [&str; 8] = ["-E", "-M", "-fsyntax-only", "-S -O0", "-c -O0", "-c -O0 -g", "-c -O2", "-c -O2 -g"];
/// Without `-c`, the file is linked too.
const SMALL_MODES: [&str; 5] = ["-c -O0", "-c -O2", "-c -O2 -g", "-O0", "-O2"];
/// tcc does not optimise, and reads these options as something else or not at all.
const BEYOND_TCC: [&str; 4] = ["-O2", "-S", "-M", "-fsyntax-only"];

const PROJECTS: [(&str, Make); 2] = [("lua", sources::make_lua), ("zlib", sources::make_zlib)];

pub fn run(tools: &Toolbox, filter: &Filter) -> Result<()> {
    debian::install(&["tcc", "make"])?;
    let compilers = [&*tools.cbcc, Path::new(CLANG), &tools.gcc, Path::new("tcc")];
    let output = folder("bench/compile")?.join("output");
    let small = root().join("benches/c/small.c");
    let row = |name: String, command: &dyn Fn(usize) -> Result<Option<Command>>| {
        if filter.admits(&name) {
            report(&name, &race((0..compilers.len()).map(command).collect::<Result<Vec<_>>>()?)?)?;
        }
        anyhow::Ok(())
    };
    let compile = |at: usize, mode: &str, source: &Path| {
        let mut command = Command::new(compilers[at]);
        command.args(mode.split(' ')).arg("-w").arg(source).arg("-o").arg(&output);
        (NAMES[at] != "tcc" || !BEYOND_TCC.iter().any(|option| mode.contains(option))).then_some(command)
    };

    print_heading("seconds", &COLUMNS);
    for mode in SMALL_MODES {
        row(format!("small {mode}"), &|at| Ok(compile(at, mode, &small)))?;
    }
    row("small, built and run".to_owned(), &|at| Ok(Some(build_and_run(NAMES[at], compilers[at], &small, &output))))?;
    for mode in SQLITE_MODES {
        row(format!("sqlite {mode}"), &|at| Ok(compile(at, mode, &sources::sqlite()?.join("sqlite3.c"))))?;
    }
    for (project, make) in PROJECTS {
        let command = |at: usize| (NAMES[at] != "tcc").then(|| make(compilers[at], NAMES[at])).transpose();
        row(format!("{project}, make -j2 at -O2"), &command)?;
    }
    Ok(())
}

fn build_and_run(name: &str, compiler: &Path, source: &Path, program: &Path) -> Command {
    let script = match name {
        "cbcc" => r#"exec "$0" run -O0 "$1""#,
        "tcc" => r#"exec "$0" -run "$1""#,
        _ => r#""$0" -O0 "$1" -o "$2" && exec "$2""#,
    };
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).args([compiler, source, program]);
    shell
}

fn report(name: &str, costs: &[Option<Cost>]) -> Result<()> {
    let seconds: Vec<_> = costs.iter().map(|cost| cost.map(|cost| cost.seconds)).collect();
    let ratios = [1, 2].map(|peer| cell(ratio(seconds[peer], seconds[0]), 2));
    let memory = costs.iter().map(|cost| cell(cost.map(|cost| cost.megabytes), 0));
    print_row(name, seconds.iter().map(|&time| cell(time, 4)).chain(ratios).chain(memory));
    ensure!(costs[0].is_some(), "cbcc fails on `{name}`");
    Ok(())
}
