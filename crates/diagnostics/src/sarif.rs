//! Writes messages as SARIF 2.1.0, for editors and CI.

use std::collections::BTreeSet;
use std::os::unix::ffi::OsStrExt;

use cbcc_source::{Position, Sources, Span};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use crate::{Diagnostic, Severity, excerpt, render};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// One message, as a member of a log.
pub struct Entry(Value);

impl Entry {
    pub(crate) fn unplaced(severity: Severity, message: &str) -> Self {
        let level = match severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Remark => "note",
        };
        Self(json!({ "ruleId": "driver", "level": level, "message": { "text": message } }))
    }

    pub(crate) fn new(diagnostic: &Diagnostic, severity: Severity, sources: &Sources) -> Self {
        let help = diagnostic.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
        let Self(mut result) = Self::unplaced(severity, &(diagnostic.message.clone() + &help));
        result["ruleId"] = diagnostic.class.option().map_or(diagnostic.name.into(), |name| format!("-W{name}")).into();
        result["properties"] = json!({ "entry": diagnostic.name });
        result["locations"] = location(diagnostic.span, sources).into_iter().collect();
        let labels = diagnostic.labels.iter().map(|label| (label.span, label.text.clone()));
        let related =
            labels.chain(render::macro_bodies(diagnostic.span, sources)).zip(0..).filter_map(|((span, text), id)| {
                let mut related = location(span, sources)?;
                (related["id"], related["message"]) = (id.into(), json!({ "text": text }));
                Some(related)
            });
        result["relatedLocations"] = related.collect();
        Self(result)
    }
}

fn location(span: Span, sources: &Sources) -> Option<Value> {
    let span = sources.as_written(span);
    let start = sources.position(span.start)?;
    let end = sources.position(span.end).filter(|end| end.file == start.file && end.line >= start.line);
    let end = end.filter(|end| end.offset >= start.offset).unwrap_or(start);
    let column = |at: Position| String::from_utf8_lossy(excerpt::before(sources, at)).chars().count() + 1;
    let scheme = if start.path.is_absolute() { "file://" } else { "" };
    let uri = format!("{scheme}{}", percent_encode(start.path.as_os_str().as_bytes(), RESERVED));
    let region = json!({
        "startLine": start.line.max(1), "startColumn": column(start), "endLine": end.line.max(1), "endColumn": column(end),
    });
    Some(json!({ "physicalLocation": { "artifactLocation": { "uri": uri }, "region": region } }))
}

/// The whole log of one command.
pub fn log(entries: Vec<Entry>, succeeded: bool) -> String {
    let results: Vec<Value> = entries.into_iter().map(|Entry(result)| result).collect();
    let rules: BTreeSet<&str> = results.iter().filter_map(|result| result["ruleId"].as_str()).collect();
    let rules: Vec<Value> = rules.into_iter().map(|id| json!({ "id": id })).collect();
    let log = json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "cbcc", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "invocations": [{ "executionSuccessful": succeeded }],
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    });
    format!("{log:#}\n")
}
