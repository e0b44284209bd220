//! Seeded generators of test programs, and the means to build and run them.
//!
//! Invariant: a seed always gives the same program, and one that is to be run has no undefined behaviour.

/// Appends a formatted line to a `String`.
#[macro_export]
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        let line = format!($($format)*);
        $text.push_str(&line);
        $text.push('\n');
    }};
}

pub mod abi;
pub mod chains;
pub mod extremes;
pub mod graphs;
pub mod mutation;
pub mod platform;
pub mod process;
pub mod tasks;
mod types;

use anyhow::{Context, Result};
use fastrand::Rng;
use std::path::Path;

/// Runs `check` in a folder that holds `files`. The folder is kept if the check fails.
fn with_files(files: &[(&str, &str)], check: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let folder = tempfile::Builder::new().prefix("cbcc-generated-").tempdir()?;
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text)?;
    }
    check(folder.path()).with_context(|| format!("the failing program is kept in {}", folder.keep().display()))
}

fn pick<'a, T>(rng: &mut Rng, choices: &'a [T]) -> &'a T {
    &choices[rng.usize(..choices.len())]
}

fn one_in(rng: &mut Rng, odds: u32) -> bool {
    rng.u32(..odds) == 0
}

/// A C parameter list that names its parameters `a0`, `a1` and so on.
fn parameter_list<'a>(types: impl IntoIterator<Item = &'a String>) -> String {
    let list: Vec<String> = types.into_iter().enumerate().map(|(at, name)| format!("{name} a{at}")).collect();
    if list.is_empty() { "void".to_owned() } else { list.join(", ") }
}
