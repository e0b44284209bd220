//! Operators, by precedence climbing. Chains of one precedence are read in a loop, however long they are.

use cbcc_preprocess::TokenKind::*;
use cbcc_source::Location;
use smallvec::SmallVec;

use super::specifiers::Place;
use super::*;

const MOST_EMBEDDED_ARGUMENTS: usize = 1 << 16;

/// The operator and how tightly it binds, from 1.
#[inline(always)]
fn binary_operator(kind: TokenKind) -> Option<(BinaryOp, u8)> {
    Some(match kind {
        PipePipe => (BinaryOp::LogicalOr, 1),
        AmpAmp => (BinaryOp::LogicalAnd, 2),
        Pipe => (BinaryOp::BitOr, 3),
        Caret => (BinaryOp::BitXor, 4),
        Amp => (BinaryOp::BitAnd, 5),
        EqualEqual => (BinaryOp::Equal, 6),
        BangEqual => (BinaryOp::NotEqual, 6),
        Less => (BinaryOp::Less, 7),
        Greater => (BinaryOp::Greater, 7),
        LessEqual => (BinaryOp::LessEqual, 7),
        GreaterEqual => (BinaryOp::GreaterEqual, 7),
        LessLess => (BinaryOp::ShiftLeft, 8),
        GreaterGreater => (BinaryOp::ShiftRight, 8),
        Plus => (BinaryOp::Add, 9),
        Minus => (BinaryOp::Subtract, 9),
        Star => (BinaryOp::Multiply, 10),
        Slash => (BinaryOp::Divide, 10),
        Percent => (BinaryOp::Remainder, 10),
        _ => return None,
    })
}

/// For an assignment operator, the operation that it includes.
#[inline(always)]
fn assignment_operator(kind: TokenKind) -> Option<Option<BinaryOp>> {
    Some(match kind {
        Equal => None,
        PlusEqual => Some(BinaryOp::Add),
        MinusEqual => Some(BinaryOp::Subtract),
        StarEqual => Some(BinaryOp::Multiply),
        SlashEqual => Some(BinaryOp::Divide),
        PercentEqual => Some(BinaryOp::Remainder),
        AmpEqual => Some(BinaryOp::BitAnd),
        PipeEqual => Some(BinaryOp::BitOr),
        CaretEqual => Some(BinaryOp::BitXor),
        LessLessEqual => Some(BinaryOp::ShiftLeft),
        GreaterGreaterEqual => Some(BinaryOp::ShiftRight),
        _ => return None,
    })
}

