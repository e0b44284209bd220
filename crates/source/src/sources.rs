//! Maps locations back to files, lines and the macro expansions that they came through.
//!
//! Invariant: each inclusion of a file, and each expansion of a macro, owns one range of locations.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};

use crate::{Location, Span, Symbol, progress};

/// One inclusion of a file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FileId(u32);
entity_impl!(FileId, "file");

pub struct File {
    pub path: PathBuf,
    pub text: Arc<Vec<u8>>,
    /// The location of the first byte.
    pub start: Location,
    pub included_at: Option<Location>,
    pub is_system: bool,
    marks: Vec<LineMark>,
    line_starts: OnceLock<Vec<u32>>,
}

/// What `#line` says about the text from `offset`, the start of a line, onwards.
pub struct LineMark {
    pub offset: u32,
    pub line: u32,
    pub path: PathBuf,
    pub is_system: bool,
}

pub struct Expansion {
    start: Location,
    /// Where the body is spelled, in a file.
    pub body: Location,
    pub call: Span,
    pub name: Symbol,
    /// Where the outermost call starts and ends, or zero until that is asked. Macros may be nested very deeply.
    written: [AtomicU32; 2],
}

/// A place as users name it, after `#line`.
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    pub file: FileId,
    pub path: &'a Path,
    pub line: u32,
    /// In bytes, from one.
    pub column: u32,
    /// The index of the byte in the file's text.
    pub offset: u32,
    /// The index of the newline that ends its line, or the length of the text.
    pub line_end: u32,
}

pub struct Sources {
    files: PrimaryMap<FileId, File>,
    expansions: Vec<Expansion>,
    next_in_file: u32,
    next_expanded: u32,
}

impl Default for Sources {
    fn default() -> Self {
        let next_expanded = Location::FIRST_EXPANDED;
        Self { files: PrimaryMap::new(), expansions: Vec::new(), next_in_file: 1, next_expanded }
    }
}

impl File {
    /// The line, from one, that holds `offset`, and the bytes of that line without its newline.
    fn physical_line(&self, offset: u32) -> (u32, Range<u32>) {
        let starts = self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(memchr::memchr_iter(b'\n', &self.text).map(|at| at as u32 + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        (line as u32, starts[line - 1]..starts.get(line).map_or(self.text.len() as u32, |next| next - 1))
    }

    fn mark_before(&self, offset: u32) -> Option<&LineMark> {
        self.marks[..self.marks.partition_point(|mark| mark.offset <= offset)].last()
    }
}

impl Sources {
    /// Gives `None` once the files of one compilation exceed 2 GiB.
    pub fn add_file(
        &mut self,
        path: PathBuf,
        text: Arc<Vec<u8>>,
        included_at: Option<Location>,
        is_system: bool,
    ) -> Option<FileId> {
        let start = Location(self.next_in_file);
        let end = start.0.checked_add(u32::try_from(text.len() + 1).ok()?)?;
        self.next_in_file = (end < Location::FIRST_EXPANDED).then_some(end)?;
        let (marks, line_starts) = (Vec::new(), OnceLock::new());
        let file = File { path, text, start, included_at, is_system, marks, line_starts };
        progress::add_file(&file);
        Some(self.files.push(file))
    }

    /// Lets [`progress`] name places on a thread other than the one that read the files.
    pub fn share_with_thread(&self) {
        self.files.values().for_each(progress::add_file);
    }

    pub fn add_line_mark(&mut self, file: FileId, mark: LineMark) {
        self.files[file].marks.push(mark);
    }

    /// Reserves locations for one expansion of the `length` bytes at `body`, and gives the first.
    /// Once they run out it gives `None`, and the tokens should take the location of the call.
    #[inline]
    pub fn add_expansion(&mut self, name: Symbol, body: Location, length: u32, call: Span) -> Option<Location> {
        let start = Location(self.next_expanded);
        self.next_expanded = start.0.checked_add(length + 1)?;
        self.expansions.push(Expansion { start, body, call, name, written: Default::default() });
        Some(start)
    }

    pub fn file(&self, file: FileId) -> &File {
        &self.files[file]
    }

    /// The expansion that made `location`, and where its token is spelled in the macro's body.
    pub fn expansion(&self, location: Location) -> Option<(&Expansion, Location)> {
        if !location.is_expanded() {
            return None;
        }
        let expansion = &self.expansions[self.expansions.partition_point(|e| e.start <= location) - 1];
        Some((expansion, expansion.body.plus(location.0 - expansion.start.0)))
    }

    /// Widens each end that lies in a macro's body to the outermost call of that macro.
    #[inline]
    pub fn as_written(&self, Span { start, end }: Span) -> Span {
        Span { start: self.written(start, 0), end: self.written(end, 1) }
    }

    /// `side` is 0 for the start of a call, and 1 for its end.
    fn written(&self, mut location: Location, side: usize) -> Location {
        let mut unknown = Vec::new();
        while let Some((Expansion { call, written, .. }, _)) = self.expansion(location) {
            location = match written[side].load(Relaxed) {
                0 => {
                    unknown.push(&written[side]);
                    [call.start, call.end][side]
                }
                known => Location(known),
            };
        }
        unknown.into_iter().for_each(|written| written.store(location.0, Relaxed));
        location
    }

    fn file_offset(&self, location: Location) -> Option<(FileId, u32)> {
        let location = self.as_written(Span { start: location, end: Location::NOWHERE }).start;
        let after = self.files.as_values_slice().partition_point(|file| file.start <= location);
        let id = FileId::new(after.checked_sub(1)?);
        Some((id, (location.0 - self.files[id].start.0).min(self.files[id].text.len() as u32)))
    }

    /// The text of its file before `location`, and from there on, unless a macro made it.
    pub fn text_around(&self, location: Location) -> Option<(&[u8], &[u8])> {
        let (id, offset) = self.file_offset(location).filter(|_| !location.is_expanded())?;
        Some(self.files[id].text.split_at(offset as usize))
    }

    /// Where `location`, or the outermost macro call that made it, stands.
    pub fn position(&self, location: Location) -> Option<Position<'_>> {
        let (id, offset) = self.file_offset(location)?;
        let file = &self.files[id];
        let (physical, bytes) = file.physical_line(offset);
        let (path, line) = match file.mark_before(offset) {
            Some(mark) => (&mark.path, mark.line.wrapping_add(physical - file.physical_line(mark.offset).0)),
            None => (&file.path, physical),
        };
        Some(Position { file: id, path, line, column: offset - bytes.start + 1, offset, line_end: bytes.end })
    }

    /// Whether the token at `location` is spelled in a system header.
    pub fn is_system(&self, location: Location) -> bool {
        let spelled = self.expansion(location).map_or(location, |(_, spelled)| spelled);
        self.file_offset(spelled).is_some_and(|(id, offset)| {
            let file = &self.files[id];
            file.mark_before(offset).map_or(file.is_system, |mark| mark.is_system)
        })
    }
}
