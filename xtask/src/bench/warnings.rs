//! What `-Wall` says of real projects, and what it costs.

use super::measure::{cell, print_heading, print_row, race, ratio};
use super::sources;
use crate::debian;
use crate::toolbox::{CLANG, Toolbox, files};
use anyhow::Result;
use cbcc_generate::process::Run;
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn run(tools: &Toolbox) -> Result<()> {
    let projects: [(&str, &str, Vec<PathBuf>); 3] = [
        ("Lua", "-DLUA_USE_LINUX", files(&debian::unpack("lua5.4", "bench/warnings/lua")?.join("src"), "c")?),
        ("zlib", "-DHAVE_UNISTD_H", files(&debian::unpack("zlib", "bench/warnings/zlib")?, "c")?),
        ("SQLite", "-DNDEBUG", files(&sources::sqlite()?, "c")?),
    ];
    let mut said = String::new();
    print_heading("-fsyntax-only, processor", &["seconds", "-Wall", "+ -Wextra", "clang", "clang/cbcc"]);
    for (name, definition, sources) in projects {
        let check = |compiler: &Path, warnings: &[&str]| {
            let mut command = Command::new(compiler);
            command.args(["-fsyntax-only", definition]).args(warnings).args(&sources);
            command
        };
        said += &check(&tools.cbcc, &["-Wall"]).outcome()?.stderr;
        let both = ["-Wall", "-Wextra"];
        let commands = [
            check(&tools.cbcc, &[]),
            check(&tools.cbcc, &both[..1]),
            check(&tools.cbcc, &both),
            check(Path::new(CLANG), &both),
        ];
        let costs = race(commands.map(Some))?;
        let seconds = [0, 1, 2, 3].map(|at| costs[at].map(|cost| cost.cpu_seconds));
        print_row(name, seconds.map(|time| cell(time, 3)).into_iter().chain([cell(ratio(seconds[3], seconds[2]), 1)]));
    }
    println!("\n-Wall says:\n{said}");
    Ok(())
}
