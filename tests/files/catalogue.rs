//! Fails if the catalogue has a message that no test expects.

use crate::case::Case;
use crate::diagnostics;
use anyhow::{Context, Result, ensure};
use cbcc_generate::process::{Outcome, Run, verifying};
use serde_json::Value;
use std::collections::BTreeSet;

const SARIF: &str = "-fdiagnostics-format=sarif";

pub fn check() -> Result<()> {
    let mut untested: BTreeSet<&str> = cbcc_diagnostics::catalogue::entries().map(|(name, _)| name).collect();
    // In a file that is refused, only the errors need marks.
    for (folder, only_errors) in [("tests/reject", true), ("tests/diagnose", false)] {
        for path in crate::sources(folder) {
            let (outcome, _) = diagnostics::compile(&Case::read(&path)?, SARIF)?;
            let found = entries(&outcome, only_errors).with_context(|| path.display().to_string())?;
            untested.retain(|name| !found.contains(*name));
        }
    }
    for (name, text) in unfit_for_files() {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join("a.c"), text)?;
        let mut command = verifying(env!("CARGO_BIN_EXE_cbcc"));
        command.args([SARIF, "-O2", "-Rpass=fuse", "--emit=ir", "a.c"]).env("SOURCE_DATE_EPOCH", "yesterday");
        let outcome = command.current_dir(&folder).outcome()?;
        ensure!(entries(&outcome, false)?.contains(name), "expected `{name}`: {outcome}");
        untested.remove(name);
    }
    ensure!(untested.is_empty(), "no file in tests/reject or tests/diagnose gets these messages: {untested:?}");
    Ok(())
}

/// Messages that take a large text, one that is not UTF-8, or a variable of the environment.
fn unfit_for_files() -> [(&'static str, Vec<u8>); 6] {
    let eightfold = |name: &str, inner: &str| format!("#define {name} {}\n", format!("{inner} ").repeat(8));
    let long_name = format!("#define A {}\n", "a".repeat(1 << 20));
    let padding = format!("/*{}*/", " ".repeat(1 << 22));
    let large = format!("__code large(int n) {{ {} }}", "work(n);".repeat(4000));
    [
        ("utf16_file", b"\xff\xfei\0n\0t\0".into()),
        ("invalid_source_date", b"char *date = __DATE__;".into()),
        ("too_much_expansion", (long_name + &eightfold("B", "A") + &"B ".repeat(300)).into()),
        ("too_much_source", format!("#if __INCLUDE_LEVEL__ == 0\n{}#endif\n{padding}", "#include \"a.c\"\n".repeat(600)).into()),
        ("too_much_embedded", ("#embed \"a.c\"\n".repeat(300) + &padding).into()),
        ("over_budget", format!("void work(int); {large} __code (*next)(int) = large; void start(void) {{ goto first(); }} __code first(void) {{ goto next(1); }}").into()),
    ]
}

fn entries(outcome: &Outcome, only_errors: bool) -> Result<BTreeSet<String>> {
    let log: Value = serde_json::from_str(&outcome.stderr).with_context(|| outcome.to_string())?;
    let results = log["runs"][0]["results"].as_array().context("a log has results")?.iter();
    let counted = results.filter(|result| !only_errors || result["level"] == "error");
    Ok(counted.filter_map(|result| Some(result["properties"]["entry"].as_str()?.to_owned())).collect())
}

/// The page on diagnostics lists every option that turns on a warning.
pub fn check_page() -> Result<()> {
    let page = include_str!("../../docs/diagnostics.md");
    let options = cbcc_diagnostics::catalogue::entries().filter_map(|(_, class)| class.option());
    let missing: BTreeSet<&str> = options.filter(|name| !page.contains(&format!("`{name}`"))).collect();
    ensure!(missing.is_empty(), "docs/diagnostics.md does not list {missing:?}");
    Ok(())
}
