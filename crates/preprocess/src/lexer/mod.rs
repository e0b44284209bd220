//! Cuts one file into preprocessing tokens.
//!
//! Invariant: the end of the file, and of a directive's line, is given again each time that it is asked for.

mod blank;
mod normalize;
mod scan;
mod skip;

use std::sync::Arc;

use blank::{Comment, after_splices, comment, splice_end};
use cbcc_diagnostics::Diagnostics;
use cbcc_diagnostics::catalogue::preprocess as report;
use cbcc_source::{Location, Names, Span, Symbol};
pub use normalize::normalize;
use scan::byte;
pub use scan::{Rules, first_token};

use crate::token::flag;
use crate::{Token, TokenKind};

/// How many bytes past a token's end can decide where it ends. A universal character name is the longest.
const LOOKAHEAD: usize = 10;

#[derive(Clone)]
pub struct Lexer {
    text: Arc<Vec<u8>>,
    at: usize,
    start: Location,
    rules: Rules,
    /// Flags that the next token takes.
    pub flags: u8,
    /// A newline is the end of the input.
    pub in_directive: bool,
    pub keep_comments: bool,
    /// The rest of the file could not be read, and that has been reported.
    pub failed: bool,
}

impl Lexer {
    pub fn new(text: Arc<Vec<u8>>, start: Location, rules: Rules) -> Self {
        let flags = flag::SPACING | flag::FIRST;
        Self { text, at: 0, start, rules, flags, in_directive: false, keep_comments: false, failed: false }
    }

    pub fn location(&self) -> Location {
        self.start.plus(self.at as u32)
    }

    /// Goes back to a place in this file.
    pub fn rewind(&mut self, location: Location) {
        self.at = (location.0 - self.start.0) as usize;
    }

    pub fn skip_file(&mut self) {
        self.at = self.text.len();
    }

    /// At the end of a directive, where the next line starts.
    pub fn next_line_offset(&self) -> u32 {
        self.text.len().min(self.at + 1) as u32
    }

    pub fn next_token_location(&self) -> Location {
        self.start.plus(self.next_start(false) as u32)
    }

    pub fn has_no_more_tokens(&self) -> bool {
        self.next_start(false) == self.text.len()
    }

    pub fn is_first_column(&self, location: Location) -> bool {
        matches!(self.text[..(location.0 - self.start.0) as usize], [] | [.., b'\n'])
    }

    /// Takes the next token only if it is `(`.
    pub fn take_open_paren(&mut self) -> bool {
        let at = self.next_start(self.in_directive);
        let found = byte(&self.text, at) == b'(';
        if found {
            (self.at, self.flags) = (at + 1, 0);
        }
        found
    }

    /// Takes `<name>` or `"name"`, delimiters included, if that comes next on the line.
    pub fn take_header_name(&mut self) -> Option<(Vec<u8>, Span)> {
        let (text, open) = (self.text.as_slice(), self.next_start(true));
        let close = match byte(text, open) {
            b'<' => b'>',
            b'"' => b'"',
            _ => return None,
        };
        let (mut name, mut at) = (vec![text[open]], open + 1);
        while name.len() == 1 || name.last() != Some(&close) {
            at = after_splices(text, at);
            name.push(*text.get(at).filter(|&&byte| byte != b'\n')?);
            at += 1;
        }
        (self.at, self.flags) = (at, 0);
        Some((name, self.span(open, at)))
    }

    fn span(&self, start: usize, end: usize) -> Span {
        Span { start: self.start.plus(start as u32), end: self.start.plus(end as u32) }
    }

    #[inline(always)]
    fn emit(&mut self, kind: TokenKind, flags: u8, start: usize, end: usize, text: Symbol) -> Token {
        (self.at, self.flags) = (end, 0);
        let length = u16::try_from(end - start).unwrap_or(u16::MAX);
        Token { kind, flags, length, location: self.start.plus(start as u32), text }
    }

