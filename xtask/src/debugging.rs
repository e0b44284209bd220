//! Drives gdb, perf and the sanitizers over the programs in `tests/debug`, and the examples of the manual.
//!
//! A program is built once for each `// build: FLAGS`. Its `// gdb:` lines make one session, and each `// shell:` line
//! is a command that may run `./program`. After a command, each `// shows:` is a pattern that its output must match, in
//! order, and `// hides:` one that it must not.

use crate::toolbox::{Toolbox, empty_folder, files, root};
use crate::{Filter, debian};
use anyhow::{Context, Result, bail, ensure};
use cbcc_generate::process::{Run, verifying};
use rayon::prelude::*;
use regex_lite::Regex;
use std::fs;
use std::path::{Path, PathBuf};

const MANUAL: &str = "docs/debugging.md";
/// What gdb echoes between two commands.
const SEPARATOR: &str = "<next command>";

struct Step<'a> {
    is_for_gdb: bool,
    command: &'a str,
    shows: Vec<&'a str>,
    hides: Vec<&'a str>,
}

pub fn run(tools: &Toolbox, filter: &Filter) -> Result<()> {
    debian::install(&["gdb", "linux-perf"])?;
    let mut builds = vec![(root().join(MANUAL), "as written".to_owned())];
    for folder in ["gdb", "perf", "sanitizers"] {
        for path in files(&root().join("tests/debug").join(folder), "cbc")? {
            let text = fs::read_to_string(&path)?;
            builds.extend(values(&text, "build").map(|flags| (path.clone(), flags.to_owned())));
        }
    }
    check_all(builds, filter, |path, flags, folder| check(tools, path, flags, folder))
}

/// Checks each source with its options, in an empty folder, and prints what fails.
pub fn check_all(
    builds: Vec<(PathBuf, String)>,
    filter: &Filter,
    check: impl Fn(&Path, &str, &Path) -> Result<()> + Sync,
) -> Result<()> {
    let work = empty_folder("debug")?;
    let name = |(path, flags): &(PathBuf, String)| {
        format!("{} [{flags}]", path.strip_prefix(root()).unwrap_or(path).display())
    };
    let builds: Vec<_> = builds.into_iter().filter(|build| filter.admits(&name(build))).collect();
    let failed = builds.par_iter().filter(|build| {
        let outcome =
            tempfile::tempdir_in(&work).map_err(Into::into).and_then(|at| check(&build.0, &build.1, at.path()));
        outcome.inspect_err(|error| println!("FAILED {}: {error:#}\n", name(build))).is_err()
    });
    let failed = failed.count();
    println!("{} of {} pass", builds.len() - failed, builds.len());
    ensure!(failed == 0 && !builds.is_empty(), "not all pass");
    Ok(())
}

fn directive(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once("// ")?.1.split_once(':')?;
    Some((name, value.strip_prefix(' ').unwrap_or(value)))
}

pub fn values<'a>(text: &'a str, wanted: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines().filter_map(directive).filter(move |&(name, _)| name == wanted).map(|(_, value)| value)
}

fn steps(text: &str) -> Vec<Step<'_>> {
    let mut steps: Vec<Step> = Vec::new();
    for (name, value) in text.lines().filter_map(directive) {
        match (name, steps.last_mut()) {
            ("gdb" | "shell", _) => {
                steps.push(Step { is_for_gdb: name == "gdb", command: value, shows: Vec::new(), hides: Vec::new() })
            }
            ("shows", Some(step)) => step.shows.push(value),
            ("hides", Some(step)) => step.hides.push(value),
            _ => {}
        }
    }
    steps
}

fn check(tools: &Toolbox, path: &Path, flags: &str, folder: &Path) -> Result<()> {
    let text = fs::read_to_string(path)?;
    if path.ends_with(MANUAL) {
        return check_manual(tools, &text, folder);
    }
    ensure!(values(&text, "shows").next().is_some(), "no `// shows:` line");
    verifying(&tools.cbcc).args(flags.split(' ')).arg(path).args(["-o", "program"]).current_dir(folder).succeed()?;
    follow(tools, &text, folder)
}

/// Each transcript runs with the C block before it as `walk.cbc`. In its output, `...` stands for anything.
fn check_manual(tools: &Toolbox, text: &str, folder: &Path) -> Result<()> {
    for block in text.split("```") {
        if let Some(source) = block.strip_prefix("c\n") {
            fs::write(folder.join("walk.cbc"), source)?;
        }
        let directive = |line: &str| match (line.strip_prefix("$ "), line.strip_prefix("(gdb) ")) {
            (Some(command), _) if command.starts_with("gdb ") => String::new(),
            (Some(command), _) if command.starts_with("./") => format!("// shell: {command}\n"),
            (Some(command), _) => format!("// shell: {command} && echo done\n// shows: done$\n"),
            (_, Some(command)) => format!("// gdb: {command}\n"),
            _ => format!("// shows: {}$\n", regex_lite::escape(line).replace(r"\.\.\.", ".*")),
        };
        if let Some(transcript) = block.strip_prefix("console\n") {
            follow(tools, &transcript.lines().map(directive).collect::<String>(), folder)?;
        }
    }
    Ok(())
}

/// Takes the steps that `text` gives, where the program has been built.
fn follow(tools: &Toolbox, text: &str, folder: &Path) -> Result<()> {
    let (session, commands): (Vec<Step>, Vec<Step>) = steps(text).into_iter().partition(|step| step.is_for_gdb);
    let shell = |script: &str| tools.shell(&format!("set +e; exec 2>&1; {script}"), folder);
    for step in &commands {
        expect(step, &shell(step.command).outcome()?.stdout)?;
    }
    if session.is_empty() {
        return Ok(());
    }
    fs::write(folder.join("cbcc.gdb"), verifying(&tools.cbcc).arg("--print-gdb-script").succeed()?)?;
    // Without the C library's own symbols, `step` does the same on every machine.
    let mut gdb = shell(r#"gdb -batch -nx -iex 'set debug-file-directory' -iex 'set debuginfod enabled off' "$@""#);
    gdb.args(["-x", "cbcc.gdb", "program"]);
    for step in &session {
        gdb.args(["-ex", step.command, "-ex", &format!("echo {SEPARATOR}")]);
    }
    let transcript = gdb.outcome()?.stdout;
    let mut outputs = transcript.split(SEPARATOR);
    let checked = session.iter().try_for_each(|step| expect(step, outputs.next().context("gdb ended early")?));
    checked.with_context(|| transcript.replace(SEPARATOR, "--\n"))
}

fn expect(step: &Step, output: &str) -> Result<()> {
    let (command, mut rest) = (step.command, output);
    let pattern = |text: &str| Regex::new(&format!("(?m){text}"));
    for wanted in &step.shows {
        let Some(found) = pattern(wanted)?.find(rest) else { bail!("`{command}` does not show `{wanted}`:\n{output}") };
        rest = &rest[found.end()..];
    }
    for unwanted in &step.hides {
        ensure!(!pattern(unwanted)?.is_match(output), "`{command}` shows `{unwanted}`:\n{output}");
    }
    Ok(())
}
