//! Writes tokens as the text of `-E`.
//!
//! Invariant: read again, the text gives the same tokens and, if it has line markers, on the same lines.

use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use cbcc_source::{Location, Names, Position, Sources, Span};

use crate::lexer::{Rules, first_token};
use crate::preprocessor::{Move, Note, Preprocessor};
use crate::token::{flag, quote, spell};
use crate::{Mode, TextOptions, Token, TokenKind};

/// A longer gap takes a line marker.
const MOST_BLANK_LINES: u32 = 8;
/// Many pragmas on one long line must not make the text quadratic.
const MOST_INDENTATION: usize = 80;

struct Printer<'a> {
    names: &'a Names,
    sources: &'a Sources,
    rules: Rules,
    markers: bool,
    /// A line that a splice, comment or macro call continues is broken where its source was.
    follows_breaks: bool,
    text: Vec<u8>,
    /// The number that the line being written has.
    line: u32,
    /// Where its source line ends.
    line_end: Location,
    /// Where the last line began, unless the file or its numbering has changed since.
    last: Option<Position<'a>>,
    /// The last token on the line.
    previous: Option<Token>,
}

pub fn print(preprocessor: &Preprocessor<'_>, main: &Path, format: TextOptions) -> Vec<u8> {
    let (tokens, markers) = (&preprocessor.output, !format.omit_line_markers);
    let mut printer = Printer {
        names: preprocessor.names,
        sources: preprocessor.sources,
        rules: preprocessor.rules,
        markers,
        follows_breaks: markers && preprocessor.options.mode != Mode::Assembler,
        text: Vec::with_capacity(tokens.len() * 5),
        line: 0,
        line_end: Location::NOWHERE,
        last: None,
        previous: None,
    };
    // Compilers and their caches take the first marker for the name of the main file.
    printer.marker(0, main, "", false);
    let mut printed = 0;
    for (before, note) in &preprocessor.notes {
        tokens[printed..*before as usize].iter().for_each(|&token| printer.token(token));
        printed = *before as usize;
        printer.note(note);
    }
    tokens[printed..].iter().for_each(|&token| printer.token(token));
    printer.end_line();
    printer.text
}

impl<'a> Printer<'a> {
    fn end_line(&mut self) {
        if self.previous.take().is_some() {
            // A backslash before the newline would be a splice.
            if self.text.ends_with(b"\\") && self.follows_breaks {
                self.text.extend(b"/**/");
            }
            self.text.push(b'\n');
            self.line = self.line.wrapping_add(1);
        }
    }

    fn marker(&mut self, line: u32, path: &Path, flags: &str, is_system: bool) {
        self.end_line();
        self.line = line;
        if self.markers {
            let _ = write!(self.text, "# {line} ");
            quote(path.as_os_str().as_bytes(), &mut self.text);
            let _ = writeln!(self.text, "{flags}{}", if is_system { " 3 4" } else { "" });
        }
    }

    fn marker_at(&mut self, position: Position<'_>, flags: &str) {
        let is_system = self.sources.is_system(self.sources.file(position.file).start.plus(position.offset));
        self.marker(position.line, position.path, flags, is_system);
    }

