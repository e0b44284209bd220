//! The time and memory that extreme input takes, with every common warning on.

use super::measure::{cell, print_heading, print_row};
use crate::Filter;
use crate::toolbox::{Toolbox, empty_folder};
use anyhow::{Result, ensure};
use cbcc_generate::extremes::{Extreme, FULL_SIZE, extremes};
use cbcc_generate::process::limited;
use std::fs::{self, File};
use std::path::Path;
use wait4::Wait4;

/// Of the processor, over all threads, so that a busy machine does not change it.
const MOST_SECONDS: f64 = 10.0;
const MOST_MEGABYTES: f64 = 4096.0;

pub fn run(tools: &Toolbox, filter: &Filter) -> Result<()> {
    let (folder, mut failed) = (empty_folder("bench/extremes")?, Vec::new());
    print_heading("processor seconds", &["-O0", "MB", "-O2", "MB"]);
    for extreme in extremes(FULL_SIZE).into_iter().filter(|extreme| filter.admits(extreme.name)) {
        fs::write(folder.join("extreme.c"), &extreme.text)?;
        let costs = [cost(tools, &extreme, "-O0", &folder)?, cost(tools, &extreme, "-O2", &folder)?];
        print_row(extreme.name, costs.iter().flat_map(|cost| [cell(cost.map(|c| c.0), 2), cell(cost.map(|c| c.1), 0)]));
        if !costs.iter().all(|cost| cost.is_some_and(|cost| cost.0 <= MOST_SECONDS && cost.1 <= MOST_MEGABYTES)) {
            failed.push(extreme.name);
        }
    }
    ensure!(failed.is_empty(), "these go wrong, or take too much: {}", failed.join(", "));
    Ok(())
}

/// Seconds and megabytes, if it ends as it should.
fn cost(tools: &Toolbox, extreme: &Extreme, level: &str, folder: &Path) -> Result<Option<(f64, f64)>> {
    let log = folder.join(format!("{}{level}.log", extreme.name));
    let mut command = limited("prlimit", 600);
    command.args(["--cpu=12", "--data=8000000000"]).arg(&tools.cbcc).args([
        level,
        "-Wall",
        "-Wextra",
        "-c",
        "extreme.c",
    ]);
    let ended = command.current_dir(folder).stderr(File::create(&log)?).spawn()?.wait4()?;
    let is_right = match extreme.refusal {
        None => ended.status.success(),
        Some(part) => ended.status.code() == Some(1) && String::from_utf8_lossy(&fs::read(log)?).contains(part),
    };
    let seconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    Ok(is_right.then_some((seconds, ended.rusage.maxrss as f64 / f64::from(1 << 20))))
}
