//! What the preprocessor hands to the parser.

use cbcc_source::{Location, Span, Symbol};

macro_rules! token_kinds {
    ($($punctuator:ident $spelling:literal)*) => {
        /// Keywords are identifiers here, and a digraph has the kind of what it stands for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum TokenKind {
            Identifier,
            /// A preprocessing number, not yet known to be well formed.
            Number,
            Character,
            String,
            /// A character that begins no token, or a quote that is never closed.
            Stray,
            End,
            $($punctuator,)*
        }

        impl TokenKind {
            pub fn punctuator(self) -> Option<&'static str> {
                match self {
                    $(Self::$punctuator => Some($spelling),)*
                    _ => None,
                }
            }
        }
    };
}

token_kinds! {
    OpenParen "(" CloseParen ")" OpenBracket "[" CloseBracket "]" OpenBrace "{" CloseBrace "}"
    Dot "." Arrow "->" Ellipsis "..." Comma "," Semicolon ";" Colon ":" ColonColon "::" Question "?"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" Amp "&" Pipe "|" Caret "^" Tilde "~" Bang "!"
    PlusPlus "++" MinusMinus "--" LessLess "<<" GreaterGreater ">>" AmpAmp "&&" PipePipe "||"
    Less "<" Greater ">" LessEqual "<=" GreaterEqual ">=" EqualEqual "==" BangEqual "!=" Equal "="
    PlusEqual "+=" MinusEqual "-=" StarEqual "*=" SlashEqual "/=" PercentEqual "%=" AmpEqual "&="
    PipeEqual "|=" CaretEqual "^=" LessLessEqual "<<=" GreaterGreaterEqual ">>=" Hash "#" HashHash "##"
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub flags: u8,
    /// The bytes that it covers at `location`, saturating.
    pub length: u16,
    pub location: Location,
    /// The whole spelling of an identifier, literal or stray, prefix and quotes included.
    pub text: Symbol,
}

const _: () = assert!(size_of::<Token>() == 12);

impl Token {
    #[inline]
    pub fn span(self) -> Span {
        Span { start: self.location, end: self.location.plus(self.length.into()) }
    }
}

/// A `#pragma` or `_Pragma` that is not the preprocessor's own.
#[derive(Clone, Debug)]
pub struct Pragma {
    /// The index of the token that follows it.
    pub before: u32,
    pub span: Span,
    /// What follows the word `pragma`.
    pub tokens: Vec<Token>,
}

#[derive(Default)]
pub struct Preprocessed {
    /// The last, and only the last, is [`TokenKind::End`].
    pub tokens: Vec<Token>,
    pub pragmas: Vec<Pragma>,
}