    /// Counts lines on from the last position where it can, which is far quicker than a search.
    fn position(&self, location: Location) -> Option<Position<'a>> {
        let location = self.sources.as_written(Span { start: location, end: Location::NOWHERE }).start;
        let further = self.last.and_then(|last| {
            let file = self.sources.file(last.file);
            let offset = location.0.checked_sub(file.start.0)?;
            let (before, after) =
                (file.text.get(last.line_end as usize..offset as usize)?, &file.text[offset as usize..]);
            let column = (before.len() - before.iter().rposition(|&byte| byte == b'\n')?) as u32;
            let line = last.line.wrapping_add(memchr::memchr_iter(b'\n', before).count() as u32);
            let line_end = offset + memchr::memchr(b'\n', after).unwrap_or(after.len()) as u32;
            Some(Position { line, column, offset, line_end, ..last })
        });
        further.or_else(|| self.sources.position(location))
    }

    /// Begins a line that has the number of `location`.
    fn begin_line(&mut self, location: Location) -> Option<Position<'a>> {
        self.end_line();
        let position = self.position(location)?;
        if self.markers {
            match position.line.checked_sub(self.line) {
                Some(gap @ ..=MOST_BLANK_LINES) => self.text.resize(self.text.len() + gap as usize, b'\n'),
                _ => self.marker_at(position, ""),
            }
        }
        (self.line, self.last) = (position.line, Some(position));
        self.line_end = self.sources.file(position.file).start.plus(position.line_end);
        Some(position)
    }

    fn directive(&mut self, at: Location, text: &[u8]) {
        self.begin_line(at);
        self.text.extend(text);
        self.previous = Some(Token::end(at));
        self.end_line();
    }

    fn note(&mut self, note: &Note) {
        match note {
            Note::Pragma { span, tokens } => {
                let mut text = b"#pragma ".to_vec();
                spell(tokens, self.names, &mut text);
                self.directive(span.start, &text);
            }
            Note::Directive { at, text } => self.directive(*at, text),
            Note::Moved { to, by } => {
                let Some(position) = self.sources.position(*to) else { return };
                if let (Move::Entering, Some(at)) = (by, self.sources.file(position.file).included_at) {
                    self.begin_line(at);
                }
                let flags = match by {
                    Move::Entering => " 1",
                    Move::Returning => " 2",
                    Move::Renaming => "",
                };
                self.marker_at(position, flags);
                self.last = None;
            }
        }
    }

    #[inline]
    fn token(&mut self, token: Token) {
        let spelling = token.spelling(self.names);
        let is_further_down = self.follows_breaks && token.location > self.line_end && !token.location.is_expanded();
        match self.previous {
            Some(previous) if !token.has(flag::NEW_LINE) && !is_further_down => {
                if token.has(flag::SPACE) || self.would_merge(previous, token) {
                    self.text.push(b' ');
                }
            }
            _ => {
                let column = self.begin_line(token.location).map_or(1, |position| position.column);
                // In the first column, `#` would begin a directive.
                let indentation =
                    (column as usize - 1).clamp(usize::from(token.kind == TokenKind::Hash), MOST_INDENTATION);
                self.text.resize(self.text.len() + indentation, b' ');
            }
        }
        match spelling {
            _ if token.kind == TokenKind::Bytes => self.numbers(spelling),
            &[byte] => self.text.push(byte),
            _ => self.text.extend_from_slice(spelling),
        }
        if token.has(flag::COMMENT) {
            let newlines = memchr::memchr_iter(b'\n', spelling).count() as u32;
            self.line = self.line.wrapping_add(newlines);
            self.line_end = self.line_end.max(token.span().end.plus(1));
        }
        self.previous = Some(token);
    }

    #[cold]
    fn numbers(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| _ = write!(self.text, "{byte},"));
        self.text.pop();
    }

    /// Whether the two would read as other tokens with no space between them.
    #[inline]
    fn would_merge(&self, left: Token, right: Token) -> bool {
        use TokenKind::*;
        match (left.kind, right.kind) {
            (OpenParen | CloseParen | Comma | Semicolon | String | Character, _)
            | (_, OpenParen | CloseParen | Comma | Semicolon) => false,
            (Identifier, _) if right.kind.punctuator().is_some() => false,
            (_, Identifier) if left.kind.punctuator().is_some() => false,
            (Slash, Slash | SlashEqual | Star | StarEqual) => true,
            (Slash, Stray) if right.has(flag::COMMENT) => true,
            (Dot, Dot) => self.text.ends_with(b".."),
            _ => self.lexes_as_more(left, right),
        }
    }

    fn lexes_as_more(&self, left: Token, right: Token) -> bool {
        let (left, right) = (left.spelling(self.names), right.spelling(self.names));
        first_token(&[left, right].concat(), self.rules).1 > left.len()
    }
}
