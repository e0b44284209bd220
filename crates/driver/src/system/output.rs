//! Writes results. A file appears whole or not at all.

use std::fs::{self, Permissions};
use std::io::{self, IsTerminal, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use anyhow::{Context, Result};
use signal_hook::consts::SIGPIPE;

use super::cleanup::{self, Temporary};

/// The path that stands for standard input or output.
pub const STANDARD_STREAM: &str = "-";

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if path == Path::new(STANDARD_STREAM) {
        return print(bytes);
    }
    let written = if is_replaceable(path) { replace(path, bytes) } else { fs::write(path, bytes) };
    written.with_context(|| format!("cannot write `{}`", path.display()))
}

/// Whether `path` is a plain file or nothing. A device, a pipe or a link must be written through.
pub fn is_replaceable(path: &Path) -> bool {
    fs::symlink_metadata(path).map_or(true, |metadata| metadata.is_file())
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (mut file, temporary) = Temporary::create(|| {
        let mut builder = tempfile::Builder::new();
        builder.prefix(".cbcc-").permissions(Permissions::from_mode(0o666));
        let made = builder.tempfile_in(path.parent().unwrap_or(path));
        // The temporary name would only puzzle the user.
        Ok(made.map_err(|error| io::Error::from(error.kind()))?.keep()?)
    })?;
    file.write_all(bytes)?;
    fs::rename(temporary.path(), path)?;
    temporary.keep();
    Ok(())
}

pub fn print(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => cleanup::die_of(SIGPIPE),
        written => written.context("cannot write to standard output"),
    }
}

/// Writes to standard error. If that fails, there is nobody to tell.
pub fn tell(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}

pub fn wants_colour() -> bool {
    io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_some_and(|terminal| terminal != "dumb")
}

/// What tells a plain file from every other, whatever its names.
pub fn identity(path: &Path) -> Option<(u64, u64)> {
    fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|metadata| (metadata.dev(), metadata.ino()))
}
