//! `#define` and `#undef`.

use cbcc_diagnostics::catalogue::preprocess as report;
use cbcc_source::Span;

use super::table::{Kind, Macro, Piece, Role};
use crate::preprocessor::{Goal, Note, Preprocessor, Reported};
use crate::token::flag;
use crate::{MacroDump, Mode, Token, TokenKind};

impl Preprocessor<'_> {
    fn keeps_definitions(&self) -> bool {
        matches!(self.goal, Goal::Text(format) if format.macros == MacroDump::InPlace)
    }

    /// The name after a directive such as `#define` or `#ifdef`.
    pub fn macro_name(&mut self) -> Result<Token, Reported> {
        let name = self.lex();
        self.expect(name, TokenKind::Identifier, "a macro name")?;
        self.refuse_poisoned(name)?;
        Ok(name)
    }

    pub(super) fn refuse_poisoned(&mut self, name: Token) -> Result<(), Reported> {
        match self.macros.find(name.text).map(|id| &self.macros[id]) {
            Some(poison) if poison.kind == Kind::Poisoned => {
                let error =
                    report::poisoned(name.span(), self.text_of(name)).label(poison.name.span(), "poisoned here");
                Err(self.report(error))
            }
            _ => Ok(()),
        }
    }

    fn changeable_name(&mut self) -> Result<Token, Reported> {
        let name = self.macro_name()?;
        if name.text == self.macros.defined {
            return Err(self.report(report::defined_as_macro(name.span())));
        }
        if self.macros.find(name.text).is_some_and(|id| matches!(self.macros[id].kind, Kind::Builtin(_))) {
            self.report(report::builtin_macro_changed(name.span(), self.text_of(name)));
        }
        Ok(name)
    }

    pub fn undefine(&mut self) -> Result<(), Reported> {
        let name = self.changeable_name()?;
        self.macros.bind(name.text, None);
        if self.keeps_definitions() {
            self.note(Note::Directive { at: name.location, text: [b"#undef ", self.names.bytes(name.text)].concat() });
        }
        self.expect_end_of_line();
        Ok(())
    }

    /// define: name body | name `(` parameters `)` body
    pub fn define(&mut self) -> Result<(), Reported> {
        let name = self.changeable_name()?;
        let (first_parameter, first_piece) = (self.macros.parameters.len(), self.macros.pieces.len());
        let (mut kind, mut token) = (Kind::Object, self.lex());
        if token.kind == TokenKind::OpenParen && !token.has(flag::SPACE) {
            kind = Kind::Function { is_variadic: self.parameters()? };
            token = self.lex();
        }
        token.flags &= !flag::SPACE;
        let span = Span { start: token.location, end: self.body(token, kind, false)?.location };
        let (parameters, body) = (first_parameter..self.macros.parameters.len(), first_piece..self.macros.pieces.len());
        let is_plain =
            self.macros.pieces[first_piece..].iter().all(|piece| piece.role == Role::Itself && !piece.pastes);
        let weight =
            self.macros.pieces[first_piece..].iter().fold(1, |sum, piece| sum + piece.token.weight(self.names));
        let previous = self.macros.find(name.text);
        let id =
            self.macros.define(Macro { name, kind, parameters, body, span, is_plain, is_expanding: false, weight });
        if let Some(previous) = previous
            && !matches!(self.macros[previous].kind, Kind::Builtin(_))
            && !self.macros.are_alike(previous, id)
        {
            let before = self.macros[previous].name.span();
            self.report(report::macro_redefined(name.span(), self.text_of(name)).label(before, "defined here before"));
        }
        if self.keeps_definitions() {
            self.note(Note::Directive { at: name.location, text: self.macros.spell(id, self.names) });
        }
        Ok(())
    }

    /// parameters: (name `,`)* (name | `...` | name `...`) | nothing
    ///
    /// Gives whether they end in `...`.
    fn parameters(&mut self) -> Result<bool, Reported> {
        // Clearing costs as much as the longest list so far.
        self.macros.parameter_indices.clear();
        self.macros.parameter_indices.shrink_to(64);
        loop {
            let (token, index) = (self.lex(), self.macros.parameter_indices.len() as u32);
            let (name, next) = match token.kind {
                TokenKind::CloseParen if index == 0 => return Ok(false),
                TokenKind::Ellipsis => (self.macros.va_args, token),
                TokenKind::Identifier if token.text != self.macros.va_args => (token.text, self.lex()),
                _ => return Err(self.unexpected(token, "a parameter name")),
            };
            if self.macros.parameter_indices.insert(name, index).is_some() {
                return Err(self.report(report::duplicate_macro_parameter(token.span(), self.text_of(token))));
            }
            self.macros.parameters.push(name);
            match next.kind {
                TokenKind::Comma => {}
                TokenKind::CloseParen => return Ok(false),
                TokenKind::Ellipsis => {
                    let close = self.lex();
                    return self.expect(close, TokenKind::CloseParen, "`)` after `...`").map(|_| true);
                }
                _ => return Err(self.unexpected(next, "`,` or `)` among the macro's parameters")),
            }
        }
    }

    fn role(&mut self, token: Token, kind: Kind) -> Result<Role, Reported> {
        if token.kind != TokenKind::Identifier {
            return Ok(Role::Itself);
        }
        if kind != Kind::Object
            && let Some(&index) = self.macros.parameter_indices.get(&token.text)
        {
            return Ok(Role::Expanded(index));
        }
        if token.text == self.macros.va_opt && kind == (Kind::Function { is_variadic: true }) {
            return Ok(Role::Optional { length: 0, stringized: false });
        }
        if token.text == self.macros.va_opt || token.text == self.macros.va_args {
            self.report(report::variadic_name_misplaced(token.span(), self.text_of(token)));
        }
        self.refuse_poisoned(token).map(|()| Role::Itself)
    }

    /// Stores the pieces from `token` to the end of the line, or of `__VA_OPT__`, and gives that end.
    fn body(&mut self, mut token: Token, kind: Kind, is_optional: bool) -> Result<Token, Reported> {
        let (mut last, mut paste, mut open_parens) = (None::<usize>, None::<Token>, 0u32);
        loop {
            match token.kind {
                TokenKind::End if is_optional => return Err(self.unexpected(token, "`)` to close `__VA_OPT__`")),
                TokenKind::End => break,
                TokenKind::CloseParen if is_optional && open_parens == 0 => break,
                TokenKind::CloseParen if is_optional => open_parens -= 1,
                TokenKind::OpenParen => open_parens += 1,
                TokenKind::HashHash => {
                    let Some(left) = last.map(|last| &mut self.macros.pieces[last]) else {
                        return Err(self.report(report::paste_at_edge(token.span())));
                    };
                    (left.pastes, left.role) = (true, unexpanded(left.role));
                    (paste, token) = (Some(token), self.lex());
                    continue;
                }
                _ => {}
            }
            let mut role = self.role(token, kind)?;
            if token.kind == TokenKind::Hash && kind != Kind::Object {
                (token, role) = self.stringized_operand(token, kind)?;
            }
            let index = self.macros.pieces.len();
            role = if paste.take().is_some() { unexpanded(role) } else { role };
            self.macros.pieces.push(Piece { token, role, pastes: false });
            if let Role::Optional { stringized, .. } = role {
                if is_optional {
                    return Err(self.report(report::nested_va_opt(token.span())));
                }
                let open = self.lex();
                self.expect(open, TokenKind::OpenParen, "`(` after `__VA_OPT__`")?;
                let first = self.lex();
                self.body(first, kind, true)?;
                let length = (self.macros.pieces.len() - index - 1) as u32;
                self.macros.pieces[index].role = Role::Optional { length, stringized };
            }
            (last, token) = (Some(index), self.lex());
        }
        paste.map_or(Ok(token), |paste| Err(self.report(report::paste_at_edge(paste.span()))))
    }

    fn stringized_operand(&mut self, hash: Token, kind: Kind) -> Result<(Token, Role), Reported> {
        let operand = self.lex();
        let role = match self.role(operand, kind)? {
            Role::Expanded(index) => Role::Stringized(index),
            Role::Optional { length, .. } => Role::Optional { length, stringized: true },
            _ if self.options.mode == Mode::Assembler => {
                self.lexer.rewind(hash.span().end);
                return Ok((hash, Role::Itself));
            }
            _ => return Err(self.unexpected(operand, "a macro parameter after `#`")),
        };
        Ok((Token { flags: hash.flags & flag::SPACE, ..operand }, role))
    }
}

fn unexpanded(role: Role) -> Role {
    match role {
        Role::Expanded(index) => Role::Unexpanded(index),
        _ => role,
    }
}
