//! Runs compilers and the programs that they make, under limits of time and stack.

use anyhow::{Context, Result, ensure};
use std::ffi::OsStr;
use std::fmt;
use std::process::{Command, ExitStatus, Stdio};

/// The status with which `timeout` says that it stopped its command.
const TIMED_OUT: i32 = 124;

/// A command that is stopped, with its children, after `seconds`.
pub fn limited(program: impl AsRef<OsStr>, seconds: u32) -> Command {
    let mut command = Command::new("timeout");
    command.arg("--kill-after=5").arg(seconds.to_string()).arg(program).stdin(Stdio::null());
    command
}

/// Like [`limited`], in a stack that a goto which leaks a frame soon overflows.
pub fn in_small_stack(program: impl AsRef<OsStr>, seconds: u32) -> Command {
    let mut command = limited("sh", seconds);
    command.args(["-c", r#"ulimit -s 512 && exec "$0" "$@""#]).arg(program);
    command
}

/// A run of cbcc that verifies its own IR.
pub fn verifying(cbcc: impl AsRef<OsStr>) -> Command {
    verifying_within(cbcc, 120)
}

pub fn verifying_within(cbcc: impl AsRef<OsStr>, seconds: u32) -> Command {
    let mut command = limited(cbcc, seconds);
    command.env("CBCC_VERIFY", "1");
    command
}

/// What a finished command did.
pub struct Outcome {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn timed_out(&self) -> bool {
        self.status.code() == Some(TIMED_OUT)
    }

    pub fn ending(&self) -> String {
        if self.timed_out() { "timed out".to_owned() } else { self.status.to_string() }
    }

    /// One line that says why the command failed.
    pub fn first_error(&self) -> String {
        let telling = ["error", "undefined reference", "panicked", "ERROR"];
        let line = self.stderr.lines().find(|line| telling.iter().any(|word| line.contains(word)));
        line.map_or_else(|| self.ending(), str::to_owned)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.ending())?;
        for stream in [&self.stdout, &self.stderr] {
            let lines: Vec<&str> = stream.lines().collect();
            for line in &lines[lines.len().saturating_sub(60)..] {
                write!(out, "\n{line}")?;
            }
        }
        Ok(())
    }
}

pub trait Run {
    /// Runs to the end, whatever the status.
    fn outcome(&mut self) -> Result<Outcome>;

    /// The standard output of a command that must succeed.
    fn succeed(&mut self) -> Result<String>;
}

impl Run for Command {
    fn outcome(&mut self) -> Result<Outcome> {
        let output = self.output().with_context(|| format!("cannot start {self:?}"))?;
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ok(Outcome { status: output.status, stdout: text(&output.stdout), stderr: text(&output.stderr) })
    }

    fn succeed(&mut self) -> Result<String> {
        let outcome = self.outcome()?;
        ensure!(outcome.status.success(), "{self:?}: {outcome}");
        Ok(outcome.stdout)
    }
}
