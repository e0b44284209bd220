//! Fails if the catalogue has a message that no test file expects.

use crate::case::Case;
use crate::diagnostics;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::collections::BTreeSet;

pub fn check() -> Result<()> {
    let mut untested: BTreeSet<&str> = cbcc_diagnostics::catalogue::entries().map(|(name, _)| name).collect();
    // In a file that is refused, only the errors need marks.
    for (folder, only_errors) in [("tests/reject", true), ("tests/diagnose", false)] {
        for path in crate::sources(folder) {
            let (outcome, _) = diagnostics::compile(&Case::read(&path)?, "-fdiagnostics-format=sarif")?;
            let log: Value =
                serde_json::from_str(&outcome.stderr).with_context(|| format!("{}: {outcome}", path.display()))?;
            for result in log["runs"][0]["results"].as_array().context("a log has results")? {
                if !only_errors || result["level"] == "error" {
                    untested.remove(result["properties"]["entry"].as_str().unwrap_or_default());
                }
            }
        }
    }
    ensure!(untested.is_empty(), "no file in tests/reject or tests/diagnose gets these messages: {untested:?}");
    Ok(())
}

/// The page on diagnostics lists every option that turns on a warning.
pub fn check_page() -> Result<()> {
    let page = include_str!("../../docs/diagnostics.md");
    let options = cbcc_diagnostics::catalogue::entries().filter_map(|(_, class)| class.option());
    let missing: BTreeSet<&str> = options.filter(|name| !page.contains(&format!("`{name}`"))).collect();
    ensure!(missing.is_empty(), "docs/diagnostics.md does not list {missing:?}");
    Ok(())
}
