//! Builds a macro's replacement from its body and arguments, with `#`, `##` and `__VA_OPT__`.

use std::ops::Range;

use cbcc_diagnostics::catalogue::preprocess as report;
use cbcc_source::Location;

use super::table::{Piece, Role};
use crate::lexer::{first_token, made_token};
use crate::preprocessor::{Preprocessor, Reported};
use crate::token::flag;
use crate::{Mode, Token, TokenKind};

/// Where the tokens of a body go.
#[derive(Clone, Copy)]
pub enum Placement {
    /// Into the range of this expansion.
    Shifted(u32),
    /// To the call, since no range is left.
    At(Location),
}

impl Placement {
    #[inline]
    pub fn of(self, token: Token) -> Token {
        match self {
            Self::Shifted(distance) => Token { location: token.location.plus(distance), ..token },
            Self::At(location) => Token { location, length: 0, ..token },
        }
    }
}

pub struct Call {
    /// The call's arguments run from here to the end of [`Preprocessor::arguments`].
    pub first_argument: usize,
    pub placement: Placement,
    pub is_variadic: bool,
    pub omits_variadic: bool,
}

/// How the next piece joins what has been built.
#[derive(Default)]
struct Seam {
    /// White space that no token has taken yet.
    spacing: u8,
    /// `##` comes before the piece.
    pastes: bool,
    /// The left operand of that `##` is a token, rather than an empty argument.
    has_left: bool,
}

impl Preprocessor<'_> {
    /// Appends the replacement to [`Self::scratch`], and gives the white space that is left over.
    pub(super) fn substitute(&mut self, body: Range<usize>, call: &Call, spacing: u8) -> Result<u8, Reported> {
        let mut seam = Seam { spacing, ..Seam::default() };
        self.append_pieces(body, call, &mut seam)?;
        Ok(seam.spacing)
    }

    fn append_pieces(&mut self, mut body: Range<usize>, call: &Call, seam: &mut Seam) -> Result<(), Reported> {
        let first = body.start;
        while let Some(index) = body.next() {
            let Piece { token, role, pastes } = self.macros.pieces[index];
            let (token, start) = (call.placement.of(token), self.scratch.len());
            let argument = |parameter: u32| self.arguments[call.first_argument + parameter as usize].clone();
            if !seam.pastes && index != first {
                seam.spacing |= token.flags & flag::SPACE;
            }
            match role {
                Role::Itself => self.scratch.push(token),
                Role::Expanded(parameter) => self.append_copy(argument(parameter).expanded.unwrap_or_default())?,
                Role::Unexpanded(parameter) => {
                    let written = argument(parameter).written;
                    if seam.pastes && self.is_variadic_after_comma(index, first, call) {
                        self.append_after_comma(written, call, seam)?;
                        seam.pastes = pastes;
                        continue;
                    }
                    self.append_copy(written)?;
                }
                Role::Stringized(parameter) => {
                    let string = self.stringize(argument(parameter).written, token)?;
                    self.scratch.push(string);
                }
                Role::Optional { length, stringized } => {
                    let variadic = self.arguments.last().and_then(|last| last.expanded.clone()).unwrap_or_default();
                    let inside = body.start..body.start + if variadic.is_empty() { 0 } else { length as usize };
                    body.start += length as usize;
                    if stringized {
                        self.append_pieces(inside, call, &mut Seam::default())?;
                        let string = self.stringize(start..self.scratch.len(), token)?;
                        self.scratch.truncate(start);
                        self.scratch.push(string);
                    } else if !inside.is_empty() {
                        self.append_pieces(inside, call, seam)?;
                        seam.pastes = pastes;
                        continue;
                    }
                }
            }
            self.join(start, seam)?;
            seam.pastes = pastes;
        }
        Ok(())
    }

    #[inline]
    fn append_copy(&mut self, tokens: Range<usize>) -> Result<(), Reported> {
        self.spend(self.scratch[tokens.clone()].iter().map(|token| token.weight(self.names)).sum())?;
        self.scratch.extend_from_within(tokens);
        Ok(())
    }

    /// Joins the tokens from `start` on to those before.
    #[inline]
    fn join(&mut self, start: usize, seam: &mut Seam) -> Result<(), Reported> {
        let pastes = seam.pastes && seam.has_left;
        match self.scratch.get_mut(start) {
            None => {
                seam.has_left = pastes;
                return Ok(());
            }
            Some(_) if pastes => self.paste(start)?,
            Some(first) => first.flags = first.flags & !flag::SPACING | std::mem::take(&mut seam.spacing),
        }
        seam.has_left = true;
        Ok(())
    }

    /// Whether the piece at `index` ends GNU's `, ## __VA_ARGS__`.
    fn is_variadic_after_comma(&self, index: usize, first: usize, call: &Call) -> bool {
        let last = (self.arguments.len() - call.first_argument - 1) as u32;
        call.is_variadic
            && index > first
            && self.macros.pieces[index].role == Role::Unexpanded(last)
            && self.macros.pieces[index - 1].token.kind == TokenKind::Comma
    }

    fn append_after_comma(&mut self, written: Range<usize>, call: &Call, seam: &mut Seam) -> Result<(), Reported> {
        if call.omits_variadic {
            self.scratch.pop();
        }
        seam.has_left = !written.is_empty();
        self.append_copy(written)
    }

    /// Makes one token of the one at `right` and the one before it.
    fn paste(&mut self, right: usize) -> Result<(), Reported> {
        let (a, b) = (self.scratch[right - 1], self.scratch[right]);
        let spelling = [a.spelling(self.names), b.spelling(self.names)].concat();
        self.spend(spelling.len() / 4)?;
        match first_token(&spelling, self.rules) {
            (kind, length) if length == spelling.len() => {
                self.scratch[right - 1] = made_token(kind, &spelling, a, self.names);
                self.scratch.remove(right);
            }
            _ if self.options.mode == Mode::Assembler => self.scratch[right].flags &= !flag::SPACING,
            _ => _ = self.report(report::invalid_paste(a.span(), self.text_of(a), self.text_of(b))),
        }
        Ok(())
    }

    fn stringize(&mut self, tokens: Range<usize>, place: Token) -> Result<Token, Reported> {
        let mut text = vec![b'"'];
        for index in tokens.clone() {
            let (token, before) = (self.scratch[index], text.len());
            if index > tokens.start && token.has(flag::SPACE) {
                text.push(b' ');
            }
            let is_literal = matches!(token.kind, TokenKind::String | TokenKind::Character);
            for &byte in token.spelling(self.names) {
                if byte == b'"' || byte == b'\\' && is_literal {
                    text.push(b'\\');
                }
                text.push(byte);
            }
            self.spend((text.len() - before).div_ceil(4))?;
        }
        if text.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1 {
            self.report(report::stringized_backslash(place.span()));
            text.pop();
        }
        text.push(b'"');
        Ok(place.replaced(TokenKind::String, self.names.intern(&text)))
    }
}
