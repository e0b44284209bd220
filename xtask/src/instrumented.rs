//! Runs the CbC programs of `tests/run` and `examples` under each sanitizer, with a trail, and hardened.
//!
//! They run in a small stack, so this checks the guarantee too.

use crate::Filter;
use crate::debugging::{check_all, values};
use crate::toolbox::{Toolbox, files, root};
use anyhow::{Context, Result, ensure};
use cbcc_generate::process::{Run, verifying};
use std::fs;
use std::path::Path;

const INSTRUMENTS: [&str; 4] = [
    "-fsanitize=address",
    "-fsanitize=thread",
    "-ftrail",
    "-fstack-protector-all -fstack-clash-protection -fcf-protection -D_FORTIFY_SOURCE=3",
];

pub fn run(tools: &Toolbox, filter: &Filter) -> Result<()> {
    let mut sources = files(&root().join("examples"), "cbc")?;
    for folder in root().join("tests/run").read_dir()? {
        sources.extend(files(&folder?.path(), "cbc")?);
    }
    sources.retain(|path| !path.to_string_lossy().ends_with(".aux.cbc") && !path.ends_with("freestanding.cbc"));
    let options = || INSTRUMENTS.iter().flat_map(|flags| ["-O0", "-O2"].map(|level| format!("{level} {flags}")));
    let builds = sources.iter().flat_map(|path| options().map(|flags| (path.clone(), flags))).collect();
    check_all(builds, filter, |path, flags, folder| check(tools, path, flags, folder))
}

fn check(tools: &Toolbox, path: &Path, flags: &str, folder: &Path) -> Result<()> {
    let (text, program) = (String::from_utf8_lossy(&fs::read(path)?).into_owned(), folder.join("program"));
    let words = |name| values(&text, name).flat_map(str::split_whitespace);
    let mut compiler = verifying(&tools.cbcc);
    compiler
        .current_dir(path.parent().context("a test lies in a folder")?)
        .args(flags.split(' '))
        .args(path.file_name());
    compiler.args(words("with").filter(|name| !name.ends_with(".h"))).args(words("flags"));
    compiler.args(["-lm", "-o"]).arg(&program).succeed()?;
    // The thread sanitizer's own state takes most of a megabyte of each thread's stack.
    let kibibytes = if flags.contains("thread") { 1536 } else { 512 };
    let outcome = tools.shell(&format!("ulimit -s {kibibytes}; exec ./program"), folder).outcome()?;
    let status = words("status").next().map_or(Ok(0), str::parse)?;
    let is_right = outcome.stdout.lines().map(str::trim_end).eq(values(&text, "output").map(str::trim_end));
    ensure!(outcome.status.code() == Some(status) && is_right && !outcome.stderr.contains("Sanitizer"), "{outcome}");
    Ok(())
}
