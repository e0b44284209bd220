//! The state of one run, and the loop that draws tokens from files and expansions.
//!
//! Invariant: the lexer is read, and so a directive is met, only when no expanded token is pending.

use std::sync::Arc;

use cbcc_diagnostics::catalogue::preprocess as report;
use cbcc_diagnostics::{Diagnostic, Diagnostics};
use cbcc_source::{Location, Names, Sources, Span};
use cbcc_target::Target;

use crate::directives::{Conditional, Inclusion};
use crate::headers::Headers;
use crate::lexer::{Lexer, Rules};
use crate::macros::{Argument, BuiltinState, MacroTable};
use crate::token::flag;
use crate::{Context, Options, Output, TextOptions, Token, TokenKind, limits};

#[derive(Clone, Copy)]
pub enum Goal {
    Tokens,
    Text(TextOptions),
    /// The tokens are thrown away.
    Scan,
}

/// What happened between two tokens of the output.
pub enum Note {
    Pragma {
        span: Span,
        tokens: Vec<Token>,
    },
    /// A directive that `-E` writes out.
    Directive {
        at: Location,
        text: Vec<u8>,
    },
    /// The text goes on from here, which is in another file or has another line number.
    Moved {
        to: Location,
        by: Move,
    },
}

#[derive(Clone, Copy)]
pub enum Move {
    Entering,
    Returning,
    Renaming,
}

/// An error has been reported, and the construct is given up.
pub struct Reported;

pub struct Preprocessor<'a> {
    pub options: &'a Options,
    pub goal: Goal,
    pub rules: Rules,
    pub target: &'a Target,
    pub names: &'a mut Names,
    pub sources: &'a mut Sources,
    diagnostics: &'a mut Diagnostics,

    pub lexer: Lexer,
    /// The files being read, innermost last.
    pub inclusions: Vec<Inclusion>,
    pub inclusion_count: usize,
    pub conditionals: Vec<Conditional>,
    pub headers: Headers,

    pub macros: MacroTable,
    pub builtins: BuiltinState,
    /// Tokens to read before the lexer's, the next one last. A plain end bounds an argument being expanded.
    pub pending: Vec<Token>,
    /// The tokens of the arguments of the calls under way, and of the replacement being built.
    pub scratch: Vec<Token>,
    pub arguments: Vec<Argument>,
    /// How many arguments, operands and operators enclose what is being read.
    pub depth: u32,
    /// How many tokens have been made, and how many there may be by the end of this use of a macro.
    pub made: usize,
    pub allowance: usize,
    /// How large the result may be, as last worked out.
    room: usize,
    /// How many bytes `#embed` has taken.
    pub embedded: u64,
    /// The outermost macro name, or directive, that is being expanded.
    pub site: Span,

    pub output: Vec<Token>,
    /// Each comes before the token with its index.
    pub notes: Vec<(u32, Note)>,
    pub stopped: bool,
}

impl<'a> Preprocessor<'a> {
    pub fn new<'context: 'a>(options: &'a Options, goal: Goal, context: Context<'context>) -> Self {
        let Context { target, names, sources, diagnostics } = context;
        let rules = Rules::new(options);
        Self {
            lexer: Lexer::new(Arc::default(), Location::NOWHERE, rules),
            inclusions: Vec::new(),
            inclusion_count: 0,
            conditionals: Vec::new(),
            headers: Headers::new(options, rules.trigraphs),
            macros: MacroTable::new(names),
            builtins: BuiltinState::default(),
            pending: Vec::new(),
            scratch: Vec::new(),
            arguments: Vec::new(),
            depth: 0,
            made: 0,
            allowance: 0,
            room: limits::RESULT,
            embedded: 0,
            site: Span::NOWHERE,
            output: Vec::new(),
            notes: Vec::new(),
            stopped: false,
            options,
            goal,
            rules,
            target,
            names,
            sources,
            diagnostics,
        }
    }

    pub fn finish<T>(self, value: T) -> Output<T> {
        Output { value, dependencies: self.headers.dependencies, stopped: self.stopped }
    }

    /// Reads until the outermost open file ends.
    pub fn run(&mut self) {
        let keep = !matches!(self.goal, Goal::Scan);
        while !self.inclusions.is_empty() {
            loop {
                let token = self.read_inline();
                match token.kind {
                    TokenKind::End => break,
                    TokenKind::Identifier if self.macros.find(token.text).is_some() => {
                        cbcc_source::progress::reach(token.span().start);
                        let token = self.expand(token);
                        self.output.extend(token.filter(|_| keep));
                        self.limit_result();
                    }
                    _ if keep => self.output.push(token),
                    _ => {}
                }
            }
            self.limit_result();
            self.leave_file();
        }
    }

    /// Keeps a short source from making more work than a long one would.
    #[inline]
    fn limit_result(&mut self) {
        let size = self.output.len() + self.notes.len() + self.diagnostics.count() * limits::RESULT_FOR_EACH_BYTE;
        if size > self.room {
            self.make_room(size);
        }
    }

