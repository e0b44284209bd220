//! `#if` and its kin, which also find a header's include guard.

use cbcc_diagnostics::catalogue::preprocess as report;
use cbcc_source::{Span, Symbol};

use super::Directive;
use crate::preprocessor::{Preprocessor, Reported};
use crate::{Token, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Condition {
    Expression,
    Defined,
    Undefined,
}

/// An `#if` whose `#endif` is still to come.
pub struct Conditional {
    pub(super) span: Span,
    has_else: bool,
    /// It begins its file, has one group, and tests only that this macro is undefined.
    guard: Option<Symbol>,
}

impl Preprocessor<'_> {
    pub(super) fn open_conditional(&mut self, condition: Condition, hash: Token, name: Token) {
        let begins_file = self.inclusions.last().is_some_and(|file| file.first_token == hash.location);
        let guard = if begins_file { self.guard_name(condition) } else { None };
        self.conditionals.push(Conditional { span: hash.span().to(name.span()), has_else: false, guard });
        if !self.holds(condition) {
            self.skip_groups(false);
        }
    }

    /// The name in `#ifndef NAME`, `#if !defined NAME` or `#if !defined(NAME)`.
    fn guard_name(&mut self, condition: Condition) -> Option<Symbol> {
        use TokenKind::{Bang, CloseParen, Identifier, OpenParen};
        let start = self.lexer.location();
        let tokens = self.rest_of_line();
        if !self.lexer.failed {
            self.lexer.rewind(start);
        }
        let kinds: Vec<_> = tokens.iter().map(|token| token.kind).collect();
        let name = match (condition, kinds.as_slice()) {
            (Condition::Undefined, [Identifier]) => return Some(tokens[0].text),
            (Condition::Expression, [Bang, Identifier, Identifier]) => tokens[2],
            (Condition::Expression, [Bang, Identifier, OpenParen, Identifier, CloseParen]) => tokens[3],
            _ => return None,
        };
        (tokens[1].text == self.macros.defined).then_some(name.text)
    }

    /// Reads the rest of the line. A faulty condition does not hold.
    fn holds(&mut self, condition: Condition) -> bool {
        let result = match condition {
            Condition::Expression => self.condition(),
            _ => self.macro_name().map(|name| {
                self.expect_end_of_line();
                self.macros.is_defined(name.text) == (condition == Condition::Defined)
            }),
        };
        result.unwrap_or_else(|Reported| {
            self.skip_rest_of_line();
            false
        })
    }

    fn innermost_conditional(&mut self, name: Token) -> Result<&mut Conditional, Reported> {
        let outside = self.inclusions.last().map_or(0, |file| file.conditionals_outside);
        match self.conditionals.len() {
            count if count > outside => Ok(&mut self.conditionals[count - 1]),
            _ => Err(self.report(report::unmatched_directive(name.span(), self.text_of(name)))),
        }
    }

    /// Notes an `#elif` or `#else`.
    fn begin_group(&mut self, directive: Directive, name: Token) -> Result<(), Reported> {
        let is_else = matches!(directive, Directive::Else);
        let conditional = self.innermost_conditional(name)?;
        let (had_else, opening) = (conditional.has_else, conditional.span);
        (conditional.has_else, conditional.guard) = (had_else || is_else, None);
        if had_else {
            let error = report::directive_after_else(name.span(), self.text_of(name));
            self.report(error.label(opening, "the conditional begins here"));
        } else if is_else {
            self.expect_end_of_line();
        }
        Ok(())
    }

    pub(super) fn end_taken_group(&mut self, directive: Directive, name: Token) -> Result<(), Reported> {
        self.begin_group(directive, name)?;
        self.skip_groups(true);
        Ok(())
    }

    pub(super) fn close_conditional(&mut self, name: Token) -> Result<(), Reported> {
        let guard = self.innermost_conditional(name)?.guard;
        self.conditionals.pop();
        self.expect_end_of_line();
        if guard.is_some()
            && self.lexer.has_no_more_tokens()
            && let Some(header) = self.inclusions.last().and_then(|file| file.header)
        {
            self.headers.files[header].guard = guard;
        }
        Ok(())
    }

    /// Skips to the group that is taken, unless one `was_taken` already, or past the `#endif`.
    fn skip_groups(&mut self, was_taken: bool) {
        let mut depth = 0usize;
        while self.lexer.skip_to_directive() {
            let name = self.lex();
            match self.directive_named(name) {
                Some(Directive::If(_)) => depth += 1,
                Some(Directive::Endif) if depth > 0 => depth -= 1,
                Some(Directive::Endif) => {
                    let _ = self.close_conditional(name);
                    return;
                }
                Some(directive @ (Directive::Elif(_) | Directive::Else)) if depth == 0 => {
                    self.begin_use(name.span());
                    let _ = self.begin_group(directive, name);
                    match directive {
                        _ if was_taken => {}
                        Directive::Elif(condition) if !self.holds(condition) => {}
                        _ => return,
                    }
                }
                _ => {}
            }
        }
    }
}
