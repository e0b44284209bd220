//! Runs the targets of `fuzz/` under libFuzzer, starting from the test files.

use crate::toolbox::{empty_folder, folder, prepared_folder, root};
use crate::{Filter, debian};
use anyhow::{Context, Result, ensure};
use cbcc_generate::process::Run;
use clap::Args;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Instant;
use wait4::Wait4;

const TARGETS: [&str; 3] = ["preprocessor", "parser", "checker"];
const SEEDS: [&str; 6] = ["tests/run", "tests/reject", "tests/diagnose", "tests/preprocess", "tests/emit", "examples"];

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    filter: Filter,
    /// How long to run
    #[arg(long, default_value_t = 30)]
    minutes: u64,
    /// More options for libFuzzer
    #[arg(last = true)]
    libfuzzer: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let (programs, start) = (build()?, Instant::now());
    let chosen = TARGETS.into_iter().filter(|target| options.filter.admits(target));
    let runs = chosen.map(|target| Ok((target, spawn(&programs, target, options)?))).collect::<Result<Vec<_>>>()?;
    let mut failed = Vec::new();
    for (target, mut child) in runs {
        let ending = child.wait4()?;
        let log = String::from_utf8_lossy(&fs::read(log_path(target)?)?).into_owned();
        let inputs = log.lines().find_map(|line| line.strip_prefix("stat::number_of_executed_units:")).unwrap_or("?");
        let (wall, processor) = (start.elapsed().as_secs(), (ending.rusage.utime + ending.rusage.stime).as_secs());
        println!("{target:14}{wall:6} s, {processor:5} s of processor time, {} inputs", inputs.trim());
        if !ending.status.success() {
            failed.push(log_path(target)?.display().to_string());
        }
    }
    ensure!(failed.is_empty(), "a fault was found; see {}", failed.join(" and "));
    Ok(())
}

/// Gives the folder of the programs.
fn build() -> Result<PathBuf> {
    debian::install(&["g++"])?;
    let tool = prepared_folder("cargo-fuzz", |folder| {
        let arguments = ["install", "--locked", "--debug", "cargo-fuzz", "--root"];
        Command::new(env!("CARGO")).args(arguments).arg(folder).succeed().map(drop)
    })?;
    // The code under test is safe Rust, and a sanitizer would need a nightly toolchain.
    let arguments = ["build", "--sanitizer", "none", "--debug-assertions", "--release", "--no-trace-compares"];
    Command::new(tool.join("bin/cargo-fuzz"))
        .args(arguments)
        .arg("--codegen-units=16")
        .current_dir(root())
        .succeed()?;
    let host = Command::new("rustc").args(["--print", "host-tuple"]).succeed()?;
    Ok(root().join("fuzz/target").join(host.trim()).join("release"))
}

fn log_path(target: &str) -> Result<PathBuf> {
    Ok(folder("fuzz")?.join(format!("{target}.log")))
}

fn spawn(programs: &Path, target: &str, options: &Options) -> Result<Child> {
    Command::new(programs.join(target))
        .args(["-max_len=4096", "-timeout=10", "-rss_limit_mb=4096", "-print_final_stats=1"])
        .arg(format!("-max_total_time={}", options.minutes * 60))
        .arg(format!("-dict={}", root().join("fuzz/words.dict").display()))
        .arg(format!("-artifact_prefix={}/{target}-", folder("fuzz/faults")?.display()))
        .args(&options.libfuzzer)
        .arg(folder(&format!("fuzz/corpus/{target}"))?)
        .args(SEEDS.map(|seeds| root().join(seeds)))
        .current_dir(empty_folder(&format!("fuzz/empty/{target}"))?)
        .stderr(File::create(log_path(target)?)?)
        .spawn()
        .with_context(|| format!("cannot start the target `{target}`"))
}
