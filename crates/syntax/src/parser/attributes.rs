//! `__attribute__((...))` and `[[...]]`.

use cbcc_preprocess::TokenKind::{
    CloseBracket, CloseParen, Colon, ColonColon, Comma, Identifier, OpenBracket, OpenParen,
};
use smallvec::SmallVec;

use super::*;

impl Parser<'_> {
    #[inline]
    pub(super) fn at_standard_attributes(&self) -> bool {
        self.at(OpenBracket) && self.peek(1).kind == OpenBracket
    }

    #[inline]
    pub(super) fn at_attributes(&self) -> bool {
        self.word() == Word::Attribute || self.at_standard_attributes()
    }

    /// Looks past any GNU attributes `ahead` tokens from here, and tells how far ahead the next token is.
    pub(super) fn past_gnu_attributes(&self, mut ahead: usize) -> usize {
        while self.peek_word(ahead) == Word::Attribute {
            ahead = self.past_group(ahead + 1, OpenParen, CloseParen);
        }
        ahead
    }

    /// attributes: (gnu-attributes | standard-attributes)*
    #[inline]
    pub(super) fn attributes(&mut self, found: &mut Vec<Attribute>) -> Parsed<()> {
        while self.at_attributes() {
            self.gnu_attributes(found)?;
            self.standard_attributes(found)?;
        }
        Ok(())
    }

    /// gnu-attributes: (`__attribute__` `(` `(` attribute-list `)` `)`)*
    #[inline]
    pub(super) fn gnu_attributes(&mut self, found: &mut Vec<Attribute>) -> Parsed<()> {
        while self.eat_word(Word::Attribute) {
            self.attribute_list(OpenParen, CloseParen, found)?;
        }
        Ok(())
    }

    /// standard-attributes: (`[` `[` attribute-list `]` `]`)*
    #[inline]
    pub(super) fn standard_attributes(&mut self, found: &mut Vec<Attribute>) -> Parsed<()> {
        while self.at_standard_attributes() {
            self.feature_of(Standard::C23, self.token.span(), "`[[...]]` attributes");
            self.attribute_list(OpenBracket, CloseBracket, found)?;
        }
        Ok(())
    }

    /// attribute-list: attribute? (`,` attribute?)*, read with its doubled brackets
    #[inline(never)]
    fn attribute_list(&mut self, open: TokenKind, close: TokenKind, found: &mut Vec<Attribute>) -> Parsed<()> {
        self.expect(open)?;
        self.expect(open)?;
        loop {
            if !self.at(Comma) && !self.at(close) {
                found.push(self.attribute(open == OpenParen)?);
            }
            if !self.eat(Comma) {
                self.expect(close)?;
                return self.expect(close);
            }
        }
    }

    /// attribute: (word `::`)? word (`(` arguments? `)`)?
    fn attribute(&mut self, is_gnu: bool) -> Parsed<Attribute> {
        let mut name = self.attribute_word()?;
        let mut syntax = if is_gnu { AttributeSyntax::Gnu } else { AttributeSyntax::Standard };
        // Before C23, `::` is two tokens.
        if !is_gnu && (self.eat(ColonColon) || (self.peek(1).kind == Colon && self.eat(Colon) && self.eat(Colon))) {
            syntax = AttributeSyntax::Vendor(name.symbol);
            name = self.attribute_word()?;
        }
        let mut arguments = List::EMPTY;
        if self.at(OpenParen) {
            let takes_expressions = match syntax {
                AttributeSyntax::Gnu => true,
                AttributeSyntax::Standard => matches!(self.names.bytes(name.symbol), b"deprecated" | b"nodiscard"),
                AttributeSyntax::Vendor(vendor) => self.names.bytes(vendor) == b"gnu",
            };
            if takes_expressions && self.peek(1).kind != CloseParen {
                let list = |parser: &mut Self| parser.arguments(Self::attribute_argument);
                arguments = self.nested(|parser| parser.parenthesized(list))?;
            } else {
                self.skip(self.past_group(0, OpenParen, CloseParen));
            }
        }
        Ok(Attribute { syntax, name, arguments })
    }

    /// An identifier or a keyword, with `__x__` read as `x`.
    fn attribute_word(&mut self) -> Parsed<Name> {
        if !self.at(Identifier) {
            return Err(self.expected("the name of an attribute"));
        }
        let mut name = cursor::name_of(self.advance());
        let bare = match self.names.bytes(name.symbol) {
            b"__const" => &b"const"[..],
            [b'_', b'_', bare @ .., b'_', b'_'] if !bare.is_empty() => bare,
            _ => return Ok(name),
        };
        let bare = SmallVec::<[u8; 32]>::from_slice(bare);
        name.symbol = self.names.intern(&bare);
        Ok(name)
    }

    fn attribute_argument(&mut self) -> Parsed<ExprId> {
        let is_constant = matches!(self.word(), Word::True | Word::False | Word::Nullptr);
        if self.at(Identifier) && matches!(self.peek(1).kind, Comma | CloseParen) && !is_constant {
            let token = self.advance();
            return Ok(self.expr(ExprKind::Name(token.text), token.location));
        }
        self.assignment()
    }
}
