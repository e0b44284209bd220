//! Runs jobs side by side, on no more threads than the machine, the user and make allow.
//!
//! Invariant: each thread at work holds a slot, and under make each slot but the first is backed by a token.

use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::num::NonZero;
use std::os::unix::fs::{FileTypeExt, MetadataExt, OpenOptionsExt};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, Scope};
use std::time::Duration;

/// Enough for the deepest nesting that the front end accepts. Only the pages that are used cost anything.
const STACK_SIZE: usize = 1 << 30;
/// How often a thread that waits for a slot asks make again.
const POLL: Duration = Duration::from_millis(4);

/// Starts a thread that can compile.
pub fn spawn<'scope>(scope: &'scope Scope<'scope, '_>, work: impl FnOnce() + Send + 'scope) -> std::io::Result<()> {
    let prepared = || {
        cbcc_llvm::faults::prepare_thread();
        work();
    };
    thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, prepared).map(drop)
}

enum Jobserver {
    Absent,
    /// make runs jobs in parallel but has not passed its pipe on, so the other cores are taken to be busy.
    Closed,
    Open(File),
}

static JOBSERVER: LazyLock<Jobserver> = LazyLock::new(|| {
    let flags = ["CARGO_MAKEFLAGS", "MAKEFLAGS"].into_iter().find_map(std::env::var_os).unwrap_or_default();
    let flags = flags.to_string_lossy();
    let address = flags.rsplit(' ').find_map(|flag| flag.strip_prefix("--jobserver-auth="));
    address.map_or(Jobserver::Absent, |address| open_jobserver(address).map_or(Jobserver::Closed, Jobserver::Open))
});

/// Opens the pipe afresh, so that reading without blocking does not affect make's other children.
fn open_jobserver(address: &str) -> Option<File> {
    let pipe =
        |path: &str| std::fs::metadata(path).ok().filter(|file| file.file_type().is_fifo()).map(|file| file.ino());
    let [reader, writer] = match address.strip_prefix("fifo:") {
        Some(path) => [path; 2].map(str::to_owned),
        None => <[&str; 2]>::from(address.split_once(',')?).map(|descriptor| format!("/proc/self/fd/{descriptor}")),
    };
    if pipe(&reader)? != pipe(&writer)? {
        return None;
    }
    OpenOptions::new().read(true).write(true).custom_flags(libc::O_NONBLOCK).open(reader).ok()
}

struct Slots {
    taken: usize,
    tokens: Vec<u8>,
}

static SLOTS: Mutex<Slots> = Mutex::new(Slots { taken: 1, tokens: Vec::new() });
static CHANGED: Condvar = Condvar::new();

fn slots() -> MutexGuard<'static, Slots> {
    SLOTS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Slots {
    fn try_take(&mut self, limit: usize) -> bool {
        if self.taken >= limit {
            return false;
        }
        if let Jobserver::Open(pipe) = &*JOBSERVER {
            super::cleanup::watch_signals();
            let mut token = [0];
            if (&*pipe).read_exact(&mut token).is_err() {
                return false;
            }
            self.tokens.extend(token);
        }
        self.taken += 1;
        true
    }

    fn return_token(&mut self) {
        if let Some(token) = self.tokens.pop()
            && let Jobserver::Open(pipe) = &*JOBSERVER
        {
            _ = (&*pipe).write_all(&[token]);
        }
    }
}

/// Gives make back its tokens when the process ends early.
pub fn return_tokens() {
    let mut slots = slots();
    while !slots.tokens.is_empty() {
        slots.return_token();
    }
}

pub struct Pool {
    requested: Option<usize>,
    limit: OnceLock<usize>,
}

impl Pool {
    pub fn new(threads: Option<usize>) -> Self {
        Self { requested: threads, limit: OnceLock::new() }
    }

    fn limit(&self) -> usize {
        *self.limit.get_or_init(|| match (self.requested, &*JOBSERVER) {
            (Some(threads), _) => threads,
            (None, Jobserver::Closed) => 1,
            (None, _) => thread::available_parallelism().map_or(1, NonZero::get),
        })
    }

    /// The results of `work`, in the order of `items`. `work` may call this again.
    pub fn map<T: Sync, R: Send>(&self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        if items.len() < 2 || self.limit() < 2 {
            return items.iter().map(work).collect();
        }
        let results = Mutex::new(Vec::new());
        let run = |index: usize| {
            let result = work(&items[index]);
            results.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
        };
        let (next, workers) = (AtomicUsize::new(0), AtomicUsize::new(1));
        let batch = Batch { limit: self.limit(), count: items.len(), next, workers, run: &run };
        thread::scope(|scope| batch.work(scope));
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

struct Batch<'a> {
    limit: usize,
    count: usize,
    next: AtomicUsize,
    workers: AtomicUsize,
    run: &'a (dyn Fn(usize) + Sync),
}

impl Batch<'_> {
    fn has_work(&self) -> bool {
        self.next.load(SeqCst) < self.count
    }

    /// Runs jobs until none is left. Each worker recruits one more, so at most one thread waits for a slot.
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let mut index = self.next.fetch_add(1, SeqCst);
        if self.has_work() {
            // If no thread can be had, this one does all the work.
            _ = spawn(scope, || self.join(scope));
        }
        while index < self.count {
            (self.run)(index);
            index = self.next.fetch_add(1, SeqCst);
        }
        let mut slots = slots();
        // The last worker leaves its slot to the caller, which goes on from here.
        if self.workers.fetch_sub(1, SeqCst) > 1 {
            slots.taken -= 1;
            slots.return_token();
        }
        CHANGED.notify_all();
    }

    fn join<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let mut slots = slots();
        while self.has_work() {
            if slots.try_take(self.limit) {
                self.workers.fetch_add(1, SeqCst);
                drop(slots);
                return self.work(scope);
            }
            slots = CHANGED.wait_timeout(slots, POLL).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}
