//! Primary expressions, other than names and constants.

use cbcc_preprocess::TokenKind::{
    Arrow, CloseBracket, CloseParen, Colon, Comma, Dot, OpenBrace, OpenBracket, OpenParen,
};

use super::*;

impl Parser<'_> {
    /// primary: strings | embedded-bytes | `(` expression `)` | `(` block `)` | keyword-primary
    #[inline]
    pub(super) fn primary(&mut self) -> Parsed<ExprId> {
        let start = self.token.location;
        let kind = match self.token.kind {
            TokenKind::String => ExprKind::String(self.strings()?.pieces),
            TokenKind::Bytes => ExprKind::Bytes(self.advance().text),
            OpenParen if self.peek(1).kind == OpenBrace => {
                self.extension(self.token.span(), "a statement expression");
                ExprKind::Statement(self.parenthesized(Self::block)?)
            }
            OpenParen => {
                self.advance();
                let inner = self.expression()?;
                self.expect(CloseParen)?;
                ExprKind::Paren(inner)
            }
            _ => self.keyword_primary()?,
        };
        Ok(self.expr(kind, start))
    }

    #[inline(never)]
    fn keyword_primary(&mut self) -> Parsed<ExprKind> {
        let operands: fn(&mut Self) -> Parsed<ExprKind> = match self.word() {
            Word::If => return self.if_value(),
            word @ (Word::True | Word::False | Word::Nullptr) => {
                self.advance();
                return Ok(if word == Word::Nullptr { ExprKind::Nullptr } else { ExprKind::Bool(word == Word::True) });
            }
            Word::Generic => {
                self.feature_of(Standard::C11, self.token.span(), "`_Generic`");
                Self::generic_operands
            }
            Word::Offsetof => Self::offsetof_operands,
            Word::VaArg => |parser| Ok(ExprKind::VaArg { list: parser.assignment()?, of: parser.next_type()? }),
            Word::TypesCompatible => |parser| Ok(ExprKind::TypesCompatible(parser.type_name()?, parser.next_type()?)),
            Word::ConvertVector => {
                |parser| Ok(ExprKind::ConvertVector { operand: parser.assignment()?, to: parser.next_type()? })
            }
            _ => return Err(self.expected("an expression")),
        };
        self.advance();
        self.parenthesized(operands)
    }

    /// `,` type-name
    fn next_type(&mut self) -> Parsed<TypeNameId> {
        self.expect(Comma)?;
        self.type_name()
    }

    /// type-name | rule
    pub(super) fn type_or(&mut self, rule: fn(&mut Self) -> Parsed<ExprId>) -> Parsed<Operand> {
        if self.starts_type_name(0) { self.type_name().map(Operand::Type) } else { rule(self).map(Operand::Expr) }
    }

    /// (assignment | type-name) (`,` (type-name | `default`) `:` assignment)+
    fn generic_operands(&mut self) -> Parsed<ExprKind> {
        let controlling = self.type_or(Self::assignment)?;
        if let Operand::Type(of) = controlling {
            self.extension(self.tree[of].span, "`_Generic` on a type");
        }
        self.expect(Comma)?;
        let associations = self.comma_separated(|parser| {
            let start = parser.token.location;
            let of = if parser.eat_word(Word::Default) { None } else { Some(parser.type_name()?) };
            let span = parser.span_from(start);
            parser.expect(Colon)?;
            Ok(Association { of, value: parser.assignment()?, span })
        })?;
        Ok(ExprKind::Generic(self.tree.add(Generic { controlling, associations })))
    }

    /// type-name `,` name (`.` name | `->` name | `[` expression `]`)*
    fn offsetof_operands(&mut self) -> Parsed<ExprKind> {
        let of = self.type_name()?;
        self.expect(Comma)?;
        let mut path = vec![Designator::Field(self.name("a member name")?)];
        loop {
            if self.at(Arrow) {
                // On an array, `a->b` is `a[0].b`.
                let (span, zero) = (self.advance().span(), self.names.intern(b"0"));
                path.push(Designator::Index(self.tree.add(Expr { kind: ExprKind::Number(zero), span })));
                path.push(Designator::Field(self.name("a member name")?));
            } else if self.eat(Dot) {
                path.push(Designator::Field(self.name("a member name")?));
            } else if self.eat(OpenBracket) {
                path.push(Designator::Index(self.expression()?));
                self.expect(CloseBracket)?;
            } else {
                return Ok(ExprKind::Offsetof { of, path: self.tree.list(&path) });
            }
        }
    }

    /// if-value: (`if` condition block `else`)+ block
    fn if_value(&mut self) -> Parsed<ExprKind> {
        self.scoped(|parser| {
            let mut arms = Vec::new();
            while parser.word() == Word::If {
                let keyword = parser.advance().span();
                arms.push(Arm { condition: parser.condition()?, body: parser.value_arm()? });
                if !parser.eat_word(Word::Else) {
                    parser.report(catalogue::if_value_needs_else(keyword));
                    return Ok(ExprKind::Error);
                }
            }
            Ok(ExprKind::If { arms: parser.tree.list(&arms), otherwise: parser.value_arm()? })
        })
    }

    fn value_arm(&mut self) -> Parsed<StmtId> {
        if self.at(OpenBrace) {
            return self.block();
        }
        self.fail(catalogue::if_value_needs_braces(self.token.span()));
        // `if (a) b; else c;` is one mistake, though it looks like two statements.
        loop {
            self.skip_to(TokenKind::Semicolon, self.position);
            if !self.at(TokenKind::Semicolon) || self.peek_word(1) != Word::Else {
                return Err(Failed);
            }
            self.advance();
        }
    }
}
