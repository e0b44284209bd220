//! `#pragma` and `_Pragma`: carries out the preprocessor's own, and passes the others on.

use cbcc_diagnostics::catalogue::preprocess as report;
use cbcc_source::Span;

use crate::preprocessor::{Goal, Note, Preprocessor, Reported};
use crate::{Token, TokenKind};

impl Preprocessor<'_> {
    /// pragma-operator: `_Pragma` `(` string `)`
    pub fn pragma_operator(&mut self, name: Token) -> Result<(), Reported> {
        let string = self.nested(|this| {
            let mut next = |kind: TokenKind, wanted: &str| {
                let token = this.read_expanded();
                this.expect(token, kind, wanted)
            };
            next(TokenKind::OpenParen, "`(` after `_Pragma`")?;
            let string = next(TokenKind::String, "a string")?;
            next(TokenKind::CloseParen, "`)`").map(|_| string)
        })?;
        let spelling = self.names.bytes(string.text);
        let mut inside =
            spelling[..spelling.len() - 1].iter().copied().skip_while(|&byte| byte != b'"').skip(1).peekable();
        let mut text = Vec::new();
        while let Some(byte) = inside.next() {
            text.push(inside.next_if(|next| byte == b'\\' && matches!(next, b'"' | b'\\')).unwrap_or(byte));
        }
        self.spend(text.len())?;
        let tokens = self.lex_text(text, name);
        self.pragma(tokens, name.span())
    }

    pub(super) fn pragma(&mut self, mut tokens: Vec<Token>, span: Span) -> Result<(), Reported> {
        let word = |index: usize| tokens.get(index).map_or(&[][..], |token| self.names.bytes(token.text));
        match (word(0), word(1)) {
            (b"once", _) => {
                self.mark_once();
                return Ok(());
            }
            (name @ (b"push_macro" | b"pop_macro"), _) => {
                let is_push = name == b"push_macro";
                let name = self.pragma_string(&tokens[1..], span)?;
                let name = self.names.intern(&name);
                if is_push {
                    self.macros.save(name)
                } else {
                    self.macros.restore(name)
                }
                return Ok(());
            }
            (b"GCC" | b"clang", b"system_header") => {
                if self.inclusions.last().is_some_and(|file| file.header.is_some()) {
                    self.mark_next_line(None, None, true);
                } else {
                    self.report(report::system_header_in_main_file(span));
                }
                return Ok(());
            }
            (b"GCC" | b"clang", b"poison") => {
                for &name in &tokens[2..] {
                    self.expect(name, TokenKind::Identifier, "a name to poison")?;
                    self.macros.poison(name);
                }
                return Ok(());
            }
            (b"GCC", name @ (b"warning" | b"error")) => {
                let diagnostic = if name == b"error" { report::pragma_error } else { report::pragma_warning };
                let message = self.pragma_string(&tokens[2..], span)?;
                self.report(diagnostic(span, String::from_utf8_lossy(&message).into_owned()));
                return Ok(());
            }
            (b"message", _) => {
                self.expand_operands(&mut tokens, 1)?;
                // The compilation of `-E`'s text shows the message.
                if let Goal::Tokens = self.goal {
                    let message = self.pragma_string(&tokens[1..], span)?;
                    self.report(report::pragma_message(span, String::from_utf8_lossy(&message)));
                    return Ok(());
                }
            }
            (b"pack" | b"redefine_extname" | b"unroll", _) => self.expand_operands(&mut tokens, 1)?,
            (b"GCC", b"unroll") => self.expand_operands(&mut tokens, 2)?,
            _ => {}
        }
        self.note(Note::Pragma { span: tokens.last().map_or(span, |last| span.to(last.span())), tokens });
        Ok(())
    }

    fn mark_once(&mut self) {
        let Some(file) = self.inclusions.last() else { return };
        // The main file is no header until something includes it.
        if let Some(header) = file.header.or_else(|| self.headers.load(&self.sources.file(file.file).path).ok()?) {
            self.headers.files[header].once = true;
        }
    }

    fn expand_operands(&mut self, tokens: &mut Vec<Token>, first: usize) -> Result<(), Reported> {
        let start = self.scratch.len();
        self.scratch.extend(tokens.drain(first..));
        let expanded = self.expand_tokens(start..self.scratch.len());
        let result = expanded.map(|expanded| tokens.extend(&self.scratch[expanded]));
        self.scratch.truncate(start);
        result
    }

    /// operand: string+ | `(` string+ `)`
    fn pragma_string(&mut self, tokens: &[Token], span: Span) -> Result<Vec<u8>, Reported> {
        let strings = match tokens {
            [open, inside @ .., close] if (open.kind, close.kind) == (TokenKind::OpenParen, TokenKind::CloseParen) => {
                inside
            }
            _ => tokens,
        };
        if strings.is_empty() || strings.iter().any(|token| token.kind != TokenKind::String) {
            return Err(self.report(report::pragma_needs_string(span)));
        }
        Ok(strings.iter().map(|&token| self.string_value(token)).collect::<Result<Vec<_>, _>>()?.concat())
    }
}
