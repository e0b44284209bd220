//! Statements and blocks. Runs of labels and `else if` chains are read in a loop.

use cbcc_preprocess::TokenKind::{
    CloseBrace, CloseParen, Colon, Comma, Ellipsis, End, OpenBrace, OpenParen, Semicolon, Star,
};
use cbcc_source::Location;
use smallvec::SmallVec;

use super::*;

/// Where a statement stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Block,
    /// As the body of an `if`, a `switch` or a loop.
    Statement,
}

impl Parser<'_> {
    #[inline(always)]
    fn stmt(&mut self, kind: StmtKind, start: Location) -> StmtId {
        self.tree.add(Stmt { kind, span: self.span_from(start) })
    }

    /// block: `{` local-labels* statement* `}`
    pub(super) fn block(&mut self) -> Parsed<StmtId> {
        let open = self.token.span();
        self.expect(OpenBrace)?;
        let items = self.nested(|parser| Ok(parser.scoped(Self::block_items)))?;
        self.close_brace(open);
        Ok(self.stmt(StmtKind::Block(items), open.start))
    }

    fn block_items(&mut self) -> List<StmtId> {
        let mut items = SmallVec::<[StmtId; 32]>::new();
        while self.word() == Word::LocalLabel {
            items.push(self.recovering(Self::local_labels));
        }
        let mut follows_statement = false;
        while !matches!(self.token.kind, CloseBrace | End) {
            let item = self.statement(Within::Block);
            let Stmt { kind, span } = self.tree[item];
            let is_declaration = matches!(kind, StmtKind::Declaration(_) | StmtKind::StaticAssert(_));
            if is_declaration && follows_statement {
                self.feature_of(Standard::C99, span, "a declaration after a statement");
                self.report(catalogue::declaration_after_statement(span));
            }
            follows_statement = !is_declaration;
            items.push(item);
        }
        self.tree.list(&items)
    }

    /// local-labels: `__label__` name (`,` name)* `;`
    fn local_labels(&mut self) -> Parsed<StmtId> {
        let keyword = self.advance().span();
        self.extension(keyword, "`__label__`");
        let labels = self.comma_separated(|parser| parser.name("a label"))?;
        self.semicolon("the labels");
        Ok(self.stmt(StmtKind::LocalLabels(labels), keyword.start))
    }

    #[inline(always)]
    fn recovering(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<StmtId>) -> StmtId {
        let first = self.position;
        rule(self).unwrap_or_else(|Failed| {
            self.skip_statement();
            self.tree.add(Stmt { kind: StmtKind::Error, span: self.span_since(first) })
        })
    }

    /// The statement that an `if`, a `switch` or a loop controls.
    fn body(&mut self) -> Parsed<StmtId> {
        if self.at(OpenBrace) {
            return self.block();
        }
        self.nested(|parser| Ok(parser.scoped(|parser| parser.statement(Within::Statement))))
    }

    /// statement: label* attributes? (declaration | unlabeled)
    fn statement(&mut self, within: Within) -> StmtId {
        cbcc_source::progress::reach(self.token.span().start);
        self.recovering(|parser| {
            if parser.at_label() || parser.at_attributes() {
                parser.prefixed_statement(within)
            } else if parser.starts_local_declaration() {
                parser.declaration_statement(within, Vec::new(), parser.token.location)
            } else {
                parser.unlabeled()
            }
        })
    }

    #[inline]
    fn at_label(&self) -> bool {
        let word = self.word();
        matches!(word, Word::Case | Word::Default) || (word.is_name() && self.peek(1).kind == Colon)
    }

    #[inline(never)]
    fn prefixed_statement(&mut self, within: Within) -> Parsed<StmtId> {
        let start = self.token.location;
        let mut labels = SmallVec::<[Label; 4]>::new();
        let (attributes, body_start) = loop {
            let (mut attributes, here) = (Vec::new(), self.token.location);
            self.attributes(&mut attributes)?;
            if !self.at_label() {
                break (attributes, here);
            }
            labels.push(self.label(attributes)?);
        };
        let body = if self.starts_local_declaration() {
            if let Some(label) = labels.last() {
                self.feature_of(Standard::C23, label.span, "a label before a declaration");
            }
            self.declaration_statement(within, attributes, body_start)?
        } else if !attributes.is_empty() {
            let (attributes, body) = (self.tree.list(&attributes), self.unlabeled()?);
            self.stmt(StmtKind::Attributed { attributes, body }, body_start)
        } else if let Some(label) = labels.last()
            && self.at(CloseBrace)
        {
            self.feature_of(Standard::C23, label.span, "a label at the end of a block");
            self.tree.add(Stmt { kind: StmtKind::Empty, span: Span::at(body_start) })
        } else {
            self.recovering(Self::unlabeled)
        };
        if labels.is_empty() {
            return Ok(body);
        }
        let labels = self.tree.list(&labels);
        Ok(self.stmt(StmtKind::Labeled { labels, body }, start))
    }

    /// label: name `:` gnu-attributes? | `case` conditional (`...` conditional)? `:` | `default` `:`
    fn label(&mut self, mut attributes: Vec<Attribute>) -> Parsed<Label> {
        let first = self.advance();
        let kind = match self.word_of(first) {
            Word::Default => LabelKind::Default,
            Word::Case => {
                let value = self.conditional()?;
                let last = if self.eat(Ellipsis) { Some(self.conditional()?) } else { None };
                if last.is_some() {
                    self.extension(self.span_from(first.location), "a case range");
                }
                LabelKind::Case { value, last }
            }
            _ => LabelKind::Named(cursor::name_of(first)),
        };
        let span = self.span_from(first.location);
        self.expect(Colon)?;
        if let LabelKind::Named(_) = kind {
            self.gnu_attributes(&mut attributes)?;
        }
        Ok(Label { kind, attributes: self.tree.list(&attributes), span })
    }

    fn declaration_statement(&mut self, within: Within, attributes: Vec<Attribute>, start: Location) -> Parsed<StmtId> {
        let kind = self.local_declaration(attributes, start)?;
        if within == Within::Statement {
            self.report(catalogue::declaration_as_body(self.span_from(start)));
            return Ok(self.stmt(StmtKind::Error, start));
        }
        Ok(self.stmt(kind, start))
    }

    /// unlabeled: block | if | switch | while | do | for | jump | asm | expression? `;`
    fn unlabeled(&mut self) -> Parsed<StmtId> {
        let start = self.token.location;
        let kind = match self.word() {
            Word::If => self.scoped(Self::if_statement)?,
            Word::Switch => {
                let (value, body) = self.scoped(Self::condition_and_body)?;
                StmtKind::Switch { value, body }
            }
            Word::While => {
                let (condition, body) = self.scoped(Self::condition_and_body)?;
                StmtKind::While { condition, body }
            }
            Word::Do => self.scoped(Self::do_statement)?,
            Word::For => self.scoped(Self::for_statement)?,
            word @ (Word::Break | Word::Continue | Word::Return | Word::Goto) => {
                self.advance();
                let kind = match word {
                    Word::Break => StmtKind::Break,
                    Word::Continue => StmtKind::Continue,
                    Word::Return => StmtKind::Return(self.optional_expression(Semicolon)?),
                    _ => self.goto_target()?,
                };
                self.semicolon("the statement");
                kind
            }
            Word::Asm => self.asm_statement()?,
            Word::Else => {
                self.fail(catalogue::else_without_if(self.token.span()));
                self.advance();
                StmtKind::Error
            }
            Word::LocalLabel => {
                self.report(catalogue::late_local_labels(self.token.span()));
                return self.local_labels();
            }
            _ if self.at_par_goto() => self.par_goto()?,
            _ if self.at(OpenBrace) => return self.block(),
            _ if self.eat(Semicolon) => StmtKind::Empty,
            _ => {
                let value = self.expression()?;
                if !self.at(Semicolon) {
                    self.refuse_misspelt_keyword(value)?;
                }
                self.semicolon("the expression");
                StmtKind::Expr(value)
            }
        };
        Ok(self.stmt(kind, start))
    }

    fn optional_expression(&mut self, end: TokenKind) -> Parsed<Option<ExprId>> {
        if self.at(end) { Ok(None) } else { self.expression().map(Some) }
    }

    /// condition: `(` expression `)`
    pub(super) fn condition(&mut self) -> Parsed<ExprId> {
        self.expect(OpenParen)?;
        let condition = self.expression_before(CloseParen, |parser| {
            let condition = parser.expression()?;
            if parser.at(CloseParen) { Ok(condition) } else { Err(parser.expected("`)`")) }
        });
        self.eat(CloseParen);
        Ok(condition)
    }

    /// (`if` | `switch` | `while`) condition body
    fn condition_and_body(&mut self) -> Parsed<(ExprId, StmtId)> {
        self.advance();
        Ok((self.condition()?, self.body()?))
    }

    /// if: `if` condition body (`else` `if` condition body)* (`else` body)?
    fn if_statement(&mut self) -> Parsed<StmtKind> {
        let mut arms = SmallVec::<[Arm; 4]>::new();
        let otherwise = loop {
            let (condition, body) = self.condition_and_body()?;
            arms.push(Arm { condition, body });
            if !self.eat_word(Word::Else) {
                break None;
            }
            if self.word() != Word::If {
                break Some(self.body()?);
            }
        };
        Ok(StmtKind::If { arms: self.tree.list(&arms), otherwise })
    }

    /// do: `do` body `while` condition `;`
    fn do_statement(&mut self) -> Parsed<StmtKind> {
        self.advance();
        let body = self.body()?;
        if !self.eat_word(Word::While) {
            return Err(self.expected("`while`"));
        }
        let condition = self.condition()?;
        self.semicolon("the `do` loop");
        Ok(StmtKind::DoWhile { body, condition })
    }

    /// for: `for` `(` (declaration | expression? `;`) expression? `;` expression? `)` body
    fn for_statement(&mut self) -> Parsed<StmtKind> {
        self.advance();
        self.expect(OpenParen)?;
        let first = self.position;
        let (init, condition, step) = self.for_clauses().unwrap_or_else(|Failed| {
            let mut clause = first;
            // Passes the two semicolons that belong here, and no more.
            for _ in 0..3 {
                self.skip_to(CloseParen, clause);
                if self.eat(CloseParen) || !self.eat(Semicolon) {
                    break;
                }
                clause = self.position;
            }
            (Some(self.tree.add(Stmt { kind: StmtKind::Error, span: self.span_since(first) })), None, None)
        });
        Ok(StmtKind::For { init, condition, step, body: self.body()? })
    }

    fn for_clauses(&mut self) -> Parsed<(Option<StmtId>, Option<ExprId>, Option<ExprId>)> {
        let start = self.token.location;
        let init = if self.starts_local_declaration() || self.at_attributes() {
            self.feature_of(Standard::C99, self.token.span(), "a declaration in a `for`");
            Some(self.for_declaration()?)
        } else {
            self.optional_expression(Semicolon)?.map(StmtKind::Expr)
        };
        self.expect(Semicolon)?;
        let init = init.map(|kind| self.stmt(kind, start));
        let condition = self.optional_expression(Semicolon)?;
        self.expect(Semicolon)?;
        let step = self.optional_expression(CloseParen)?;
        self.expect(CloseParen)?;
        Ok((init, condition, step))
    }

    /// What follows `goto`: label | `*` expression | call
    fn goto_target(&mut self) -> Parsed<StmtKind> {
        let next = self.peek(1).kind;
        // Only a `;` may follow a label; the other two mean that it is missing.
        if matches!(next, Semicolon | CloseBrace | TokenKind::Identifier) && self.word().is_name() {
            return self.name("a label").map(StmtKind::GotoLabel);
        }
        if self.eat(Star) {
            self.extension(self.previous().span(), "a computed `goto`");
            return self.expression().map(StmtKind::GotoComputed);
        }
        if self.at(Semicolon) {
            return Err(self.expected("a label or a call"));
        }
        let first = self.position;
        let written = self.assignment()?;
        let call = self.tree.without_parentheses(written);
        match self.tree[call].kind {
            ExprKind::Call { .. } if self.at(Comma) => self.environment_operand(first, written),
            ExprKind::Call { .. } => Ok(StmtKind::GotoCall(call)),
            ExprKind::Error => Ok(StmtKind::Error),
            _ => {
                self.report(catalogue::goto_needs_call(self.tree[written].span));
                Err(Failed)
            }
        }
    }

    /// Reports Micro-C's `goto k(v), env;`, where `call` began at token `first`.
    #[cold]
    fn environment_operand(&mut self, mut first: usize, mut call: ExprId) -> Parsed<StmtKind> {
        let mut close = self.position - 1;
        while let ExprKind::Paren(inner) = self.tree[call].kind {
            (call, first, close) = (inner, first + 1, close - 1);
        }
        let start = self.advance().location;
        let environment = self.position;
        self.expression()?;
        let separator = if self.tokens[close - 1].kind == OpenParen { "" } else { ", " };
        let (call, environment) = (self.spell_tokens(first..close), self.spell_tokens(environment..self.position));
        let fixed = format!("{call}{separator}{environment})");
        self.report(catalogue::goto_environment_operand(self.span_from(start), fixed));
        Ok(StmtKind::Error)
    }
}