    #[cold]
    fn make_room(&mut self, size: usize) {
        let outermost = self.inclusions.first().map(|inclusion| &self.sources.file(inclusion.file).text);
        let texts = self.headers.files.iter().map(|header| &header.text).chain(outermost);
        let bytes: usize = texts.map(|text| text.len()).sum();
        self.room = self.room.max(limits::RESULT + bytes * limits::RESULT_FOR_EACH_BYTE);
        if size > self.room {
            self.stop(report::result_too_large(self.site, self.room));
        }
    }

    /// The next token of the file, with no regard for directives.
    #[inline(never)]
    pub fn lex(&mut self) -> Token {
        self.lexer.next(self.names, self.diagnostics)
    }

    /// The tokens of `text`, all at `place`.
    pub fn lex_text(&mut self, text: Vec<u8>, place: Token) -> Vec<Token> {
        let outer = std::mem::replace(&mut self.lexer, Lexer::new(Arc::new(text), place.location, self.rules));
        self.lexer.in_directive = true;
        let tokens = std::iter::from_fn(|| Some(self.lex()).filter(|token| token.kind != TokenKind::End));
        let tokens = tokens.map(|token| Token { location: place.location, length: place.length, ..token }).collect();
        self.lexer = outer;
        tokens
    }

    #[inline(always)]
    fn read_inline(&mut self) -> Token {
        loop {
            if !self.pending.is_empty()
                && let Some(token) = self.peek_pending()
            {
                if token.kind != TokenKind::End {
                    self.pending.pop();
                }
                return token;
            }
            let token = self.lexer.next(self.names, self.diagnostics);
            if token.kind != TokenKind::Hash || !token.has(flag::FIRST) || !self.directive(token) {
                return token;
            }
        }
    }

    /// Closes the expansions that have been read to their end.
    #[inline(always)]
    pub fn peek_pending(&mut self) -> Option<Token> {
        loop {
            let token = *self.pending.last()?;
            if !token.has(flag::END_OF_MACRO) {
                return Some(token);
            }
            self.pending.pop();
            self.macros.close(token);
            // An expansion that ends in nothing hands its white space on.
            *self.pending.last_mut().map_or(&mut self.lexer.flags, |next| &mut next.flags) |=
                token.flags & flag::SPACING;
        }
    }

    /// The next token, unexpanded. An end is never consumed.
    #[inline(never)]
    pub fn read(&mut self) -> Token {
        loop {
            let token = self.read_inline();
            if !token.has(flag::COMMENT) {
                return token;
            }
        }
    }

    pub fn read_expanded(&mut self) -> Token {
        loop {
            let token = self.read();
            if token.kind != TokenKind::Identifier {
                return token;
            }
            if let Some(token) = self.expand(token) {
                return token;
            }
        }
    }

    pub fn unread(&mut self, token: Token) {
        if token.kind != TokenKind::End {
            self.pending.push(token);
        }
    }

    /// Checks that `token`, which has just been read, has the kind that `wanted` describes.
    pub fn expect(&mut self, token: Token, kind: TokenKind, wanted: &str) -> Result<Token, Reported> {
        if token.kind == kind { Ok(token) } else { Err(self.unexpected(token, wanted)) }
    }

    #[cold]
    pub fn unexpected(&mut self, token: Token, wanted: &str) -> Reported {
        let found = match token.kind {
            TokenKind::End if self.lexer.in_directive => "the end of the line".to_owned(),
            TokenKind::End => "nothing".to_owned(),
            _ => format!("`{}`", self.text_of(token)),
        };
        let span = if token.location == Location::NOWHERE { self.site } else { token.span() };
        self.report(report::unexpected_token(span, wanted, found))
    }

    pub fn text_of(&self, token: Token) -> String {
        String::from_utf8_lossy(token.spelling(self.names)).into_owned()
    }

    pub fn note(&mut self, note: Note) {
        if matches!((self.goal, &note), (Goal::Text(_), _) | (Goal::Tokens, Note::Pragma { .. })) {
            self.notes.push((self.output.len() as u32, note));
        }
    }

    #[cold]
    pub fn report(&mut self, diagnostic: Diagnostic) -> Reported {
        if !self.stopped && !self.lexer.failed {
            self.diagnostics.report(diagnostic);
        }
        Reported
    }

    /// Reports an error after which every read gives the end.
    #[cold]
    pub fn stop(&mut self, diagnostic: Diagnostic) -> Reported {
        self.report(diagnostic);
        self.stopped = true;
        self.pending.clear();
        self.lexer.skip_file();
        Reported
    }

    /// Runs `inner` one level deeper.
    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T, Reported>) -> Result<T, Reported> {
        if self.depth == limits::NESTING {
            return Err(self.stop(report::nested_too_deeply(self.site, limits::NESTING)));
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    /// Accounts for tokens that are about to be made.
    #[inline]
    pub fn spend(&mut self, tokens: usize) -> Result<(), Reported> {
        self.made += tokens;
        if self.made <= self.allowance {
            Ok(())
        } else if self.made > limits::ALL_EXPANSIONS {
            Err(self.stop(report::too_much_expansion(self.site, limits::ALL_EXPANSIONS)))
        } else {
            Err(self.stop(report::expansion_too_large(self.site, limits::EXPANSION)))
        }
    }
}
