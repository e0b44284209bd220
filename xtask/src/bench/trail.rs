//! What `-ftrail` costs the continuation workloads.

use super::measure::{cell, print_heading, print_row, race, ratio};
use crate::Filter;
use crate::debugging::values;
use crate::toolbox::{Toolbox, empty_folder, files, root};
use anyhow::{Context, Result};
use cbcc_generate::process::Run;
use regex_lite::Regex;
use std::fs;
use std::process::Command;

/// Makes a program write its trail as it ends, which gives the number of its gotos.
const COUNTER: &str =
    "#include <cbc/trail.h>\n__attribute__((destructor)) static void show(void) { cbc_trail_print(2); }\n";

pub fn run(tools: &Toolbox, filter: &Filter) -> Result<()> {
    let folder = empty_folder("bench/trail")?;
    fs::write(folder.join("counter.c"), COUNTER)?;
    let count = Regex::new(r" of (\d+)\)")?;
    print_heading("seconds, -O2", &["plain", "-ftrail", "slowdown", "ns a goto"]);
    for path in files(&root().join("benches"), "cbc")? {
        let (name, text) = (path.file_stem().unwrap_or_default().display().to_string(), fs::read_to_string(&path)?);
        if !filter.admits(&name) {
            continue;
        }
        let size = values(&text, "size").next().context("no `// size:` line")?;
        let build = |program: &str, flags: &[&str]| {
            let mut cbcc = Command::new(&tools.cbcc);
            cbcc.args(["-O2", "-o", program]).args(flags).arg(&path).arg("-lm").current_dir(&folder).succeed()?;
            let mut command = Command::new(folder.join(program));
            command.arg(size);
            anyhow::Ok(command)
        };
        let (plain, mut traced) = (build("plain", &[])?, build("traced", &["-ftrail", "counter.c"])?);
        let trail = traced.outcome()?.stderr;
        let gotos: f64 = count.captures(&trail).context("the program shows no trail")?[1].parse()?;
        let times: Vec<_> = race([Some(plain), Some(traced)])?.iter().map(|cost| Some((*cost)?.cpu_seconds)).collect();
        let each = times[1].zip(times[0]).map(|(traced, plain)| (traced - plain) * 1e9 / gotos);
        print_row(&name, [cell(times[0], 3), cell(times[1], 3), cell(ratio(times[1], times[0]), 2), cell(each, 2)]);
    }
    Ok(())
}