impl Parser<'_> {
    /// Adds an expression that runs from `start` to here.
    #[inline(always)]
    pub(super) fn expr(&mut self, kind: ExprKind, start: Location) -> ExprId {
        self.tree.add(Expr { kind, span: self.span_from(start) })
    }

    #[inline(always)]
    fn start_of(&self, expr: ExprId) -> Location {
        self.tree[expr].span.start
    }

    /// expression: assignment (`,` assignment)*
    #[inline]
    pub(super) fn expression(&mut self) -> Parsed<ExprId> {
        let first = self.assignment()?;
        if self.at(Comma) { self.comma_chain(first) } else { Ok(first) }
    }

    #[inline(never)]
    fn comma_chain(&mut self, first: ExprId) -> Parsed<ExprId> {
        let mut operands = SmallVec::<[ExprId; 8]>::from_slice(&[first]);
        while self.eat(Comma) {
            operands.push(self.assignment()?);
        }
        let operands = self.tree.list(&operands);
        Ok(self.expr(ExprKind::Comma(operands), self.start_of(first)))
    }

    /// assignment: (conditional assignment-operator)* conditional
    pub(super) fn assignment(&mut self) -> Parsed<ExprId> {
        let first = self.conditional()?;
        if assignment_operator(self.token.kind).is_some() { self.assignment_chain(first) } else { Ok(first) }
    }

    #[inline(never)]
    fn assignment_chain(&mut self, mut value: ExprId) -> Parsed<ExprId> {
        let mut targets = SmallVec::<[_; 4]>::new();
        while let Some(op) = assignment_operator(self.token.kind) {
            targets.push((value, op, self.advance().location));
            value = self.conditional()?;
        }
        for &(target, op, at) in targets.iter().rev() {
            value = self.expr(ExprKind::Assign { op, target, value, at }, self.start_of(target));
        }
        Ok(value)
    }

    /// conditional: (binary `?` expression? `:`)* binary
    #[inline(always)]
    pub(super) fn conditional(&mut self) -> Parsed<ExprId> {
        let first = self.binary(1)?;
        if self.at(Question) { self.conditional_chain(first) } else { Ok(first) }
    }

    #[inline(never)]
    fn conditional_chain(&mut self, mut otherwise: ExprId) -> Parsed<ExprId> {
        let mut arms = SmallVec::<[_; 4]>::new();
        while self.eat(Question) {
            let then = if self.at(Colon) {
                self.extension(self.token.span(), "`?:` with no middle operand");
                None
            } else {
                Some(self.nested(Self::expression)?)
            };
            self.expect(Colon)?;
            arms.push((otherwise, then));
            otherwise = self.binary(1)?;
        }
        for &(condition, then) in arms.iter().rev() {
            otherwise = self.expr(ExprKind::Conditional { condition, then, otherwise }, self.start_of(condition));
        }
        Ok(otherwise)
    }

    /// binary: unary (binary-operator unary)*, with operators that bind at least as tightly as `weakest`
    #[inline(always)]
    fn binary(&mut self, weakest: u8) -> Parsed<ExprId> {
        let first = self.unary()?;
        match binary_operator(self.token.kind) {
            Some((_, strength)) if strength >= weakest => self.binary_chain(first, weakest),
            _ => Ok(first),
        }
    }

    #[inline(never)]
    fn binary_chain(&mut self, mut left: ExprId, weakest: u8) -> Parsed<ExprId> {
        let start = self.start_of(left);
        while let Some((op, strength)) = binary_operator(self.token.kind)
            && strength >= weakest
        {
            let at = self.advance().location;
            let right = self.binary(strength + 1)?;
            left = self.expr(ExprKind::Binary { op, left, right, at }, start);
        }
        Ok(left)
    }

    /// unary: (name | constant) postfix | compound-unary
    fn unary(&mut self) -> Parsed<ExprId> {
        let token = self.token;
        let kind = match token.kind {
            Identifier if matches!(self.word(), Word::Value | Word::Undeclared) => ExprKind::Name(token.text),
            Number => ExprKind::Number(token.text),
            Character => ExprKind::Character(token.text),
            _ => return self.nested(Self::compound_unary),
        };
        self.advance();
        let leaf = self.tree.add(Expr { kind, span: token.span() });
        self.postfix(leaf)
    }

    /// compound-unary: prefix-operator unary | `&&` label | cast | size-query | `__extension__` unary | primary postfix
    #[inline(never)]
    fn compound_unary(&mut self) -> Parsed<ExprId> {
        let start = self.token.location;
        let op = match (self.token.kind, self.word()) {
            (OpenParen, _) if self.starts_type_name(1) => return self.cast(),
            (Plus, _) => UnaryOp::Plus,
            (Minus, _) => UnaryOp::Negate,
            (Bang, _) => UnaryOp::Not,
            (Tilde, _) => UnaryOp::Complement,
            (Star, _) => UnaryOp::Dereference,
            (Amp, _) => UnaryOp::AddressOf,
            (PlusPlus, _) => UnaryOp::PreIncrement,
            (MinusMinus, _) => UnaryOp::PreDecrement,
            (AmpAmp, _) => return self.label_address(),
            (_, Word::Real) => UnaryOp::Real,
            (_, Word::Imag) => UnaryOp::Imag,
            (_, word @ (Word::Sizeof | Word::Alignof | Word::GnuAlignof)) => return self.size_query(word),
            (_, Word::Extension) => {
                let operand = self.with_extensions(Self::unary)?;
                return Ok(self.expr(ExprKind::Extension(operand), start));
            }
            _ => {
                let primary = self.primary()?;
                return self.postfix(primary);
            }
        };
        self.advance();
        let operand = self.unary()?;
        Ok(self.expr(ExprKind::Unary { op, operand }, start))
    }

    fn label_address(&mut self) -> Parsed<ExprId> {
        let start = self.advance().location;
        let label = self.name("a label")?;
        self.extension(self.span_from(start), "taking the address of a label");
        Ok(self.expr(ExprKind::LabelAddress { label: label.symbol, at: label.span.start }, start))
    }

    /// cast: `(` type-name `)` unary | compound-literal postfix
    fn cast(&mut self) -> Parsed<ExprId> {
        let start = self.token.location;
        match self.type_or_compound_literal()? {
            Operand::Expr(literal) => Ok(literal),
            Operand::Type(to) => {
                let operand = self.unary()?;
                Ok(self.expr(ExprKind::Cast { to, operand }, start))
            }
        }
    }

    /// `(` type-name `)` (initializer-list postfix)?
    fn type_or_compound_literal(&mut self) -> Parsed<Operand> {
        let start = self.token.location;
        let of = self.parenthesized(|parser| parser.type_name_in(Place::CompoundLiteral))?;
        if !self.at(OpenBrace) {
            self.check_place(self.tree[of].specifiers, Place::TypeName);
            return Ok(Operand::Type(of));
        }
        let list = self.initializer_list()?;
        let specifiers = self.tree[self.tree[of].specifiers];
        self.feature_of(Standard::C99, self.span_from(start), "a compound literal");
        if specifiers.storage.is_some() {
            self.feature_of(Standard::C23, specifiers.span, "a storage class in a compound literal");
        }
        let literal = self.expr(ExprKind::CompoundLiteral { of, list }, start);
        self.postfix(literal).map(Operand::Expr)
    }

    /// size-query: (`sizeof` | `_Alignof` | `__alignof__`) (`(` type-name `)` | unary)
    fn size_query(&mut self, word: Word) -> Parsed<ExprId> {
        let keyword = self.advance().span();
        let operand = if self.at(OpenParen) && self.starts_type_name(1) {
            self.type_or_compound_literal()?
        } else {
            Operand::Expr(self.unary()?)
        };
        if word == Word::Alignof {
            self.feature_of(Standard::C11, keyword, "`_Alignof`");
            if let Operand::Expr(_) = operand {
                self.extension(keyword, "`_Alignof` on an expression");
            }
        }
        let kind = match word {
            Word::Sizeof => ExprKind::Sizeof(operand),
            _ => ExprKind::Alignof { operand, gnu: word == Word::GnuAlignof },
        };
        Ok(self.expr(kind, keyword.start))
    }

    /// postfix: (`[` expression `]` | `(` arguments? `)` | `.` name | `->` name | `++` | `--`)*
    #[inline(always)]
    fn postfix(&mut self, base: ExprId) -> Parsed<ExprId> {
        match self.token.kind {
            OpenParen | OpenBracket | Dot | Arrow | PlusPlus | MinusMinus => self.postfix_chain(base),
            _ => Ok(base),
        }
    }

    #[inline(never)]
    fn postfix_chain(&mut self, mut base: ExprId) -> Parsed<ExprId> {
        let start = self.start_of(base);
        loop {
            let kind = match self.token.kind {
                Dot | Arrow => {
                    let arrow = self.advance().kind == Arrow;
                    let member = self.name("a member name")?;
                    ExprKind::Member { base, arrow, member: member.symbol, at: member.span.start }
                }
                OpenParen => {
                    self.advance();
                    let arguments = match self.token.kind {
                        CloseParen => List::EMPTY,
                        _ => self.nested(|parser| parser.arguments(Self::assignment))?,
                    };
                    if !self.eat(CloseParen) {
                        return Err(self.expected("`,` or `)`"));
                    }
                    ExprKind::Call { callee: base, arguments }
                }
                OpenBracket => {
                    self.advance();
                    let index = self.nested(Self::expression)?;
                    self.expect(CloseBracket)?;
                    ExprKind::Index { base, index }
                }
                PlusPlus | MinusMinus => {
                    let increments = self.advance().kind == PlusPlus;
                    let op = if increments { UnaryOp::PostIncrement } else { UnaryOp::PostDecrement };
                    ExprKind::Unary { op, operand: base }
                }
                _ => return Ok(base),
            };
            base = self.expr(kind, start);
        }
    }

    /// arguments: (rule | embedded-bytes) (`,` (rule | embedded-bytes))*
    #[inline]
    pub(super) fn arguments(&mut self, rule: impl Fn(&mut Self) -> Parsed<ExprId>) -> Parsed<List<ExprId>> {
        let mut arguments = SmallVec::<[ExprId; 8]>::new();
        loop {
            match self.token.kind {
                Bytes => arguments.extend(self.embedded_arguments()?),
                _ => arguments.push(rule(self)?),
            }
            if !self.eat(Comma) {
                return Ok(self.tree.list(&arguments));
            }
        }
    }

    #[cold]
    fn embedded_arguments(&mut self) -> Parsed<Vec<ExprId>> {
        let (span, bytes) = (self.token.span(), self.names.bytes(self.token.text));
        if bytes.len() + 2 > MOST_EMBEDDED_ARGUMENTS {
            return Err(self.fail(catalogue::too_many_embedded_arguments(span, MOST_EMBEDDED_ARGUMENTS)));
        }
        let bytes = bytes.to_vec();
        self.advance();
        let number = |byte: u8| self.tree.add(Expr { kind: ExprKind::Number(self.names.intern_number(byte)), span });
        Ok(bytes.into_iter().map(number).collect())
    }
}
