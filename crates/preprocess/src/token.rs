//! What the preprocessor hands to the parser.

use cbcc_source::{Location, Names, Span, Symbol};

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
            /// Numbers with commas between them, one for each byte of its text. It stands for the middle of an
            /// `#embed`, so a comma is on either side.
            Bytes,
            /// A character that begins no token, or a quote that is never closed.
            Stray,
            End,
            $($punctuator,)*
        }

        impl TokenKind {
            #[inline]
            pub fn punctuator(self) -> Option<&'static str> {
                // A `match` would be a jump that is hard to predict.
                const SPELLINGS: &[&str] = &[$($spelling),*];
                SPELLINGS.get((self as usize).wrapping_sub(Self::End as usize + 1)).copied()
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

/// The bits of [`Token::flags`].
pub(crate) mod flag {
    /// White space comes before the token.
    pub const SPACE: u8 = 1;
    /// The token, or the macro call that it replaces, begins a line.
    pub const NEW_LINE: u8 = 2;
    pub const SPACING: u8 = SPACE | NEW_LINE;
    /// Nothing precedes it on its line of the file, so `#` begins a directive.
    pub const FIRST: u8 = 4;
    /// It named a macro inside that macro's own expansion, and is never expanded again.
    pub const PAINTED: u8 = 8;
    pub const DIGRAPH: u8 = 16;
    /// On a stray: it is a comment that `-C` keeps.
    pub const COMMENT: u8 = 32;
    /// On an end: it closes the expansion of the macro whose index is in `location`.
    pub const END_OF_MACRO: u8 = 64;
}

impl Token {
    pub(crate) fn end(location: Location) -> Self {
        Self { kind: TokenKind::End, flags: 0, length: 0, location, text: Symbol::EMPTY }
    }

    #[inline]
    pub(crate) fn has(self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    /// How many tokens it counts as against the limits, so that copies of a long one cannot fill the memory.
    #[inline]
    pub(crate) fn weight(self, names: &Names) -> usize {
        1 + names.bytes(self.text).len() / 16
    }

    /// A token that stands in this one's place.
    pub(crate) fn replaced(self, kind: TokenKind, text: Symbol) -> Self {
        Self { kind, text, flags: self.flags & flag::SPACING, ..self }
    }

    #[inline]
    pub fn spelling(self, names: &Names) -> &[u8] {
        match self.kind.punctuator() {
            None => names.bytes(self.text),
            Some(plain) if !self.has(flag::DIGRAPH) => plain.as_bytes(),
            Some("[") => b"<:",
            Some("]") => b":>",
            Some("{") => b"<%",
            Some("}") => b"%>",
            Some("#") => b"%:",
            Some(_) => b"%:%:",
        }
    }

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

/// Appends `tokens` as they were written, with one space for each run of white space between them.
pub(crate) fn spell(tokens: &[Token], names: &Names, text: &mut Vec<u8>) {
    for (index, token) in tokens.iter().enumerate() {
        if index > 0 && token.has(flag::SPACE) {
            text.push(b' ');
        }
        text.extend_from_slice(token.spelling(names));
    }
}

/// Appends `bytes` as a string literal.
pub(crate) fn quote(bytes: &[u8], text: &mut Vec<u8>) {
    text.push(b'"');
    for &byte in bytes {
        match byte {
            b'"' | b'\\' => text.extend([b'\\', byte]),
            ..b' ' => text.extend(format!("\\{byte:03o}").bytes()),
            _ => text.push(byte),
        }
    }
    text.push(b'"');
}
