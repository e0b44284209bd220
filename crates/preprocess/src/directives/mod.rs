//! Carries out the lines that begin with `#`.

mod conditional;
mod embed;
mod expression;
mod include;
mod line;
mod pragma;

use cbcc_diagnostics::catalogue::preprocess as report;
use cbcc_source::Standard;
use conditional::Condition;
pub use conditional::Conditional;
pub use include::{HeaderName, Inclusion};

use crate::preprocessor::{Note, Preprocessor, Reported};
use crate::token::spell;
use crate::{Mode, Token, TokenKind};

#[derive(Clone, Copy)]
enum Directive {
    Define,
    Undef,
    If(Condition),
    Elif(Condition),
    Else,
    Endif,
    Include,
    IncludeNext,
    Embed,
    Line,
    /// `# 12 "file"`, as `-E` writes.
    LineMarker,
    Error,
    Warning,
    Pragma,
    Ident,
    Empty,
}

impl Preprocessor<'_> {
    fn directive_named(&self, name: Token) -> Option<Directive> {
        let has_elifdef = self.options.dialect.gnu || self.options.dialect.since(Standard::C23);
        Some(match (name.kind, self.names.bytes(name.text)) {
            (TokenKind::End, _) => Directive::Empty,
            (TokenKind::Number, _) if self.options.mode != Mode::Assembler => Directive::LineMarker,
            (_, b"define") => Directive::Define,
            (_, b"undef") => Directive::Undef,
            (_, b"if") => Directive::If(Condition::Expression),
            (_, b"ifdef") => Directive::If(Condition::Defined),
            (_, b"ifndef") => Directive::If(Condition::Undefined),
            (_, b"elif") => Directive::Elif(Condition::Expression),
            (_, b"elifdef") if has_elifdef => Directive::Elif(Condition::Defined),
            (_, b"elifndef") if has_elifdef => Directive::Elif(Condition::Undefined),
            (_, b"else") => Directive::Else,
            (_, b"endif") => Directive::Endif,
            (_, b"include") => Directive::Include,
            (_, b"include_next") => Directive::IncludeNext,
            (_, b"embed") => Directive::Embed,
            (_, b"line") => Directive::Line,
            (_, b"error") => Directive::Error,
            (_, b"warning") => Directive::Warning,
            (_, b"pragma") => Directive::Pragma,
            (_, b"ident" | b"sccs") => Directive::Ident,
            _ => return None,
        })
    }

    /// Carries out the line that `hash` begins. Gives false if it is only text.
    #[inline(never)]
    pub fn directive(&mut self, hash: Token) -> bool {
        cbcc_source::progress::reach(hash.location);
        let mode = self.options.mode;
        if mode == Mode::Preprocessed && !self.lexer.is_first_column(hash.location) {
            return false;
        }
        self.lexer.in_directive = true;
        let name = self.lex();
        let directive = self.directive_named(name);
        if directive.is_none() && mode == Mode::Assembler {
            self.lexer.in_directive = false;
            self.lexer.rewind(hash.span().end);
            return false;
        }
        // The directive may lie among the arguments of a call.
        let outer = (self.site, self.allowance);
        self.begin_use(hash.span().to(name.span()));
        let result = match directive {
            Some(Directive::Define | Directive::Undef) if mode == Mode::Preprocessed => {
                self.skip_rest_of_line();
                Ok(())
            }
            Some(directive) => self.carry_out(directive, hash, name),
            None => Err(self.report(report::unknown_directive(name.span(), self.text_of(name)))),
        };
        if result.is_err() {
            self.skip_rest_of_line();
        }
        (self.site, self.allowance) = outer;
        self.lexer.in_directive = false;
        true
    }

    /// Unless it fails, it reads to the end of the line.
    fn carry_out(&mut self, directive: Directive, hash: Token, name: Token) -> Result<(), Reported> {
        match directive {
            Directive::Define => self.define(),
            Directive::Undef => self.undefine(),
            Directive::If(condition) => {
                self.open_conditional(condition, hash, name);
                Ok(())
            }
            Directive::Elif(_) | Directive::Else => self.end_taken_group(directive, name),
            Directive::Endif => self.close_conditional(name),
            Directive::Include => self.include(false),
            Directive::IncludeNext => self.include(true),
            Directive::Embed => self.embed(hash),
            Directive::Line => self.line(),
            Directive::LineMarker => self.line_marker(name),
            Directive::Error => {
                let message = self.message();
                Err(self.report(report::error_directive(self.site, message)))
            }
            Directive::Warning => {
                let message = self.message();
                self.report(report::warning_directive(self.site, message));
                Ok(())
            }
            Directive::Pragma => {
                let tokens = self.rest_of_line();
                self.pragma(tokens, self.site)
            }
            Directive::Ident => {
                let string = self.read_expanded();
                self.expect(string, TokenKind::String, "a string")?;
                self.note(Note::Directive {
                    at: hash.location,
                    text: [b"#ident ", string.spelling(self.names)].concat(),
                });
                self.expect_end_of_line();
                Ok(())
            }
            Directive::Empty => Ok(()),
        }
    }

    fn rest_of_line(&mut self) -> Vec<Token> {
        std::iter::from_fn(|| Some(self.read()).filter(|token| token.kind != TokenKind::End)).collect()
    }

    fn message(&mut self) -> String {
        let (tokens, mut text) = (self.rest_of_line(), Vec::new());
        spell(&tokens, self.names, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    fn skip_rest_of_line(&mut self) {
        while self.read().kind != TokenKind::End {}
    }

    pub fn expect_end_of_line(&mut self) {
        let token = self.read();
        if token.kind != TokenKind::End {
            self.report(report::extra_tokens(token.span()));
            self.skip_rest_of_line();
        }
    }
}
