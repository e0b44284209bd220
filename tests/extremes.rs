//! Extreme input compiles or is refused. `cargo xtask bench extremes` runs it at full size, and times it.

use anyhow::{Result, ensure};
use cbcc_generate::extremes::{FULL_SIZE, extremes};
use cbcc_generate::process::{Run, verifying};

#[test]
fn extreme_input_compiles_or_names_its_limit() -> Result<()> {
    let folder = tempfile::tempdir()?;
    // These are as costly at any size, or have a test file of their own.
    let is_quick = |name: &str| {
        !["macros", "arguments", "a name", "a string", "inclusion"]
            .iter()
            .any(|kind| name == format!("doubling {kind}"))
    };
    for extreme in extremes(FULL_SIZE / 20).into_iter().filter(|extreme| is_quick(extreme.name)) {
        std::fs::write(folder.path().join("extreme.c"), &extreme.text)?;
        let arguments = ["-Wall", "-Wextra", "-fno-diagnostics-show-caret", "-c", "extreme.c"];
        let outcome = verifying(env!("CARGO_BIN_EXE_cbcc")).args(arguments).current_dir(&folder).outcome()?;
        let is_right = match extreme.refusal {
            None => outcome.status.success(),
            Some(part) => outcome.status.code() == Some(1) && outcome.stderr.contains(part),
        };
        ensure!(is_right, "{}: {outcome}", extreme.name);
    }
    Ok(())
}
