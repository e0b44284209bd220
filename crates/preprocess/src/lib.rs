//! Lexer, directives and macro expansion: from files to the tokens that the parser reads.

mod directives;
mod headers;
mod lexer;
pub mod limits;
pub mod literal;
mod macros;
mod options;
mod preprocessor;
mod printer;
mod startup;
mod token;

pub use options::{Context, Dependency, Features, Input, MacroDump, MacroOption, Mode, Options, Output, TextOptions};
use preprocessor::{Goal, Note, Preprocessor};
pub use token::{Pragma, Preprocessed, Token, TokenKind};

/// Preprocesses `input` for the parser.
pub fn tokens(input: Input, options: &Options, context: Context<'_>) -> Output<Preprocessed> {
    let mut preprocessor = Preprocessor::new(options, Goal::Tokens, context);
    preprocessor.read_all(input);
    let mut tokens = std::mem::take(&mut preprocessor.output);
    tokens.push(Token::end(preprocessor.lexer.location()));
    let pragmas = preprocessor.notes.drain(..).filter_map(|(before, note)| match note {
        Note::Pragma { span, tokens } => Some(Pragma { before, span, tokens }),
        _ => None,
    });
    let pragmas = pragmas.collect();
    preprocessor.finish(Preprocessed { tokens, pragmas })
}

/// Preprocesses `input` to text that compiles to the same program, as `-E` does.
pub fn text(input: Input, options: &Options, format: TextOptions, context: Context<'_>) -> Output<Vec<u8>> {
    let only_macros = format.macros == MacroDump::Only;
    let path = input.path.clone();
    let mut preprocessor =
        Preprocessor::new(options, if only_macros { Goal::Scan } else { Goal::Text(format) }, context);
    preprocessor.read_all(input);
    let text = if only_macros {
        preprocessor.macros.dump(preprocessor.names)
    } else {
        printer::print(&preprocessor, &path, format)
    };
    preprocessor.finish(text)
}

/// Only finds the dependencies of `input`, as `-M` does.
pub fn scan(input: Input, options: &Options, context: Context<'_>) -> Output<()> {
    let mut preprocessor = Preprocessor::new(options, Goal::Scan, context);
    preprocessor.read_all(input);
    preprocessor.finish(())
}
