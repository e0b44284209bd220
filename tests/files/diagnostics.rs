//! Tests that compare the compiler's messages with the lines that a file marks.

use crate::case::{Case, SEVERITIES};
use anyhow::{Result, ensure};
use cbcc_generate::process::{Outcome, Run};
use std::ffi::OsString;
use std::path::Path;

/// A message that was printed, or a mark that expects one.
struct Message {
    file: OsString,
    line: usize,
    severity: String,
    text: String,
}

impl Message {
    /// header: file `:` line `:` column `: ` severity `: ` text
    fn from_header(header: &str) -> Option<Message> {
        let (place, rest) = header.split_once(": ")?;
        let (severity, text) = rest.split_once(": ")?;
        let severity = severity.strip_prefix("fatal ").unwrap_or(severity);
        let (place, column) = place.rsplit_once(':')?;
        let (file, line) = place.rsplit_once(':')?;
        (SEVERITIES.contains(&severity) && column.parse::<usize>().is_ok()).then_some(Message {
            file: Path::new(file).file_name()?.to_owned(),
            line: line.parse().ok()?,
            severity: severity.to_owned(),
            text: text.to_owned(),
        })
    }

    fn shares_line_with(&self, other: &Message) -> bool {
        (&self.file, self.line, &self.severity) == (&other.file, other.line, &other.severity)
    }

    fn describe(&self, complaint: &str) -> String {
        let text = self.text.lines().next().unwrap_or_default();
        format!("{}:{}: {complaint} {}: {text}", self.file.display(), self.line, self.severity)
    }
}

pub fn check_rejected(case: &Case) -> Result<()> {
    let (outcome, left_output) = compile(case, "")?;
    ensure!(outcome.status.code() == Some(1), "expected status 1, but got {outcome}");
    ensure!(!left_output, "the failed run left an output file");
    compare(case, &outcome, &["error"])
}

pub fn check_accepted(case: &Case) -> Result<()> {
    let (outcome, _) = compile(case, "")?;
    ensure!(outcome.status.success(), "{outcome}");
    compare(case, &outcome, &SEVERITIES)
}

/// Also says whether it left a file.
pub fn compile(case: &Case, options: &str) -> Result<(Outcome, bool)> {
    let folder = tempfile::tempdir()?;
    let mode = if case.other_units().next().is_some() { "" } else { "-c" };
    let outcome = case.compiler(&format!("{mode} {options}"))?.arg("-o").arg(folder.path().join("output")).outcome()?;
    Ok((outcome, folder.path().read_dir()?.next().is_some()))
}

/// Every mark needs its message, and every message of an `exact` severity needs a mark.
fn compare(case: &Case, outcome: &Outcome, exact: &[&str]) -> Result<()> {
    let mut marks = marks_in(case);
    for companion in case.companions() {
        marks.extend(marks_in(&Case::read(&case.path.with_file_name(companion))?));
    }
    let printed = messages(&outcome.stderr);
    let missing = marks
        .iter()
        .filter(|mark| !printed.iter().any(|found| found.shares_line_with(mark) && found.text.contains(&mark.text)));
    let unexpected = printed
        .iter()
        .filter(|found| exact.contains(&&*found.severity) && !marks.iter().any(|mark| mark.shares_line_with(found)));
    let complaints: Vec<String> = missing
        .map(|mark| mark.describe("missing"))
        .chain(unexpected.map(|found| found.describe("unexpected")))
        .collect();
    ensure!(complaints.is_empty(), "{}\n\n{}", complaints.join("\n"), outcome.stderr);
    ensure!(outcome.status.success() || !marks.is_empty(), "no line is marked `// error`\n\n{}", outcome.stderr);
    Ok(())
}

fn marks_in(case: &Case) -> Vec<Message> {
    let file = case.path.file_name().unwrap_or_default();
    let marks = case.directives.iter().filter(|directive| SEVERITIES.contains(&&*directive.name));
    marks
        .map(|mark| Message {
            file: file.into(),
            line: mark.line,
            severity: mark.name.clone(),
            text: mark.value.clone(),
        })
        .collect()
}

fn messages(stderr: &str) -> Vec<Message> {
    let mut messages: Vec<Message> = Vec::new();
    // Quoted source lines hold the marks themselves, which would match anything.
    for line in stderr.lines().filter(|line| !quotes_source(line)) {
        if let Some(message) = Message::from_header(line) {
            messages.push(message);
        } else if let Some(last) = messages.last_mut() {
            last.text.extend(["\n", line]);
        }
    }
    messages
}

fn quotes_source(line: &str) -> bool {
    line.split_once('|').is_some_and(|(margin, _)| margin.trim().parse::<usize>().is_ok())
}
