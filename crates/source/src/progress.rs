//! Where in the source this thread is at work, for the report of an internal error.
//!
//! Invariant: it needs no [`crate::Sources`] to name that place, since a stage that panics still borrows them.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::sync::Arc;

use crate::{File, Location};

struct Known {
    path: PathBuf,
    text: Arc<Vec<u8>>,
    start: Location,
}

thread_local! {
    static PLACE: Cell<Location> = const { Cell::new(Location::NOWHERE) };
    static FILES: RefCell<Vec<Known>> = const { RefCell::new(Vec::new()) };
}

/// Inside a macro, the last place outside one stands.
#[inline]
pub fn reach(location: Location) {
    if !location.is_expanded() {
        PLACE.set(location);
    }
}

/// The file replaces those of an earlier compilation that had its locations.
pub(crate) fn add_file(file: &File) {
    FILES.with_borrow_mut(|files| {
        files.truncate(files.partition_point(|known| known.start < file.start));
        files.push(Known { path: file.path.clone(), text: file.text.clone(), start: file.start });
    });
}

/// As `file:line:column`, with the column in bytes.
pub fn place() -> Option<String> {
    FILES.with(|files| {
        let (files, place) = (files.try_borrow().ok()?, PLACE.get());
        let file = files.iter().rfind(|file| file.start <= place)?;
        let before = file.text.get(..(place.0 - file.start.0) as usize)?;
        let line = memchr::memchr_iter(b'\n', before).count() + 1;
        let column = before.len() - memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1) + 1;
        Some(format!("{}:{line}:{column}", file.path.display()))
    })
}
