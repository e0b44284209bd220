//! A test file and the directives in its comments.

use anyhow::{Context, Result};
use cbcc_generate::platform::Platform;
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

    /// What `// on TARGET:` adds for the target under test.
    fn target_flags(&self) -> Option<&str> {
        let is_for_us = |directive: &&Directive| target_of(&directive.name) == Some(platform().0.name());
        self.directives.iter().find(is_for_us).map(|directive| &*directive.value)
    }

    /// A test that names targets is for those alone.
    pub fn suits_target(&self) -> bool {
        self.target_flags().is_some() || self.directives.iter().all(|directive| target_of(&directive.name).is_none())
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
        let mut command = platform().compiler(env!("CARGO_BIN_EXE_cbcc"));
        command.current_dir(self.path.parent().context("a test lies in a folder")?);
        let flags = words(&self.values("flags").chain(self.target_flags()).collect::<Vec<_>>().join(" "))?;
        // Order matters both ways: `-x` applies to the inputs after it, and a library serves those before it.
        let (libraries, flags): (Vec<_>, Vec<_>) = flags.into_iter().partition(|flag| flag.starts_with("-l"));
        command.args(words(options)?).args(flags).args(self.path.file_name()).args(self.other_units()).args(libraries);
        Ok(command)
    }
}

pub fn platform() -> Platform {
    Platform::from_environment().expect("the target is known")
}

fn target_of(directive: &str) -> Option<&str> {
    directive.strip_prefix("on ").filter(|name| Platform::named(&format!("{name}-linux")).is_ok())
}

fn words(flags: &str) -> Result<Vec<String>> {
    shlex::split(flags).with_context(|| format!("unbalanced quotes in `{flags}`"))
}

fn directives(mut text: &str, line: usize) -> Vec<Directive> {
    let mut found = Vec::new();
    let mut add = |name: &str, value: &str| found.push(Directive { line, name: name.into(), value: value.into() });
    while let Some((_, comment)) = text.split_once("// ") {
        if let Some((name, value)) = comment.split_once(':')
            && (WHOLE_LINE.contains(&name) || target_of(name).is_some())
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
