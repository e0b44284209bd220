//! Csmith's random programs, each of which prints a checksum of its state.

use crate::debian;
use crate::toolbox::{Cache, Toolbox, folder};
use anyhow::{Result, ensure};
use cbcc_generate::process::{Run, limited, verifying};
use rayon::prelude::*;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::process::Command;

const LEVELS: [&str; 4] = ["-O0", "-O1", "-O2", "-O3"];
const BUILD: [&str; 6] = ["-w", "-I/usr/include/csmith", "program.c", "-o", "program", "-lm"];

/// Some programs loop for ever, so a seed that gcc's build does not finish at once is replaced by a distant one.
const REPLACEMENT_STRIDE: usize = 1_000_000;

pub fn run(tools: &Toolbox, seeds: Range<u64>) -> Result<()> {
    debian::install(&["csmith", "libcsmith-dev"])?;
    let cache = Cache::new("csmith", &[Path::new("csmith"), &tools.gcc])?;
    let verdicts: Vec<bool> = seeds.into_par_iter().map(|seed| agrees(tools, &cache, seed)).collect::<Result<_>>()?;
    let failed = verdicts.iter().filter(|&&agrees| !agrees).count();
    ensure!(failed == 0, "{failed} of {} programs disagree with gcc", verdicts.len());
    println!("all {} programs agree with gcc at {}", verdicts.len(), LEVELS.join(", "));
    Ok(())
}

fn agrees(tools: &Toolbox, cache: &Cache, seed: u64) -> Result<bool> {
    let scratch = tempfile::tempdir_in(folder("csmith")?)?;
    let here = scratch.path();
    let (source, expected) = program(tools, cache, seed, here)?;
    for level in LEVELS {
        let built = verifying(&tools.cbcc).args([level, "-fpermissive"]).args(BUILD).current_dir(here).outcome()?;
        let complaint = if built.status.success() {
            let ran = limited("./program", 20).current_dir(here).outcome()?;
            if ran.status.success() && ran.stdout == expected {
                continue;
            }
            format!("printed `{}`, not `{}` ({})", ran.stdout.trim(), expected.trim(), ran.ending())
        } else {
            built.first_error()
        };
        let kept = folder("csmith")?.join(format!("{seed}.c"));
        fs::write(&kept, source)?;
        println!("{} {level}: {complaint}", kept.display());
        return Ok(false);
    }
    Ok(true)
}

/// Writes a program that ends as `program.c`, and gives its text and its output.
fn program(tools: &Toolbox, cache: &Cache, first_seed: u64, here: &Path) -> Result<(String, String)> {
    for seed in (first_seed..).step_by(REPLACEMENT_STRIDE) {
        let generate = || Command::new("csmith").args(["--seed", &seed.to_string()]).current_dir(here).succeed();
        let source = cache.get(("source", seed), generate)?;
        fs::write(here.join("program.c"), &source)?;
        let output = cache.get(("output", seed), || {
            limited(&tools.gcc, 120).args(["-O0", "-fpermissive"]).args(BUILD).current_dir(here).succeed()?;
            Ok(limited("./program", 1).current_dir(here).outcome()?.stdout)
        })?;
        if !output.is_empty() {
            return Ok((source, output));
        }
    }
    unreachable!("the seeds do not run out")
}
