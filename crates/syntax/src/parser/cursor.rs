//! Looking at tokens and consuming them.
//!
//! Invariant: the cursor never passes the final [`TokenKind::End`].

use std::ops::Range;

use cbcc_source::{Location, Symbol};
use smallvec::SmallVec;

use super::*;

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn at(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    #[inline(always)]
    pub(super) fn peek(&self, ahead: usize) -> Token {
        self.tokens[(self.position + ahead).min(self.tokens.len() - 1)]
    }

    #[inline(always)]
    pub(super) fn word_of(&self, token: Token) -> Word {
        if token.kind == TokenKind::Identifier { self.words.get(token.text) } else { Word::None }
    }

    #[inline(always)]
    pub(super) fn word(&self) -> Word {
        self.word_of(self.token)
    }

    #[inline(always)]
    pub(super) fn peek_word(&self, ahead: usize) -> Word {
        self.word_of(self.peek(ahead))
    }

    #[inline(always)]
    pub(super) fn advance(&mut self) -> Token {
        let consumed = self.token;
        if let Some(&next) = self.tokens.get(self.position + 1) {
            self.position += 1;
            self.token = next;
        }
        consumed
    }

    pub(super) fn skip(&mut self, count: usize) {
        self.position = (self.position + count).min(self.tokens.len() - 1);
        self.token = self.tokens[self.position];
    }

    #[inline(always)]
    pub(super) fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.at(kind);
        if found {
            self.advance();
        }
        found
    }

    #[inline(always)]
    pub(super) fn eat_word(&mut self, word: Word) -> bool {
        let found = self.word() == word;
        if found {
            self.advance();
        }
        found
    }

    #[inline(always)]
    pub(super) fn expect(&mut self, punctuator: TokenKind) -> Parsed<()> {
        if self.eat(punctuator) { Ok(()) } else { Err(self.expected_punctuator(punctuator)) }
    }

    #[inline(always)]
    pub(super) fn previous(&self) -> Token {
        self.tokens[self.position.saturating_sub(1)]
    }

    /// From `start` to the end of the last token consumed.
    #[inline(always)]
    pub(super) fn span_from(&self, start: Location) -> Span {
        Span { start, end: self.previous().span().end }
    }

    /// Like [`Self::span_from`], for a rule that began at token `first` and may have consumed nothing.
    #[inline]
    pub(super) fn span_since(&self, first: usize) -> Span {
        let start = self.tokens[first].location;
        if first == self.position { Span::at(start) } else { self.span_from(start) }
    }

    #[inline]
    pub(super) fn optional_name(&mut self) -> Option<Name> {
        self.word().is_name().then(|| name_of(self.advance()))
    }

    #[inline]
    pub(super) fn name(&mut self, wanted: &str) -> Parsed<Name> {
        self.optional_name().ok_or_else(|| self.expected(wanted))
    }

    /// string-literal+
    pub(super) fn strings(&mut self) -> Parsed<Strings> {
        if !self.at(TokenKind::String) {
            return Err(self.expected("a string"));
        }
        let start = self.token.location;
        let mut pieces = SmallVec::<[Symbol; 8]>::new();
        while self.at(TokenKind::String) {
            pieces.push(self.advance().text);
        }
        Ok(Strings { pieces: self.tree.list(&pieces), span: self.span_from(start) })
    }

    /// `(` rule `)`
    #[inline]
    pub(super) fn parenthesized<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect(TokenKind::OpenParen)?;
        let parsed = rule(self)?;
        self.expect(TokenKind::CloseParen)?;
        Ok(parsed)
    }

    /// rule (`,` rule)*
    #[inline]
    pub(super) fn comma_separated<T: Element>(
        &mut self,
        mut rule: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<List<T>> {
        let mut elements = SmallVec::<[T; 8]>::new();
        loop {
            elements.push(rule(self)?);
            if !self.eat(TokenKind::Comma) {
                return Ok(self.tree.list(&elements));
            }
        }
    }

    /// Looks past the group that opens `ahead` tokens from here, and tells how far ahead the next token is.
    pub(super) fn past_group(&self, ahead: usize, open: TokenKind, close: TokenKind) -> usize {
        let mut depth = 0usize;
        let rest = self.tokens.get(self.position + ahead..).unwrap_or_default();
        let last = rest.iter().position(|token| {
            depth = (depth + usize::from(token.kind == open)).saturating_sub(usize::from(token.kind == close));
            depth == 0
        });
        ahead + last.map_or(rest.len(), |last| last + 1)
    }

    pub(super) fn spelling(&self, token: Token) -> String {
        let fixed = if token.kind == TokenKind::Bytes { Some("#embed") } else { token.kind.punctuator() };
        fixed.map_or_else(|| self.names.text(token.text).into_owned(), str::to_owned)
    }

    /// Spells a run of tokens, spaced much as the source has them.
    pub(super) fn spell_tokens(&self, range: Range<usize>) -> String {
        use TokenKind::*;
        let mut text = std::string::String::new();
        let mut previous: Option<Token> = None;
        for &token in &self.tokens[range] {
            let is_attached = previous.is_none_or(|previous| {
                previous.span().end == token.location
                    || matches!(previous.kind, OpenParen | OpenBracket | Dot | Arrow)
                    || matches!(token.kind, CloseParen | CloseBracket | Comma | Arrow)
                    || (previous.kind == Identifier && matches!(token.kind, OpenParen | OpenBracket | Dot))
            });
            text += if is_attached { "" } else { " " };
            text += &self.spelling(token);
            previous = Some(token);
        }
        text
    }
}

#[inline]
pub(super) fn name_of(token: Token) -> Name {
    Name { symbol: token.text, span: token.span() }
}
