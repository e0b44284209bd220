//! Cuts the lines that a message points at out of files, which may hold any bytes and lines of any length.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Snippet};
use cbcc_source::{Position, Sources, Span};
use unicode_width::UnicodeWidthChar;

/// How many bytes of a line are kept on each side of a place.
const REACH: usize = 400;
const TAB_STOP: usize = 8;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The text of the line before `position`.
pub fn before<'a>(sources: &'a Sources, position: Position) -> &'a [u8] {
    let offset = position.offset as usize;
    let text = &sources.file(position.file).text[offset + 1 - position.column as usize..offset];
    text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text)
}

/// The column, from one, at which a terminal shows `position`.
pub fn column(sources: &Sources, position: Position) -> usize {
    let advance = |width: usize, character: char| match character {
        '\t' => (width + 1).next_multiple_of(TAB_STOP),
        _ => width + character.width().unwrap_or(1),
    };
    String::from_utf8_lossy(before(sources, position)).chars().fold(0, advance) + 1
}

/// A stretch of one line to underline.
pub struct Mark<'a> {
    position: Position<'a>,
    /// The part of the line that is shown. Like `bytes`, it indexes the file.
    window: Range<usize>,
    bytes: Range<usize>,
    kind: AnnotationKind,
    label: Option<String>,
}

impl<'a> Mark<'a> {
    /// Marks as much of `span` as lies on its first line.
    pub fn new(sources: &'a Sources, span: Span, kind: AnnotationKind, label: Option<String>) -> Option<Self> {
        let span = sources.as_written(span);
        let position = sources.position(span.start)?;
        let (file, start) = (sources.file(position.file), position.offset as usize);
        let after = &file.text[start..file.text.len().min(start + REACH)];
        let limit = start + memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len());
        let window = start - before(sources, position).len().min(REACH)..limit;
        let end = (span.end.0.saturating_sub(file.start.0) as usize).clamp(start, limit);
        Some(Self { position, window, bytes: start..end, kind, label })
    }

    fn shares_window_with(&self, other: &Self) -> bool {
        self.position.file == other.position.file && self.window.end >= other.window.start
    }

    fn is_just_above(&self, other: &Self) -> bool {
        let (this, other) = (self.position, other.position);
        this.file == other.file && this.path == other.path && other.line.wrapping_sub(this.line) <= 1
    }
}

/// Quotes the marked lines, with neighbours together. The first mark's file comes first, and needs no name.
pub fn snippets<'a>(sources: &'a Sources, mut marks: Vec<Mark<'a>>) -> Vec<Snippet<'a, Annotation<'a>>> {
    let Some(home) = marks.first().map(|mark| mark.position) else { return Vec::new() };
    marks.sort_by_key(|mark| (mark.position.file != home.file, mark.position.file.as_u32(), mark.bytes.start));
    let are_neighbours = |above: &Mark, below: &Mark| {
        above.shares_window_with(below) || (above.is_just_above(below) && above.position.line != below.position.line)
    };
    let snippet =
        |(number, marks): (usize, &[Mark<'a>])| {
            let first = marks[0].position;
            let bytes = &sources.file(first.file).text;
            let (mut text, mut annotations) = (String::new(), Vec::new());
            for line in marks.chunk_by(Mark::shares_window_with) {
                let (base, window) = (text.len(), line[0].window.start..line[line.len() - 1].window.end);
                text += &String::from_utf8_lossy(&bytes[window.clone()]);
                let length_up_to = |offset: usize| String::from_utf8_lossy(&bytes[window.start..offset]).len();
                let index = |offset: usize| text.floor_char_boundary(base + length_up_to(offset));
                annotations.extend(line.iter().map(|mark| {
                    mark.kind.span(index(mark.bytes.start)..index(mark.bytes.end)).label(mark.label.clone())
                }));
                text.push('\n');
            }
            let path = (number > 0 || first.path != home.path).then(|| first.path.to_string_lossy());
            Snippet::source(text).line_start(first.line as usize).path(path).annotations(annotations)
        };
    marks.chunk_by(are_neighbours).enumerate().map(snippet).collect()
}
