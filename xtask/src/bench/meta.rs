//! What a goto costs under a meta segment, and a switch of coroutines beside the C library's.

use super::measure::{cell, print_heading, print_row, race};
use crate::toolbox::{Toolbox, empty_folder, root};
use anyhow::Result;
use cbcc_generate::process::Run;
use std::process::Command;

/// The name, the source, its options, and how many gotos or switches it makes.
const CASES: [(&str, &str, &str, u64); 8] = [
    ("no meta segment", "gotos", "", 100_000_000),
    ("one that only resumes", "gotos", "-fmeta=idle", 100_000_000),
    ("one that counts", "gotos", "-fmeta=count", 100_000_000),
    ("no meta segment, not fused", "gotos", "-fno-fuse", 100_000_000),
    ("one that counts, not fused", "gotos", "-fmeta=count -fno-fuse", 100_000_000),
    ("-ftrace, filtered out", "gotos", "-ftrace", 2_000_000),
    ("cbc_yield", "switches", "", 20_000_000),
    ("swapcontext", "switches", "-DCONTEXTS", 500_000),
];

pub fn run(tools: &Toolbox) -> Result<()> {
    let folder = empty_folder("bench/meta")?;
    let mut commands = Vec::new();
    for (number, (_, source, options, count)) in CASES.into_iter().enumerate() {
        let (source, program) = (root().join(format!("benches/meta/{source}.cbc")), folder.join(number.to_string()));
        Command::new(&tools.cbcc)
            .arg("-O2")
            .args(options.split_whitespace())
            .arg(source)
            .arg("-o")
            .arg(&program)
            .succeed()?;
        let mut command = Command::new(program);
        command.arg(count.to_string()).env("CBC_TRACE_ONLY", "absent");
        commands.push(Some(command));
    }
    print_heading("goto or switch", &["ns"]);
    for ((name, .., count), cost) in CASES.into_iter().zip(race(commands)?) {
        print_row(name, [cell(cost.map(|cost| cost.cpu_seconds * 1e9 / count as f64), 1)]);
    }
    Ok(())
}
