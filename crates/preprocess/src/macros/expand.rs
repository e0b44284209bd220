//! Recognises a call of a macro, gathers its arguments, and queues its replacement to be read again.
//!
//! Invariant: a macro is disabled from when its replacement is queued until the token after it is asked for.

use std::ops::Range;

use cbcc_diagnostics::catalogue::preprocess as report;
use cbcc_source::{Location, Span};

use super::substitute::{Call, Placement};
use super::table::{Kind, MacroId, Role};
use crate::preprocessor::{Preprocessor, Reported};
use crate::token::flag;
use crate::{Token, TokenKind, limits};

/// Ranges of [`Preprocessor::scratch`].
#[derive(Clone)]
pub struct Argument {
    pub written: Range<usize>,
    /// Made only if the body needs it.
    pub expanded: Option<Range<usize>>,
}

impl Preprocessor<'_> {
    /// Queues the replacement of the identifier `name`, or gives the token that stands in its place.
    pub fn expand(&mut self, name: Token) -> Option<Token> {
        let Some(id) = self.macros.find(name.text).filter(|_| !name.has(flag::PAINTED)) else { return Some(name) };
        if self.macros[id].is_expanding {
            return Some(Token { flags: name.flags | flag::PAINTED, ..name });
        }
        if self.pending.is_empty() && self.depth == 0 {
            self.begin_use(name.span());
        }
        let kind = self.macros[id].kind;
        match kind {
            Kind::Builtin(builtin) => return self.builtin(builtin, name),
            // A macro that was defined before the pragma may still use the name.
            Kind::Poisoned if name.location.is_expanded() => return Some(name),
            Kind::Poisoned => return self.refuse_poisoned(name).ok().map(|()| name),
            Kind::Function { .. } if !self.take_open_paren() => return Some(name),
            Kind::Function { .. } | Kind::Object => {}
        }
        let (first_token, first_argument) = (self.scratch.len(), self.arguments.len());
        // A call that fails has been reported, and leaves nothing.
        let _ = self.replace(id, name);
        self.scratch.truncate(first_token);
        self.arguments.truncate(first_argument);
        None
    }

    pub fn begin_use(&mut self, site: Span) {
        self.site = site;
        self.allowance = limits::ALL_EXPANSIONS.min(self.made + limits::EXPANSION);
    }

    pub fn take_open_paren(&mut self) -> bool {
        match self.peek_pending() {
            Some(_) => self.pending.pop_if(|token| token.kind == TokenKind::OpenParen).is_some(),
            None => self.lexer.take_open_paren(),
        }
    }

    fn replace(&mut self, id: MacroId, name: Token) -> Result<(), Reported> {
        let definition = self.macros[id].clone();
        let first_argument = self.arguments.len();
        let (span, omits_variadic) = match definition.kind {
            Kind::Function { is_variadic } => self.gather_arguments(id, name, is_variadic)?,
            _ => (name.span(), false),
        };
        self.spend(definition.weight)?;
        let (body, length) = (definition.span.start, definition.span.end.0 - definition.span.start.0);
        let start = (!definition.body.is_empty()).then(|| self.sources.add_expansion(name.text, body, length, span));
        let placement = match start.flatten() {
            Some(start) => Placement::Shifted(start.0.wrapping_sub(body.0)),
            None => Placement::At(name.location),
        };
        let mut spacing = name.flags & flag::SPACING;
        if definition.is_plain {
            let is_empty = definition.body.is_empty();
            self.pending.push(self.macros.open(id, if is_empty { spacing } else { 0 }));
            self.pending
                .extend(self.macros.pieces[definition.body].iter().rev().map(|piece| placement.of(piece.token)));
            if let Some(first) = self.pending.last_mut() {
                first.flags |= spacing;
            }
            return Ok(());
        }
        self.expand_arguments(definition.body.clone(), first_argument)?;
        let result = self.scratch.len();
        let is_variadic = definition.kind == Kind::Function { is_variadic: true };
        let call = Call { first_argument, placement, is_variadic, omits_variadic };
        spacing = self.substitute(definition.body, &call, spacing)?;
        self.pending.push(self.macros.open(id, spacing));
        self.pending.extend(self.scratch[result..].iter().rev());
        Ok(())
    }

    /// Reads up to the closing parenthesis. Gives the whole call, and whether it has no variadic argument at all.
    fn gather_arguments(&mut self, id: MacroId, name: Token, is_variadic: bool) -> Result<(Span, bool), Reported> {
        let (wanted, first) = (self.macros[id].parameters.len(), self.arguments.len());
        let (mut start, mut open_parens) = (self.scratch.len(), 0u32);
        let close = loop {
            let mut token = self.read();
            match token.kind {
                TokenKind::End => return Err(self.report(report::unclosed_macro_call(name.span(), self.text_of(name)))),
                TokenKind::OpenParen => open_parens += 1,
                TokenKind::CloseParen if open_parens == 0 => break token,
                TokenKind::CloseParen => open_parens -= 1,
                TokenKind::Comma
                    if open_parens == 0 && !(is_variadic && self.arguments.len() - first + 1 == wanted) =>
                {
                    self.arguments.push(Argument { written: start..self.scratch.len(), expanded: None });
                    start = self.scratch.len();
                    continue;
                }
                TokenKind::Bytes => {
                    self.unpack(token)?;
                    continue;
                }
                // The expansion that this came from may be over by the time that the argument is expanded.
                TokenKind::Identifier
                    if self.macros.find(token.text).is_some_and(|id| self.macros[id].is_expanding) =>
                {
                    token.flags |= flag::PAINTED;
                }
                _ => {}
            }
            token.flags &= !(flag::NEW_LINE | flag::FIRST);
            self.scratch.push(token);
        };
        let end = self.scratch.len();
        self.arguments.push(Argument { written: start..end, expanded: None });
        let (span, given) = (name.span().to(close.span()), self.arguments.len() - first);
        let is_blank = given == 1 && start == end;
        if is_variadic && given + 1 == wanted {
            self.arguments.push(Argument { written: end..end, expanded: None });
            Ok((span, true))
        } else if given == wanted || wanted == 0 && is_blank {
            Ok((span, is_blank && self.options.dialect.gnu))
        } else {
            let least = wanted - usize::from(is_variadic);
            let plural = if least == 1 { "" } else { "s" };
            let wanted = format!("{}{least} argument{plural}", if is_variadic { "at least " } else { "" });
            let error = report::macro_argument_count(span, self.text_of(name), wanted, given);
            Err(self.report(error.label(self.macros[id].name.span(), "defined here")))
        }
    }

    /// Expands the arguments that the pieces in `body` need in that form.
    fn expand_arguments(&mut self, mut body: Range<usize>, first_argument: usize) -> Result<(), Reported> {
        while let Some(index) = body.next() {
            let role = self.macros.pieces[index].role;
            match role {
                Role::Expanded(parameter) => _ = self.expand_argument(first_argument + parameter as usize)?,
                Role::Optional { length, .. } if self.expand_argument(self.arguments.len() - 1)?.is_empty() => {
                    body.start += length as usize;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn expand_argument(&mut self, index: usize) -> Result<Range<usize>, Reported> {
        let Argument { written, expanded } = self.arguments[index].clone();
        let expanded = match expanded {
            Some(expanded) => expanded,
            None => self.expand_tokens(written)?,
        };
        self.arguments[index].expanded = Some(expanded.clone());
        Ok(expanded)
    }

    /// Expands a range of [`Self::scratch`] as if nothing followed it.
    pub fn expand_tokens(&mut self, written: Range<usize>) -> Result<Range<usize>, Reported> {
        let is_macro = |token: &Token| token.kind == TokenKind::Identifier && self.macros.find(token.text).is_some();
        if !self.scratch[written.clone()].iter().any(is_macro) {
            return Ok(written);
        }
        self.spend(written.len())?;
        self.nested(|this| {
            let start = this.scratch.len();
            this.pending.push(Token::end(Location::NOWHERE));
            this.pending.extend(this.scratch[written].iter().rev());
            loop {
                match this.read_expanded() {
                    end if end.kind == TokenKind::End => break,
                    token => this.scratch.push(token),
                }
            }
            this.pending.pop();
            if this.stopped { Err(Reported) } else { Ok(start..this.scratch.len()) }
        })
    }
}
