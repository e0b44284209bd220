//! Tests that build a program and run it.

use crate::case::{Case, platform};
use anyhow::{Context, Result, ensure};
use cbcc_generate::process::{Outcome, Run};
use std::path::Path;

const FOR_C: &[&str] = &["-O0", "-O2"];
const FOR_CBC: &[&str] = &[
    "-O0",
    "-O1",
    "-O2",
    "-O3",
    "-Os",
    "-O0 -fenvironment=setjmp",
    "-O2 -fenvironment=setjmp",
    "-O2 -fno-fuse",
    "-O2 -g",
];

pub fn configurations(path: &Path) -> &'static [&'static str] {
    if crate::has_extension(path, "cbc") { FOR_CBC } else { FOR_C }
}

pub fn check(case: &Case, configuration: &str) -> Result<()> {
    let status = case.values("status").next().map_or(Ok(0), |status| status.trim().parse())?;
    expect(&build_and_run(case, configuration, None)?, status, case.values("output"))
}

pub fn check_workload(case: &Case) -> Result<()> {
    let size = case.values("size").next().context("no `// size:` line")?;
    expect(&build_and_run(case, "-O2", Some(size))?, 0, case.values("prints"))
}

fn build_and_run(case: &Case, configuration: &str, argument: Option<&str>) -> Result<Outcome> {
    let folder = tempfile::tempdir()?;
    let program = folder.path().join("program");
    case.compiler(configuration)?.arg("-o").arg(&program).arg("-lm").succeed()?;
    platform().in_small_stack(&program, 30).args(argument).current_dir(&folder).outcome()
}

fn expect<'a>(outcome: &Outcome, status: i32, lines: impl Iterator<Item = &'a str>) -> Result<()> {
    ensure!(outcome.status.code() == Some(status), "expected status {status}, but got {outcome}");
    // Editors strip the blanks that end a line, so an `// output:` cannot hold them.
    same_lines(lines.map(str::trim_end).collect(), outcome.stdout.lines().map(str::trim_end).collect())
}

pub fn same_lines<Line: AsRef<str> + PartialEq>(expected: Vec<Line>, found: Vec<Line>) -> Result<()> {
    let at = expected.iter().zip(&found).take_while(|(expected, found)| expected == found).count();
    let show = |lines: &[Line]| lines.get(at).map_or("(the end)", AsRef::as_ref).to_owned();
    let whole = found.iter().map(AsRef::as_ref).collect::<Vec<_>>().join("\n");
    let (line, wanted, got) = (at + 1, show(&expected), show(&found));
    ensure!(expected == found, "output line {line} differs\nexpected: {wanted}\n   found: {got}\nin:\n{whole}");
    Ok(())
}
