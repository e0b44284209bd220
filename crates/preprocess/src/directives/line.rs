//! `#line` and line markers.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use cbcc_diagnostics::catalogue::preprocess as report;
use cbcc_source::LineMark;

use crate::literal::{self, Encoding};
use crate::preprocessor::{Move, Note, Preprocessor, Reported};
use crate::{Token, TokenKind};

impl Preprocessor<'_> {
    /// line: number string?
    pub(super) fn line(&mut self) -> Result<(), Reported> {
        let number = self.read_expanded();
        let (line, path) = (self.line_number(number)?, self.line_path()?);
        self.expect_end_of_line();
        self.mark_next_line(Some(line), path, self.in_system_header());
        Ok(())
    }

    /// line-marker: number (string flag*)?
    pub(super) fn line_marker(&mut self, number: Token) -> Result<(), Reported> {
        let (line, path) = (self.line_number(number)?, self.line_path()?);
        let mut is_system = path.is_none() && self.in_system_header();
        for flag in self.rest_of_line() {
            match flag.spelling(self.names) {
                b"3" => is_system = true,
                b"1" | b"2" | b"4" => {}
                _ => return Err(self.unexpected(flag, "a line marker's flag, from 1 to 4")),
            }
        }
        self.mark_next_line(Some(line), path, is_system);
        Ok(())
    }

    fn line_number(&mut self, token: Token) -> Result<u32, Reported> {
        let digits = self.text_of(token).replace('\'', "");
        match digits.parse::<i32>() {
            Ok(line) if token.kind == TokenKind::Number => Ok(line as u32),
            _ => Err(self.unexpected(token, "a line number up to 2147483647")),
        }
    }

    fn line_path(&mut self) -> Result<Option<PathBuf>, Reported> {
        match self.read_expanded() {
            end if end.kind == TokenKind::End => Ok(None),
            token => Ok(Some(OsString::from_vec(self.string_value(token)?).into())),
        }
    }

    /// The bytes of a string without a prefix.
    pub(super) fn string_value(&mut self, token: Token) -> Result<Vec<u8>, Reported> {
        let (spelling, mut bytes) = (self.names.bytes(token.text), Vec::new());
        if token.kind != TokenKind::String || Encoding::of(spelling) != Encoding::Plain {
            return Err(self.unexpected(token, "a string"));
        }
        match literal::string(spelling, Encoding::Plain, &mut bytes) {
            Ok(_) => Ok(bytes),
            Err(error) => Err(self.report(report::invalid_literal_in_directive(token.span(), error))),
        }
    }

    /// Changes what is said of the text after this line. What is not given stays as it was.
    pub(super) fn mark_next_line(&mut self, line: Option<u32>, path: Option<PathBuf>, is_system: bool) {
        let (Some(inclusion), offset) = (self.inclusions.last_mut(), self.lexer.next_line_offset()) else { return };
        inclusion.is_system = is_system;
        let (file, to) = (inclusion.file, self.sources.file(inclusion.file).start.plus(offset));
        let (line, path) = match (line, path) {
            (Some(line), Some(path)) => (line, path),
            (line, path) => {
                let Some(position) = self.sources.position(to) else { return };
                (line.unwrap_or(position.line), path.unwrap_or_else(|| position.path.to_owned()))
            }
        };
        self.sources.add_line_mark(file, LineMark { offset, line, path, is_system });
        self.note(Note::Moved { to, by: Move::Renaming });
    }
}
