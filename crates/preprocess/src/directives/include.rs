//! `#include`, and the stack of files being read.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cbcc_diagnostics::catalogue::preprocess as report;
use cbcc_source::{FileId, Location, Sources, Span};

use crate::headers::{Found, Headers, Start};
use crate::lexer::Lexer;
use crate::preprocessor::{Goal, Move, Note, Preprocessor, Reported};
use crate::token::spell;
use crate::{TokenKind, limits};

pub struct Inclusion {
    pub file: FileId,
    /// The lexer of the file that included this one.
    outer: Lexer,
    pub(super) header: Option<usize>,
    next_folder: Option<usize>,
    pub(super) is_system: bool,
    pub(super) first_token: Location,
    pub(super) conditionals_outside: usize,
}

pub struct HeaderName {
    pub path: PathBuf,
    pub angled: bool,
    pub span: Span,
}

impl HeaderName {
    /// Where the search begins, when `includer` names this header.
    pub(super) fn start<'a>(&self, includer: Option<&Inclusion>, headers: &Headers, sources: &'a Sources) -> Start<'a> {
        match includer {
            _ if self.angled => Start::Angled,
            None => Start::Beside(Path::new("")),
            Some(file) if file.header.is_some_and(|header| headers.files[header].is_embedded) => Start::Quoted,
            Some(file) => Start::Beside(sources.file(file.file).path.parent().unwrap_or(Path::new(""))),
        }
    }
}

impl Preprocessor<'_> {
    pub(super) fn in_system_header(&self) -> bool {
        self.inclusions.last().is_some_and(|file| file.is_system)
    }

    pub fn enter_file(
        &mut self,
        path: PathBuf,
        text: Arc<Vec<u8>>,
        included_at: Option<Location>,
        is_system: bool,
        by: Move,
    ) -> Result<&mut Inclusion, Reported> {
        self.inclusion_count += 1;
        let file = self.sources.add_file(path, text.clone(), included_at, is_system);
        let Some(file) = file.filter(|_| self.inclusion_count <= limits::INCLUSIONS) else {
            let span = Span::at(included_at.unwrap_or(Location::NOWHERE));
            return Err(self.stop(report::too_much_source(span, limits::INCLUSIONS)));
        };
        let start = self.sources.file(file).start;
        let mut outer = std::mem::replace(&mut self.lexer, Lexer::new(text, start, self.rules));
        outer.in_directive = false;
        self.lexer.keep_comments = matches!(self.goal, Goal::Text(format) if format.keep_comments);
        self.note(Note::Moved { to: start, by });
        let (first_token, conditionals_outside) = (self.lexer.next_token_location(), self.conditionals.len());
        let (header, next_folder) = (None, None);
        let inclusion = Inclusion { file, outer, header, next_folder, is_system, first_token, conditionals_outside };
        Ok(self.inclusions.push_mut(inclusion))
    }

    pub fn leave_file(&mut self) {
        let Some(file) = self.inclusions.pop() else { return };
        for conditional in self.conditionals.split_off(file.conditionals_outside) {
            self.report(report::unclosed_conditional(conditional.span));
        }
        self.stopped |= self.lexer.failed;
        if self.stopped {
            self.inclusions.clear();
        } else if let Some(includer) = self.inclusions.last() {
            self.lexer = file.outer;
            let to = self.sources.file(includer.file).start.plus(self.lexer.next_line_offset());
            self.note(Note::Moved { to, by: Move::Returning });
        }
    }

    /// header-name: `<` characters `>` | `"` characters `"` | macros that expand to either
    pub(super) fn header_name(&mut self) -> Result<HeaderName, Reported> {
        let written = if self.peek_pending().is_none() { self.lexer.take_header_name() } else { None };
        let (text, span) = match written {
            Some(written) => written,
            None => self.computed_header_name()?,
        };
        match &text[1..text.len() - 1] {
            [] => Err(self.report(report::empty_header_name(span))),
            name => Ok(HeaderName { path: OsStr::from_bytes(name).into(), angled: text[0] == b'<', span }),
        }
    }

    fn computed_header_name(&mut self) -> Result<(Vec<u8>, Span), Reported> {
        let first = self.read_expanded();
        if first.kind == TokenKind::String && self.names.bytes(first.text)[0] == b'"' {
            return Ok((self.names.bytes(first.text).to_vec(), first.span()));
        }
        self.expect(first, TokenKind::Less, "`\"file\"` or `<file>`")?;
        let mut tokens = Vec::new();
        let close = loop {
            match self.read_expanded() {
                close if matches!(close.kind, TokenKind::Greater | TokenKind::End) => break close,
                token => tokens.push(token),
            }
        };
        self.expect(close, TokenKind::Greater, "`>` after the header's name")?;
        let mut text = vec![b'<'];
        spell(&tokens, self.names, &mut text);
        text.push(b'>');
        Ok((text, first.span().to(close.span())))
    }

    fn find_header(&mut self, name: &HeaderName, next: bool) -> Result<Option<Found>, Reported> {
        let includer = self.inclusions.last();
        let start = match includer.and_then(|file| file.next_folder) {
            Some(folder) if next => Start::Folder(folder),
            _ => name.start(includer, &self.headers, self.sources),
        };
        let found = self.headers.find(&name.path, start);
        found.map_err(|error| self.stop(report::unreadable_include(name.span, name.path.display(), error)))
    }

    pub fn has_include(&mut self, next: bool) -> Result<bool, Reported> {
        let name = self.header_name()?;
        Ok(self.find_header(&name, next)?.is_some())
    }

    pub(super) fn include(&mut self, next: bool) -> Result<(), Reported> {
        let name = self.header_name()?;
        let extra = self.read_expanded();
        self.unread(extra);
        self.expect_end_of_line();
        if self.stopped || self.lexer.failed {
            return Err(Reported);
        }
        self.include_header(&name, next)
    }

    pub(super) fn missing_file(&mut self, name: &HeaderName) -> Result<(), Reported> {
        if !self.options.tolerate_missing_headers {
            let mut missing = report::missing_include(name.span, name.path.display());
            missing.help = self.options.missing_header_help.clone().filter(|_| name.angled).or(missing.help);
            return Err(self.stop(missing));
        }
        self.headers.depend_on(&name.path, name.angled || self.in_system_header());
        Ok(())
    }

    pub fn include_header(&mut self, name: &HeaderName, next: bool) -> Result<(), Reported> {
        let Some(found) = self.find_header(name, next)? else { return self.missing_file(name) };
        let is_system = found.is_system || self.in_system_header();
        let header = &self.headers.files[found.header];
        let is_spent = header.once || header.guard.is_some_and(|guard| self.macros.is_defined(guard));
        let text = (!is_spent).then(|| header.text.clone());
        if !header.is_embedded {
            self.headers.depend_on(&found.path, is_system);
        }
        let Some(text) = text else { return Ok(()) };
        if self.inclusions.len() > limits::INCLUDE_DEPTH {
            return Err(self.stop(report::includes_too_deep(name.span, limits::INCLUDE_DEPTH)));
        }
        let included_at = (!self.inclusions.is_empty()).then_some(name.span.start);
        let inclusion = self.enter_file(found.path, text, included_at, is_system, Move::Entering)?;
        (inclusion.header, inclusion.next_folder) = (Some(found.header), found.next_folder);
        Ok(())
    }
}
