//! Finds and runs the system's programs.

use std::env;
use std::ffi::OsStr;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result, bail};
use cbcc_diagnostics::{Format, Messages};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::cleanup;
use super::output::{identity, tell};
use crate::options::Settings;

/// The programs that are already linking. One of them may be a wrapper that leads back to cbcc.
const LINKERS_TRIED: &str = "CBCC_LINKERS_TRIED";

/// The first of `names` that is in `PATH`. It is never cbcc itself.
pub fn find(names: &[impl AsRef<Path>]) -> Option<Command> {
    let mut tried: Vec<PathBuf> = env::var_os(LINKERS_TRIED).iter().flat_map(env::split_paths).collect();
    let own = identity(Path::new("/proc/self/exe"));
    let search = env::var_os("PATH").unwrap_or("/usr/bin:/bin".into());
    let folders: Vec<PathBuf> = env::split_paths(&search).collect();
    let is_usable = |path: &PathBuf| {
        path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
            && identity(path) != own
            && !tried.contains(path)
    };
    let path = names.iter().flat_map(|name| folders.iter().map(move |at| at.join(name))).find(is_usable)?;
    let mut command = Command::new(&path);
    tried.push(path);
    // With no `PATH` at all, gcc does not find `ld`.
    command.env(LINKERS_TRIED, env::join_paths(tried).ok()?).env("PATH", search);
    Some(command)
}

/// The command as a shell would take it.
pub fn spelled<'a>(words: impl IntoIterator<Item = &'a OsStr>) -> String {
    let quoted = |word: &OsStr| {
        let word = word.to_string_lossy();
        let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./=,+:@".contains(c));
        if is_plain { format!(" {word}") } else { format!(" '{}'", word.replace('\'', r"'\''")) }
    };
    words.into_iter().map(quoted).chain(["\n".to_owned()]).collect()
}

/// Shows `command` under `-v` and `-###`.
pub fn announce(command: &Command, settings: &Settings) {
    if settings.verbose || settings.dry_run {
        tell(&spelled([command.get_program()].into_iter().chain(command.get_args())));
    }
}

/// Runs a command that speaks to the user itself.
pub fn run(command: &mut Command, settings: &Settings) -> Result<()> {
    announce(command, settings);
    if settings.dry_run {
        return Ok(());
    }
    let status = cleanup::while_tool_runs(|| match settings.appearance.format {
        // Standard error holds nothing but the log.
        format @ Format::Sarif => command.stdout(Stdio::inherit()).output().map(|outcome| {
            let mut messages = Messages::default();
            messages.quote(format, &String::from_utf8_lossy(&outcome.stderr));
            crate::messages::show(messages);
            outcome.status
        }),
        _ => command.status(),
    });
    check(command, status)
}

pub fn check(command: &Command, status: std::io::Result<ExitStatus>) -> Result<()> {
    let program = command.get_program().display();
    let status = status.with_context(|| format!("cannot run `{program}`"))?;
    match status.signal() {
        Some(signal @ (SIGINT | SIGTERM | SIGHUP)) => cleanup::die_of(signal),
        _ if status.success() => Ok(()),
        _ => bail!("`{program}` failed ({status})"),
    }
}
