//! Tests of the text that a stage emits. Blank lines do not count, and a run of white space is one blank.

use crate::case::Case;
use anyhow::{Context, Result, bail, ensure};
use cbcc_generate::process::Run;

pub fn check_preprocessed(case: &Case) -> Result<()> {
    let output = case.compiler("-E -P")?.succeed()?;
    crate::run::same_lines(squeezed(case.values("output")), squeezed(output.lines()))
}

pub fn check(case: &Case) -> Result<()> {
    ensure!(case.values("run").next().is_some(), "no `// run:` line");
    ensure!(case.directives.iter().any(|directive| directive.name.starts_with("check")), "no `// check:` line");
    for flags in case.values("run") {
        let output = case.compiler(flags)?.args(["-o", "-"]).succeed()?;
        if let Err(error) = match_checks(case, &squeezed(output.lines()).join("\n")) {
            bail!("with {flags}: {error}\n\n{output}");
        }
    }
    Ok(())
}

/// Each check searches from the end of the last match. `check-not` covers the text between its neighbours' matches.
fn match_checks(case: &Case, mut rest: &str) -> Result<()> {
    let mut forbidden: Vec<(usize, String)> = Vec::new();
    for directive in &case.directives {
        let (line, text) = (directive.line, squeeze(&directive.value));
        let start = match &*directive.name {
            "check" => rest.find(&text).with_context(|| format!("line {line}: `{text}` was not found"))?,
            "check-next" => find_on_next_line(rest, &text)
                .with_context(|| format!("line {line}: `{text}` is not on the next line"))?,
            "check-not" => {
                forbidden.push((line, text));
                continue;
            }
            _ => continue,
        };
        refuse(std::mem::take(&mut forbidden), &rest[..start])?;
        rest = &rest[start + text.len()..];
    }
    refuse(forbidden, rest)
}

fn find_on_next_line(rest: &str, text: &str) -> Option<usize> {
    let start = rest.find('\n')? + 1;
    Some(start + rest[start..].lines().next()?.find(text)?)
}

fn refuse(forbidden: Vec<(usize, String)>, skipped: &str) -> Result<()> {
    for (line, text) in forbidden {
        ensure!(!skipped.contains(&text), "line {line}: `{text}` was found");
    }
    Ok(())
}

fn squeeze(line: &str) -> String {
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn squeezed<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    lines.map(squeeze).filter(|line| !line.is_empty()).collect()
}
