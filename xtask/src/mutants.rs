//! Changes the test programs a step at a time, and takes each that is still valid through every stage.
//!
//! The fuzz targets stop before fusion and LLVM, and few of their inputs are valid.

use crate::debugging::values;
use crate::generated::in_batches;
use crate::toolbox::{Toolbox, files, folder, root};
use anyhow::{Context, Result, bail};
use cbcc_generate::mutation::mutate;
use cbcc_generate::platform::Platform;
use cbcc_generate::process::{Outcome, Run, verifying_within};
use fastrand::Rng;
use std::fs;
use std::ops::Range;
use std::path::PathBuf;

const STEPS: usize = 30;
const MOST_SECONDS: u32 = 30;

const OPTIONS: [&str; 14] = [
    "-O0",
    "-O0 -g",
    "-O2",
    "-O2 -g",
    "-O2 -fPIC -Wall -Wextra",
    "-O1 -fsanitize=address",
    "-O1 -fsanitize=thread -ftrapv",
    "-Os -ftrail",
    "-O2 -fmeta=cbc_trace -include cbc/meta.h",
    "-O2 -march=x86-64-v4 -ffast-math",
    "-O0 --target=aarch64-linux-gnu",
    "-O2 --target=aarch64-linux-gnu",
    "-O0 -g --target=riscv64-linux-gnu",
    "-O1 --target=riscv64-linux-gnu",
];

pub fn run(tools: &Toolbox, seeds: Range<u64>) -> Result<()> {
    cbcc_target::TARGETS.into_iter().try_for_each(|target| crate::cross::install(Platform(target)))?;
    let mut sources = files(&root().join("examples"), "cbc")?;
    for parent in ["tests/run", "tests/emit"] {
        for folder in root().join(parent).read_dir()? {
            let folder = folder?.path();
            sources.extend(files(&folder, "c")?.into_iter().chain(files(&folder, "cbc")?));
        }
    }
    sources.sort();
    in_batches(seeds, 1, |seed| check(tools, &sources, seed.start))
}

fn check(tools: &Toolbox, sources: &[PathBuf], seed: u64) -> Result<()> {
    let rng = &mut Rng::with_seed(seed);
    let source = rng.choice(sources).context("there are no test programs")?;
    let (mut text, mutant) = (fs::read(source)?, folder("mutants")?.join(format!("{seed}.cbc")));
    let original = String::from_utf8_lossy(&text).into_owned();
    for _ in 0..STEPS {
        let changed = mutate(&text, rng);
        fs::write(&mutant, &changed)?;
        let mut command = verifying_within(&tools.cbcc, MOST_SECONDS);
        command.current_dir(source.parent().context("a test lies in a folder")?);
        command.args(["-I.", "-fpermissive", "-c", "-o", "/dev/null"]).arg(&mutant);
        command.args(values(&original, "flags").chain(rng.choice(OPTIONS)).flat_map(str::split_whitespace));
        let outcome = command.outcome()?;
        if outcome.status.success() {
            text = changed;
        } else if let Some(fault) = fault(&outcome) {
            bail!("{command:?}: {fault}");
        }
    }
    Ok(fs::remove_file(mutant)?)
}

/// Why `outcome` is not a fair refusal, if it is not.
fn fault(outcome: &Outcome) -> Option<String> {
    const SIGNS: [&str; 3] = ["internal error", "LLVM rejects", "cannot generate code"];
    let is_fault = |line: &&str| SIGNS.iter().any(|sign| line.contains(sign)) && !line.contains("the limit");
    let said = outcome.stderr.lines().find(is_fault).map(str::to_owned);
    said.or_else(|| (outcome.status.code() != Some(1)).then(|| outcome.ending()))
}
