//! A test file and the directives in its comments.

use anyhow::{Context, Result};
use cbcc_generate::process::verifying;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Directives whose value is the rest of the line, even if that holds `//`.
const WHOLE_LINE: [&str; 10] =
    ["flags", "output", "status", "with", "run", "check", "check-next", "check-not", "size", "prints"];

/// Directives that mark their line, need no value, and may follow each other.
pub const SEVERITIES: [&str; 3] = ["error", "warning", "remark"];

pub struct Directive {
    pub line: usize,
    pub name: String,
    pub value: String,
}

pub struct Case {
    pub path: PathBuf,
    pub directives: Vec<Directive>,
}

impl Case {
    pub fn read(path: &Path) -> Result<Case> {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let text = String::from_utf8_lossy(&bytes);
        let directives = text.lines().zip(1..).flat_map(|(text, line)| directives(text, line)).collect();
        Ok(Case { path: path.to_owned(), directives })
    }

    pub fn values(&self, name: &'static str) -> impl Iterator<Item = &str> {
        self.directives.iter().filter(move |directive| directive.name == name).map(|directive| &*directive.value)
    }

    /// The files named by `// with:`.
    pub fn companions(&self) -> impl Iterator<Item = &str> {
        self.values("with").flat_map(str::split_whitespace)
    }

    /// The companions that are compiled rather than included.
    pub fn other_units(&self) -> impl Iterator<Item = &str> {
        self.companions().filter(|name| !name.ends_with(".h"))
    }

    /// Compiles the test in its own folder. Its `// flags:` follow `options`, and so override them.
    pub fn compiler(&self, options: &str) -> Result<Command> {
        let mut command = verifying(env!("CARGO_BIN_EXE_cbcc"));
        command.current_dir(self.path.parent().context("a test lies in a folder")?);
        let flags = words(&self.values("flags").collect::<Vec<_>>().join(" "))?;
        // Order matters both ways: `-x` applies to the inputs after it, and a library serves those before it.
        let (libraries, flags): (Vec<_>, Vec<_>) = flags.into_iter().partition(|flag| flag.starts_with("-l"));
        command.args(words(options)?).args(flags).args(self.path.file_name()).args(self.other_units()).args(libraries);
        Ok(command)
    }
}

fn words(flags: &str) -> Result<Vec<String>> {
    shlex::split(flags).with_context(|| format!("unbalanced quotes in `{flags}`"))
}

fn directives(mut text: &str, line: usize) -> Vec<Directive> {
    let mut found = Vec::new();
    let mut add = |name: &str, value: &str| found.push(Directive { line, name: name.into(), value: value.into() });
    while let Some((_, comment)) = text.split_once("// ") {
        if let Some((name, value)) = comment.split_once(':')
            && WHOLE_LINE.contains(&name)
        {
            add(name, value.strip_prefix(' ').unwrap_or(value));
            break;
        }
        let mark = comment.split_once("// ").map_or(comment, |(mark, _)| mark);
        let (name, value) = mark.split_once(':').unwrap_or((mark.trim_end(), ""));
        if SEVERITIES.contains(&name) {
            add(name, value.trim());
        }
        text = comment;
    }
    found
}
