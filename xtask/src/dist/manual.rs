//! The man page, which is `cbcc --help` and `docs/command-line.md`.

use super::VERSION;
use crate::toolbox::root;
use anyhow::{Context, Result};
use cbcc_generate::process::Run;
use regex_lite::Regex;
use std::fs;
use std::path::Path;
use std::process::Command;

pub fn write(cbcc: &Path, folder: &Path) -> Result<()> {
    let (help, reference) = (Command::new(cbcc).arg("--help").succeed()?, root().join("docs/command-line.md"));
    let reference = fs::read_to_string(reference)?;
    let body = reference.split_once('\n').context("the page has a title")?.1;
    let body = Regex::new(r"\[([^\]]+)\]\(([^)]+)\)")?.replace_all(body, "$1 (*$2*)");
    let mut text =
        format!("# NAME\n\ncbcc - compile Continuation based C\n\n# SYNOPSIS\n\n```\n{help}```\n\n# DESCRIPTION\n");
    let mut columns: Vec<&str> = Vec::new();
    for line in body.lines() {
        let cells: Vec<&str> =
            line.strip_prefix('|').iter().flat_map(|row| row.trim_end_matches('|').split(" | ")).collect();
        match &cells[..] {
            [] => {
                columns.clear();
                text += &line
                    .strip_prefix("## ")
                    .map_or_else(|| line.replacen("### ", "## ", 1), |title| format!("# {}", title.to_uppercase()));
            }
            _ if columns.is_empty() => columns = cells,
            _ if line.starts_with("|---") => {}
            // A terminal is too narrow for the tables, so each row becomes a term and its definition.
            [term, rest @ ..] => {
                let filled = rest.iter().zip(&columns[1..]).filter(|(cell, _)| !cell.trim().is_empty());
                let parts: Vec<String> = filled
                    .map(|(cell, column)| match rest.len() {
                        1 => cell.trim().to_owned(),
                        _ => format!("{}: {}.", column.trim(), cell.trim()),
                    })
                    .collect();
                text += &format!("{}\n: {}\n", term.trim(), parts.join(" ")).replace(r"\|", "|");
            }
        }
        text.push('\n');
    }
    text += "\n# SEE ALSO\n\nThe whole manual is in *share/doc/cbcc/docs*, beside the folder of this page.\n";

    fs::create_dir_all(folder)?;
    let (markdown, page) = (tempfile::NamedTempFile::new()?, folder.join("cbcc.1"));
    fs::write(&markdown, text)?;
    let mut lowdown = Command::new("lowdown");
    lowdown.args([
        "-s",
        "-Tman",
        "--out-no-smarty",
        "-Mtitle=CBCC",
        "-Msection=1",
        &format!("-Msource=cbcc {VERSION}"),
    ]);
    lowdown.arg("-o").args([&page, markdown.path()]).succeed()?;
    Command::new("gzip").args(["--best", "--no-name"]).arg(page).succeed().map(drop)
}
