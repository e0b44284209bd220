//! Leaves nothing behind, however the process ends.
//!
//! Invariant: a temporary path is made and registered under one lock, which whoever ends the process keeps.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError, RwLock};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level;

const FATAL: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

static DOOMED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
/// Read while another program runs, as that may still create files.
static TOOLS: RwLock<()> = RwLock::new(());
/// The signal that has arrived, or zero.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

fn doomed() -> MutexGuard<'static, Vec<PathBuf>> {
    DOOMED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file, or a folder of ours, that is removed unless it is kept.
pub struct Temporary(PathBuf);

impl Temporary {
    pub fn create<T>(make: impl FnOnce() -> io::Result<(T, PathBuf)>) -> io::Result<(T, Self)> {
        watch_signals();
        let mut doomed = doomed();
        let (made, path) = make()?;
        doomed.push(path.clone());
        Ok((made, Self(path)))
    }

    pub fn folder() -> Result<Self> {
        let made = Self::create(|| Ok(((), tempfile::Builder::new().prefix("cbcc-").tempdir()?.keep())));
        Ok(made.context("cannot make a temporary folder")?.1)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn keep(self) {
        doomed().retain(|path| *path != self.0);
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        doomed().extract_if(.., |path| *path == self.0).for_each(remove);
    }
}

fn remove(path: PathBuf) {
    _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
}

/// Holds back the cleaning that a signal asks for until `run` is done.
pub fn while_tool_runs<T>(run: impl FnOnce() -> T) -> T {
    let _running = TOOLS.read();
    let result = run();
    match CAUGHT.load(Ordering::SeqCst) {
        0 => result,
        signal => die_of(signal as i32),
    }
}

fn clean_up() -> MutexGuard<'static, Vec<PathBuf>> {
    let mut doomed = doomed();
    doomed.drain(..).for_each(remove);
    super::pool::return_tokens();
    doomed
}

/// Ends the process without running destructors, LLVM's among them.
pub fn exit(status: i32) -> ! {
    let _closed = clean_up();
    low_level::exit(status)
}

/// Ends the process as `signal` would have, so that a shell or make knows why.
pub fn die_of(signal: i32) -> ! {
    let _closed = clean_up();
    _ = low_level::emulate_default_handler(signal);
    low_level::exit(128 + signal)
}

/// Starts to catch signals. A run with nothing to clean up never pays for this.
pub fn watch_signals() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        // What `nohup` or a shell has set to be ignored stays ignored.
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
        let is_heeded = |signal: &i32| mask.unwrap_or(0) & (1 << (signal - 1)) == 0;
        let Ok(mut signals) = Signals::new(FATAL.into_iter().chain([SIGXFSZ]).filter(is_heeded)) else {
            return;
        };
        for signal in FATAL.into_iter().filter(is_heeded) {
            _ = signal_hook::flag::register_usize(signal, CAUGHT.clone(), signal as usize);
        }
        std::thread::spawn(move || {
            // With SIGXFSZ caught, a file that is too large is a failed write like any other.
            if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
                let _no_tools = TOOLS.write();
                die_of(signal);
            }
        });
    });
}
