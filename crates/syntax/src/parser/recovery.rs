//! Reports syntax errors, and finds a place to go on from.
//!
//! Invariant: one mistake gives one message, so an error that closely follows another is dropped.

use cbcc_diagnostics::Diagnostic;
use cbcc_source::Symbol;
use rustc_hash::{FxHashMap, FxHashSet};

use super::*;

/// A rule did not match, and that has been reported.
pub(super) struct Failed;

pub(super) type Parsed<T> = Result<T, Failed>;

/// How many tokens must match after an error before the parser trusts itself again.
const TOKENS_TO_RECOVER: usize = 2;

#[derive(Default)]
pub(super) struct Recovery {
    /// Errors before this token are taken for consequences of the last one.
    quiet_until: usize,
    has_given_up: bool,
    /// Held back to the end of the external declaration, since a missing `}` is the likelier mistake.
    pub nested_functions: Vec<Name>,
    unknown_types: FxHashSet<Symbol>,
    /// The keyword that each defined tag needs.
    pub tags: FxHashMap<Symbol, &'static str>,
}

impl Parser<'_> {
    /// Reports something that leaves the parser sure of its place.
    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        if !self.recovery.has_given_up {
            self.diagnostics.report(diagnostic);
        }
    }

    /// Reports that the current token does not fit.
    #[cold]
    pub(super) fn fail(&mut self, diagnostic: Diagnostic) -> Failed {
        if self.position >= self.recovery.quiet_until {
            let diagnostic = if self.at(TokenKind::Stray) { self.stray() } else { diagnostic };
            self.report(diagnostic);
        }
        self.recovery.quiet_until = self.position + TOKENS_TO_RECOVER;
        Failed
    }

    fn stray(&self) -> Diagnostic {
        let (span, bytes) = (self.token.span(), self.names.bytes(self.token.text));
        if let Some(&quote) = bytes.iter().find(|byte| matches!(byte, b'"' | b'\'')) {
            return catalogue::unterminated_literal(span, char::from(quote));
        }
        match str::from_utf8(bytes).ok().and_then(|text| text.chars().next()) {
            Some(character) if character.is_ascii_graphic() => catalogue::stray(span, self.spelling(self.token)),
            Some(character) if !character.is_ascii() => catalogue::stray(span, character.escape_debug())
                .help(format_args!("U+{:04X} may stand only in comments and literals", u32::from(character))),
            _ => catalogue::stray(span, bytes.escape_ascii()),
        }
    }

    #[cold]
    pub(super) fn expected(&mut self, wanted: &str) -> Failed {
        let (span, found) = match (self.token.kind, self.word()) {
            (TokenKind::End, _) => (Span::at(self.previous().span().end), "the end of the file".to_owned()),
            (TokenKind::String, _) => (self.token.span(), "a string".to_owned()),
            (_, word) if word.is_type_name() => {
                (self.token.span(), format!("the type `{}`", self.spelling(self.token)))
            }
            _ => (self.token.span(), format!("`{}`", self.spelling(self.token))),
        };
        self.fail(catalogue::expected(span, wanted, found))
    }

    #[cold]
    pub(super) fn expected_punctuator(&mut self, punctuator: TokenKind) -> Failed {
        self.expected(&format!("`{}`", punctuator.punctuator().unwrap_or_default()))
    }

    /// Consumes the `;` that ends a statement or declaration, or else finds where the next one starts.
    #[inline]
    pub(super) fn semicolon(&mut self, after: &str) {
        if !self.eat(TokenKind::Semicolon) {
            self.missing_semicolon(after);
        }
    }

    #[cold]
    fn missing_semicolon(&mut self, after: &str) {
        self.fail(catalogue::missing_semicolon(Span::at(self.previous().span().end), after));
        if !self.at(TokenKind::Identifier) {
            self.skip_statement();
        }
    }

    /// Reports `retrun 0;` and `whlie (x) {`, where `value` has been read as a statement that lacks its `;`.
    #[cold]
    pub(super) fn refuse_misspelt_keyword(&mut self, value: ExprId) -> Parsed<()> {
        let word = match self.tree[value].kind {
            ExprKind::Call { callee, .. } if self.at(TokenKind::OpenBrace) => self.tree[callee],
            _ => self.tree[value],
        };
        let ExprKind::Name(name) = word.kind else { return Ok(()) };
        let name = self.names.text(name).into_owned();
        keyword_like(&name)
            .map_or(Ok(()), |keyword| Err(self.fail(catalogue::misspelt_keyword(word.span, name, keyword))))
    }

    /// Consumes the `}` that matches the `{` at `open`. Short of it, the cursor is at the end or has failed.
    #[inline]
    pub(super) fn close_brace(&mut self, open: Span) {
        if !self.eat(TokenKind::CloseBrace) {
            self.missing_brace(open);
        }
    }

    #[cold]
    fn missing_brace(&mut self, open: Span) {
        if !self.at(TokenKind::End) {
            self.expected("`}`");
            return;
        }
        let mut diagnostic = catalogue::unclosed_brace(open);
        if let Some(first) = std::mem::take(&mut self.recovery.nested_functions).first() {
            diagnostic = diagnostic.label(first.span, "a `}` may be missing before this function");
        }
        self.fail(diagnostic);
    }

    pub(super) fn report_nested_functions(&mut self) {
        for name in std::mem::take(&mut self.recovery.nested_functions) {
            self.report(catalogue::nested_function(name.span, self.names.text(name.symbol)));
        }
    }

    /// Ends the parse.
    #[cold]
    pub(super) fn give_up_on_nesting(&mut self) -> Failed {
        self.report(catalogue::nesting_limit(self.token.span(), NESTING_LIMIT));
        self.recovery.has_given_up = true;
        self.skip(self.tokens.len());
        Failed
    }

    /// Consumes a name that stands where only a type can, and reports its first use.
    #[cold]
    pub(super) fn unknown_type(&mut self) {
        let (position, token) = (self.position, self.advance());
        if position < self.recovery.quiet_until {
            self.recovery.quiet_until = self.position + TOKENS_TO_RECOVER;
        } else if self.recovery.unknown_types.insert(token.text) {
            let name = self.spelling(token);
            let diagnostic = catalogue::unknown_type(token.span(), &name);
            self.report(match (self.recovery.tags.get(&token.text), header_of_type(&name)) {
                (Some(keyword), _) => diagnostic.help(format_args!("write `{keyword} {name}`")),
                (None, Some(header)) => diagnostic.help(format_args!("include `<{header}>`")),
                (None, None) => match keyword_like(&name) {
                    Some(keyword) => diagnostic.help(format_args!("did you mean `{keyword}`?")),
                    None => diagnostic,
                },
            });
        }
    }

    fn skip_braces(&mut self) {
        self.skip(self.past_group(0, TokenKind::OpenBrace, TokenKind::CloseBrace));
    }

    /// Skips past the end of this statement or declaration, but not out of the braces around it.
    #[cold]
    pub(super) fn skip_statement(&mut self) {
        use TokenKind::*;
        loop {
            match self.token.kind {
                End | CloseBrace => break,
                Semicolon => {
                    self.advance();
                    break;
                }
                OpenBrace => {
                    self.skip_braces();
                    let goes_on = matches!(self.token.kind, Semicolon | Comma | CloseParen | Dot);
                    if !goes_on && self.word() != Word::Else {
                        break;
                    }
                }
                Identifier => {
                    self.tree.skipped_names.insert(self.token.text);
                    self.skip(1);
                }
                _ => self.skip(1),
            }
        }
        self.recovery.quiet_until = self.position + usize::from(self.at(End));
    }

    /// After a rule that began at token `first` has failed, skips to `stop` outside the brackets that it opened.
    /// It never passes a `;`, or the `}` around it.
    #[cold]
    pub(super) fn skip_to(&mut self, stop: TokenKind, first: usize) {
        use TokenKind::*;
        let after = |depth: usize, kind| match kind {
            OpenParen | OpenBracket => depth + 1,
            CloseParen | CloseBracket => depth.saturating_sub(1),
            _ => depth,
        };
        // At the end of the file every open rule fails, and none should read its tokens again.
        let read = if self.at(End) { &[] } else { &self.tokens[first..self.position] };
        let mut depth = read.iter().fold(0, |depth, token| after(depth, token.kind));
        loop {
            match self.token.kind {
                End | Semicolon | CloseBrace => break,
                kind if kind == stop && depth == 0 => break,
                // This is the body of the statement whose condition is not closed.
                OpenBrace if stop == CloseParen => break,
                OpenBrace => self.skip_braces(),
                _ => depth = after(depth, self.advance().kind),
            }
        }
        self.recovery.quiet_until = self.position + 1;
    }

    /// Runs a rule for an expression. If it fails, skips to `stop` and gives an error node.
    #[inline]
    pub(super) fn expression_before(
        &mut self,
        stop: TokenKind,
        rule: impl FnOnce(&mut Self) -> Parsed<ExprId>,
    ) -> ExprId {
        let first = self.position;
        rule(self).unwrap_or_else(|Failed| {
            self.skip_to(stop, first);
            self.tree.add(Expr { kind: ExprKind::Error, span: self.span_since(first) })
        })
    }
}

/// The keyword that `name` is one slip away from.
fn keyword_like(name: &str) -> Option<&'static str> {
    const KEYWORDS: &str = "return while switch else goto case __code void char short int long float double signed \
        unsigned struct union enum const static extern typedef volatile inline";
    KEYWORDS.split(' ').find(|keyword| {
        name.len().abs_diff(keyword.len()) <= 1 && name.len() > 2 && strsim::osa_distance(name, keyword) == 1
    })
}

fn header_of_type(name: &str) -> Option<&'static str> {
    match name {
        "bool" => Some("stdbool.h"),
        "size_t" | "ptrdiff_t" | "wchar_t" | "max_align_t" => Some("stddef.h"),
        "FILE" => Some("stdio.h"),
        "va_list" => Some("stdarg.h"),
        "jmp_buf" => Some("setjmp.h"),
        "ssize_t" | "off_t" | "pid_t" => Some("sys/types.h"),
        _ => {
            let width = name.strip_prefix('u').unwrap_or(name).strip_prefix("int")?.strip_suffix("_t")?;
            matches!(width, "8" | "16" | "32" | "64" | "ptr" | "max").then_some("stdint.h")
        }
    }
}
