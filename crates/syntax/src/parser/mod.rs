//! A recursive-descent parser that never backtracks.
//!
//! Invariant: a rule that gives `Err` has reported why, and the failure never leaves the innermost braces.

mod asm;
mod attributes;
mod cursor;
mod declaration;
mod declarator;
mod expression;
mod initializer;
mod pragma;
mod primary;
mod recovery;
mod specifiers;
mod statement;
mod tags;
mod task;
mod words;

use cbcc_diagnostics::Diagnostics;
use cbcc_diagnostics::catalogue::syntax as catalogue;
use cbcc_preprocess::{Preprocessed, Token, TokenKind};
use cbcc_source::{Dialect, Names, Span, Standard};

use crate::tree::*;
use recovery::{Failed, Parsed};
use words::Word;

/// Parses one translation unit. Input at [`NESTING_LIMIT`] needs some tens of megabytes of stack.
pub fn parse(input: &Preprocessed, names: &mut Names, dialect: Dialect, diagnostics: &mut Diagnostics) -> Tree {
    let mut tree = Tree::default();
    // Growing the two largest arrays would copy them; pages that stay unused cost nothing.
    tree.nodes.exprs.reserve(input.tokens.len() * 5 / 8);
    tree.nodes.stmts.reserve(input.tokens.len() / 8);
    let mut parser = Parser {
        tokens: &input.tokens,
        position: 0,
        token: input.tokens[0],
        words: words::Words::new(names, dialect),
        access_words: [(names.find(b"__data"), Qualifiers::DATA), (names.find(b"__out"), Qualifiers::OUT)],
        pragmas: pragma::Pragmas::new(&input.pragmas),
        recovery: recovery::Recovery::default(),
        depth: 0,
        in_extension: false,
        names,
        dialect,
        diagnostics,
        tree,
    };
    parser.translation_unit();
    parser.tree
}

struct Parser<'a> {
    tokens: &'a [Token],
    position: usize,
    /// A copy of `tokens[position]`.
    token: Token,
    words: words::Words,
    access_words: [(Option<cbcc_source::Symbol>, Qualifiers); 2],
    pragmas: pragma::Pragmas<'a>,
    recovery: recovery::Recovery,
    depth: u32,
    /// Under `__extension__`.
    in_extension: bool,
    names: &'a mut Names,
    dialect: Dialect,
    diagnostics: &'a mut Diagnostics,
    tree: Tree,
}

impl Parser<'_> {
    /// translation-unit: external-declaration*
    fn translation_unit(&mut self) {
        if self.at(TokenKind::End) {
            self.extension(self.token.span(), "an empty translation unit");
        }
        loop {
            self.add_pragma_items();
            if self.at(TokenKind::End) {
                break;
            }
            cbcc_source::progress::reach(self.token.span().start);
            match self.external_declaration() {
                Ok(item) => self.tree.items.extend(item),
                Err(Failed) => self.skip_statement(),
            }
            self.report_nested_functions();
            self.words.forget_prototypes();
        }
    }

    /// Runs a rule one level deeper.
    #[inline(always)]
    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= NESTING_LIMIT {
            return Err(self.give_up_on_nesting());
        }
        self.depth += 1;
        let parsed = rule(self);
        self.depth -= 1;
        parsed
    }

    /// Runs a rule in a scope of its own.
    #[inline(always)]
    fn scoped<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.words.enter();
        let parsed = rule(self);
        self.words.leave(scope);
        parsed
    }

    /// Runs a rule after any `__extension__` that stands here.
    #[inline(always)]
    fn with_extensions<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.in_extension;
        while self.eat_word(Word::Extension) {
            self.in_extension = true;
        }
        let parsed = rule(self);
        self.in_extension = outer;
        parsed
    }

    /// Notes something that no standard has.
    fn extension(&mut self, span: Span, what: &str) {
        if !self.in_extension {
            self.report(catalogue::extension(span, what));
        }
    }

    /// Notes something that came with `standard`.
    #[inline]
    fn feature_of(&mut self, standard: Standard, span: Span, what: &str) {
        if !self.dialect.since(standard) && !self.in_extension {
            self.report(catalogue::newer_feature(span, what, format_args!("{standard:?}")));
        }
    }
}
