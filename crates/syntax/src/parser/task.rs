//! `par goto`, `__data` and `__out`. These words count only where C could not have a name.

use cbcc_preprocess::TokenKind::Star;

use super::*;

impl Parser<'_> {
    /// The qualifier that the name `ahead` tokens from here spells, unless a typedef has taken it.
    #[inline]
    fn access_word(&self, ahead: usize) -> Option<Qualifiers> {
        let token = self.peek(ahead);
        let &(_, qualifier) = self.access_words.iter().find(|&&(symbol, _)| symbol == Some(token.text))?;
        matches!(self.word_of(token), Word::Undeclared | Word::Value).then_some(qualifier)
    }

    /// Whether `__data` or `__out` begins a type there.
    #[inline]
    pub(super) fn starts_with_access(&self, ahead: usize) -> bool {
        self.access_word(ahead).is_some() && self.peek_word(ahead + 1).starts_specifiers()
    }

    /// `__data` or `__out` in a declaration, where what follows shows that it is not the declared name.
    #[inline]
    pub(super) fn access_qualifier(&self) -> Option<Qualifiers> {
        self.access_word(0).filter(|_| match self.peek_word(1) {
            Word::Attribute => false,
            next => next.starts_specifiers() || next.is_name() || self.peek(1).kind == Star,
        })
    }

    #[inline]
    pub(super) fn at_par_goto(&self) -> bool {
        self.peek_word(1) == Word::Goto && self.word().is_name() && self.names.bytes(self.token.text) == b"par"
    }

    /// par-goto: `par` `goto` call `;`
    pub(super) fn par_goto(&mut self) -> Parsed<StmtKind> {
        self.skip(2);
        let written = self.assignment()?;
        let call = self.tree.without_parentheses(written);
        let kind = match self.tree[call].kind {
            ExprKind::Call { .. } => StmtKind::ParGoto(call),
            ExprKind::Error => StmtKind::Error,
            _ => return Err(self.fail(catalogue::par_goto_needs_call(self.tree[written].span))),
        };
        self.semicolon("the statement");
        Ok(kind)
    }
}
