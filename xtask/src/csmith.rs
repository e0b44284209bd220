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
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const LEVELS: [&str; 4] = ["-O0", "-O1", "-O2", "-O3"];
const BUILD: [&str; 6] = ["-w", "-I/usr/include/csmith", "program.c", "-o", "program", "-lm"];
const SMALLER: [&str; 4] = ["--max-funcs", "3", "--max-block-depth", "3"];
const PROGRESS_STEP: usize = 25;

/// Some programs loop for ever, so a seed that gcc's build does not finish at once is replaced by a distant one.
const REPLACEMENT_STRIDE: usize = 1_000_000;

pub fn run(tools: &Toolbox, seeds: Range<u64>, is_quick: bool) -> Result<()> {
    debian::install(&["csmith", "libcsmith-dev"])?;
    let cache = Cache::new("csmith", &[Path::new("csmith"), &tools.gcc])?;
    let (done, failed) = (AtomicUsize::new(0), AtomicUsize::new(0));
    seeds.into_par_iter().try_for_each(|seed| -> Result<()> {
        failed.fetch_add((!agrees(tools, &cache, seed, is_quick)?).into(), Relaxed);
        let done = done.fetch_add(1, Relaxed) + 1;
        if done.is_multiple_of(PROGRESS_STEP) {
            println!("{done} done, {} disagree", failed.load(Relaxed));
        }
        Ok(())
    })?;
    let (done, failed) = (done.into_inner(), failed.into_inner());
    ensure!(failed == 0, "{failed} of {done} programs disagree with gcc");
    println!(
        "all {done} programs agree with gcc at {} of {}",
        if is_quick { "one" } else { "each" },
        LEVELS.join(", ")
    );
    Ok(())
}

fn agrees(tools: &Toolbox, cache: &Cache, seed: u64, is_quick: bool) -> Result<bool> {
    let scratch = tempfile::tempdir_in(folder("csmith")?)?;
    let here = scratch.path();
    let turn = seed as usize % LEVELS.len();
    let (shape, levels) = if is_quick { (&SMALLER[..], &LEVELS[turn..=turn]) } else { (&[][..], &LEVELS[..]) };
    let (source, expected) = program(tools, cache, seed, shape, here)?;
    for &level in levels {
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
fn program(tools: &Toolbox, cache: &Cache, first_seed: u64, shape: &[&str], here: &Path) -> Result<(String, String)> {
    for seed in (first_seed..).step_by(REPLACEMENT_STRIDE) {
        let generate =
            || Command::new("csmith").args(["--seed", &seed.to_string()]).args(shape).current_dir(here).succeed();
        let source = cache.get(("source", seed, shape), generate)?;
        fs::write(here.join("program.c"), &source)?;
        let output = cache.get(("output", seed, shape), || {
            limited(&tools.gcc, 120).args(["-O0", "-fpermissive"]).args(BUILD).current_dir(here).succeed()?;
            Ok(limited("./program", 1).current_dir(here).outcome()?.stdout)
        })?;
        if !output.is_empty() {
            return Ok((source, output));
        }
    }
    unreachable!("the seeds do not run out")
}
