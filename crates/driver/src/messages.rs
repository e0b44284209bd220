//! Shows messages: as text at once, or as one SARIF log when the command ends.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use cbcc_diagnostics::{Appearance, Format, Messages, Severity, sarif};

use crate::options::{Input, Settings};
use crate::system::output;

struct Log {
    /// `None` stands for standard error.
    path: Option<PathBuf>,
    entries: Vec<sarif::Entry>,
}

static LOG: Mutex<Option<Log>> = Mutex::new(None);

fn log() -> MutexGuard<'static, Option<Log>> {
    LOG.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the log, if the options ask for one. As with gcc, its file is named for the source and lies by the output.
pub fn open(settings: &Settings) {
    let path = match settings.appearance.format {
        Format::Text => return,
        Format::Sarif => None,
        Format::TextAndSarifFile => {
            let first = settings.inputs.iter().find_map(Input::path).and_then(Path::file_name);
            let output = settings.output.as_deref().filter(|path| output::is_replaceable(path));
            let folder = output.and_then(Path::parent).unwrap_or(Path::new(""));
            Some(folder.join(first.unwrap_or("a".as_ref())).with_added_extension("sarif"))
        }
    };
    *log() = Some(Log { path, entries: Vec::new() });
}

pub fn show(messages: Messages) {
    output::tell(&messages.text);
    log().iter_mut().zip([messages.entries]).for_each(|(log, entries)| log.entries.extend(entries));
}

/// Shows a message that has no place in a source.
pub fn say(appearance: &Appearance, severity: Severity, message: &str) {
    show(appearance.unplaced(severity, message));
}

pub fn close(succeeded: bool) -> Result<()> {
    let Some(Log { path, entries }) = log().take() else { return Ok(()) };
    let text = sarif::log(entries, succeeded);
    match path {
        Some(path) => output::write(&path, text.as_bytes())?,
        None => output::tell(&text),
    }
    Ok(())
}