    #[inline(always)]
    pub fn next(&mut self, names: &mut Names, diagnostics: &mut Diagnostics) -> Token {
        let (text, mut at, mut flags) = (self.text.as_slice(), self.at, self.flags);
        loop {
            match byte(text, at) {
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                    let end = scan::word_end(text, at + 1);
                    if scan::extends_word(byte(text, end)) {
                        break;
                    }
                    let name = names.intern(&text[at..end]);
                    return self.emit(TokenKind::Identifier, flags, at, end, name);
                }
                b'\n' if self.in_directive => return self.emit(TokenKind::End, 0, at, at, Symbol::EMPTY),
                b'\n' => {
                    flags |= flag::SPACING | flag::FIRST;
                    at = indentation_end(text, at + 1);
                }
                b' ' | b'\t' | 0x0b..=b'\r' => (at, flags) = (at + 1, flags | flag::SPACE),
                b'/' => {
                    let end = match comment(text, at, self.rules) {
                        None => break,
                        Some(Comment::Block { end }) => end,
                        Some(Comment::Line { end }) => {
                            if !self.rules.line_comments {
                                diagnostics.report(report::line_comment_in_c89(self.span(at, at + 2)));
                            }
                            end
                        }
                        Some(Comment::Unclosed) => {
                            diagnostics.report(report::unclosed_comment(self.span(at, at + 2)));
                            return self.fail();
                        }
                    };
                    if self.keep_comments && !self.in_directive {
                        let spelling = names.intern(text[at..end].trim_ascii_end());
                        let token = self.emit(TokenKind::Stray, flags | flag::COMMENT, at, end, spelling);
                        self.flags = flags & flag::FIRST;
                        return token;
                    }
                    (at, flags) = (end, flags | flag::SPACE);
                }
                b'\\' => match splice_end(text, at) {
                    Some(end) => at = end,
                    None => break,
                },
                0 if at >= text.len() => return self.emit(TokenKind::End, 0, at, at, Symbol::EMPTY),
                0 => return self.refuse_binary(at, diagnostics),
                _ => {
                    let (kind, end) = scan::token(text, at, self.rules);
                    if kind == TokenKind::Identifier || byte(text, end) == b'\\' || byte(text, end + 1) == b'\\' {
                        break;
                    }
                    let (flags, spelling) = classify(kind, flags, &text[at..end], names);
                    return self.emit(kind, flags, at, end, spelling);
                }
            }
        }
        self.unusual_token(at, flags, names)
    }

    /// Lexes a copy without splices, long enough to hold the token.
    #[inline(never)]
    fn unusual_token(&mut self, start: usize, flags: u8, names: &mut Names) -> Token {
        let text = self.text.as_slice();
        let (mut joined, mut at, mut wanted) = (Vec::with_capacity(32), start, 32);
        let (kind, length) = loop {
            while joined.len() < wanted && joined.last() != Some(&b'\n') {
                at = after_splices(text, at);
                joined.push(text.get(at).copied().unwrap_or(b'\n'));
                at += 1;
            }
            let line = joined.strip_suffix(b"\n");
            let (kind, length) = first_token(line.map_or(&joined, <[u8]>::trim_ascii_end), self.rules);
            if line.is_some() || length + LOOKAHEAD < joined.len() {
                break (kind, length);
            }
            wanted *= 2;
        };
        let end = (0..length).fold(start, |at, _| after_splices(text, at) + 1);
        let token = made_token(kind, &joined[..length], Token { flags, ..Token::end(self.start) }, names);
        self.emit(kind, token.flags | flags, start, end, token.text)
    }

    #[cold]
    fn refuse_binary(&mut self, at: usize, diagnostics: &mut Diagnostics) -> Token {
        let span = self.span(at, at);
        diagnostics.report(match self.text[..] {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => report::utf16_file(span),
            _ => report::binary_file(span),
        });
        self.fail()
    }

    fn fail(&mut self) -> Token {
        self.failed = true;
        self.skip_file();
        Token::end(self.location())
    }
}

/// Counts spaces eight at a time, which spares a mispredicted branch on each line.
#[inline(always)]
fn indentation_end(text: &[u8], mut at: usize) -> usize {
    while let Some(&chunk) = text.get(at..).and_then(<[u8]>::first_chunk) {
        let spaces = (u64::from_le_bytes(chunk) ^ u64::from_le_bytes([b' '; 8])).trailing_zeros() as usize / 8;
        at += spaces;
        if spaces < 8 {
            break;
        }
    }
    at
}

/// The flags and text of a token that is not an identifier.
#[inline(always)]
fn classify(kind: TokenKind, flags: u8, spelling: &[u8], names: &mut Names) -> (u8, Symbol) {
    match kind.punctuator() {
        Some(plain) if plain.len() == spelling.len() => (flags, Symbol::EMPTY),
        Some(_) => (flags | flag::DIGRAPH, Symbol::EMPTY),
        None => (flags, names.intern(spelling)),
    }
}

/// The token with this kind and spelling, in the place of `place`.
pub fn made_token(kind: TokenKind, spelling: &[u8], place: Token, names: &mut Names) -> Token {
    if kind != TokenKind::Identifier {
        let (flags, text) = classify(kind, place.flags & flag::SPACING, spelling, names);
        return Token { kind, flags, text, ..place };
    }
    if !spelling.contains(&b'\\') {
        return place.replaced(kind, names.intern(spelling));
    }
    let (mut utf8, mut at) = (String::new(), 0);
    while at < spelling.len() {
        let (character, end) = scan::extended_character(spelling, at).unwrap_or((spelling[at].into(), at + 1));
        utf8.push(character);
        at = end;
    }
    place.replaced(kind, names.intern(utf8.as_bytes()))
}
