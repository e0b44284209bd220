//! Lexer, directives and macro expansion: from files to the tokens that the parser reads.

mod token;

pub use token::{Pragma, Preprocessed, Token, TokenKind};
