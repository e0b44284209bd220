//! The run time of plain C: Lua and SQLite, built at `-O2`, on the scripts in `benches/c`.

use super::measure::{cell, print_heading, print_row, race, ratio};
use super::sources;
use crate::Filter;
use crate::toolbox::{CLANG, Toolbox, files, folder, root};
use anyhow::{Context, Result, ensure};
use cbcc_generate::process::Run;
use std::path::{Path, PathBuf};
use std::process::Command;

struct Interpreter {
    name: &'static str,
    extension: &'static str,
    build: fn(compiler: &Path, name: &str) -> Result<PathBuf>,
    arguments: fn(script: &str) -> Vec<String>,
}

const INTERPRETERS: [Interpreter; 2] = [
    Interpreter { name: "lua", extension: "lua", build: build_lua, arguments: |script| vec![script.into()] },
    Interpreter {
        name: "sqlite",
        extension: "sql",
        build: build_sqlite,
        arguments: |script| vec!["-bail".into(), ":memory:".into(), format!(".read {script}")],
    },
];

pub fn run(tools: &Toolbox, filter: &Filter) -> Result<()> {
    let scripts = root().join("benches/c");
    print_heading("seconds, -O2", &["clang", "cbcc", "ratio"]);
    for interpreter in INTERPRETERS.iter().filter(|interpreter| filter.admits(interpreter.name)) {
        let build = interpreter.build;
        let programs = [build(Path::new(CLANG), "clang")?, build(&tools.cbcc, "cbcc")?];
        for script in files(&scripts, interpreter.extension)? {
            let script = script.strip_prefix(&scripts)?.display().to_string();
            let [mut theirs, mut ours] = programs.each_ref().map(|program| {
                let mut command = Command::new(program);
                command.args((interpreter.arguments)(&script)).current_dir(&scripts);
                command
            });
            ensure!(theirs.succeed()? == ours.succeed()?, "the two builds disagree on {script}");
            let costs = race([Some(theirs), Some(ours)])?;
            let [theirs, ours] = [0, 1].map(|at| costs[at].map(|cost| cost.cpu_seconds));
            print_row(&script, [cell(theirs, 3), cell(ours, 3), cell(ratio(theirs, ours), 2)]);
        }
    }
    Ok(())
}

fn build_lua(compiler: &Path, name: &str) -> Result<PathBuf> {
    let mut make = sources::make_lua(compiler, name)?;
    make.succeed()?;
    Ok(make.get_current_dir().context("make runs in the tree")?.join("lua"))
}

fn build_sqlite(compiler: &Path, name: &str) -> Result<PathBuf> {
    let program = folder("bench/sqlite")?.join(name);
    let arguments = ["-O2", "-w", "sqlite3.c", "shell.c", "-lm", "-ldl", "-pthread", "-o"];
    Command::new(compiler).args(arguments).arg(&program).current_dir(sources::sqlite()?).succeed()?;
    Ok(program)
}
