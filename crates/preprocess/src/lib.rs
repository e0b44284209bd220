//! Lexer, directives and macro expansion: from files to the tokens that the parser reads.

pub mod literal;
mod options;
mod token;

pub use options::{Context, Dependency, Features, Input, MacroDump, MacroOption, Mode, Options, Output, TextOptions};
pub use token::{Pragma, Preprocessed, Token, TokenKind};

/// Preprocesses `input` for the parser.
pub fn tokens(_input: Input, _options: &Options, _context: Context<'_>) -> Output<Preprocessed> {
    unimplemented!()
}

/// Preprocesses `input` to text that compiles to the same program, as `-E` does.
pub fn text(_input: Input, _options: &Options, _format: TextOptions, _context: Context<'_>) -> Output<Vec<u8>> {
    unimplemented!()
}

/// Only finds the dependencies of `input`, as `-M` does.
pub fn scan(_input: Input, _options: &Options, _context: Context<'_>) -> Output<()> {
    unimplemented!()
}
