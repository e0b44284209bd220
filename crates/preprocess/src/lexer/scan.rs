//! Finds the kind and end of one token, in text that is taken to hold no line splice.

use cbcc_source::Standard;

use super::blank::splice_end;
use crate::{Mode, Options, TokenKind};

/// What the dialect changes about tokens.
#[derive(Clone, Copy)]
pub struct Rules {
    pub dollars: bool,
    pub digraphs: bool,
    pub trigraphs: bool,
    pub line_comments: bool,
    pub unicode_literals: bool,
    /// Digit separators and `u8` characters.
    pub c23: bool,
}

impl Rules {
    pub fn new(options: &Options) -> Self {
        let (dialect, is_c) = (options.dialect, options.mode != Mode::Assembler);
        let c23 = dialect.since(Standard::C23);
        Self {
            dollars: is_c,
            digraphs: is_c && (dialect.gnu || dialect.since(Standard::C94)),
            trigraphs: options.mode != Mode::Preprocessed && (options.trigraphs || is_c && !dialect.gnu && !c23),
            line_comments: dialect.gnu || dialect.since(Standard::C99),
            unicode_literals: dialect.since(if dialect.gnu { Standard::C99 } else { Standard::C11 }),
            c23: is_c && c23,
        }
    }
}

const WORD: u8 = 1;
/// After a word, such a byte may make it part of a longer token.
const EXTENDS_WORD: u8 = 2;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => WORD,
            b'$' | b'\\' | b'"' | b'\'' | 0x80.. => EXTENDS_WORD,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// Gives zero past the end.
#[inline(always)]
pub fn byte(text: &[u8], at: usize) -> u8 {
    text.get(at).copied().unwrap_or(0)
}

#[inline(always)]
pub fn is_word(byte: u8) -> bool {
    CLASSES[usize::from(byte)] == WORD
}

#[inline(always)]
pub fn extends_word(byte: u8) -> bool {
    CLASSES[usize::from(byte)] == EXTENDS_WORD
}

#[inline(always)]
pub fn word_end(text: &[u8], mut at: usize) -> usize {
    while at < text.len() && is_word(text[at]) {
        at += 1;
    }
    at
}

/// The character that UTF-8 or a universal character name spells at `at`, and its end.
pub fn extended_character(text: &[u8], at: usize) -> Option<(char, usize)> {
    let length = match (byte(text, at), byte(text, at + 1)) {
        (b'\\', b'u') => 6,
        (b'\\', b'U') => 10,
        (0x80.., _) => {
            let character = text[at..text.len().min(at + 4)].utf8_chunks().next()?.valid().chars().next()?;
            return Some((character, at + character.len_utf8()));
        }
        _ => return None,
    };
    let code =
        text.get(at + 2..at + length)?.iter().try_fold(0, |code, &b| Some(code << 4 | char::from(b).to_digit(16)?));
    Some((char::from_u32(code?).filter(|character| !character.is_ascii())?, at + length))
}

fn identifier_end(text: &[u8], mut at: usize, rules: Rules) -> usize {
    loop {
        at = word_end(text, at);
        match extended_character(text, at) {
            Some((character, end)) if unicode_ident::is_xid_continue(character) => at = end,
            _ if rules.dollars && byte(text, at) == b'$' => at += 1,
            _ => return at,
        }
    }
}

fn number_end(text: &[u8], mut at: usize, rules: Rules) -> usize {
    loop {
        at = word_end(text, at);
        match byte(text, at) {
            b'.' => at += 1,
            b'+' | b'-' if matches!(text[at - 1], b'e' | b'E' | b'p' | b'P') => at += 1,
            b'\'' if rules.c23 && is_word(byte(text, at + 1)) => at += 2,
            b'$' | b'\\' | 0x80.. => match identifier_end(text, at, rules) {
                end if end == at => return at,
                end => at = end,
            },
            _ => return at,
        }
    }
}

/// A quote that is never closed makes a stray of the rest of its line, or of what precedes a splice.
fn quoted(text: &[u8], open: usize) -> (TokenKind, usize) {
    let (quote, mut at) = (text[open], open + 1);
    loop {
        let Some(found) = text.get(at..).and_then(|rest| memchr::memchr3(quote, b'\\', b'\n', rest)) else {
            return (TokenKind::Stray, text.len());
        };
        at += found;
        match text[at] {
            b'\n' => return (TokenKind::Stray, at - usize::from(text[at - 1] == b'\r')),
            b'\\' if splice_end(text, at).is_some() => return (TokenKind::Stray, at),
            b'\\' if splice_end(text, at + 1).is_some() => return (TokenKind::Stray, at + 1),
            b'\\' => at += 2,
            b'"' => return (TokenKind::String, at + 1),
            _ => return (TokenKind::Character, at + 1),
        }
    }
}

fn word(text: &[u8], start: usize, rules: Rules) -> (TokenKind, usize) {
    let end = identifier_end(text, start, rules);
    let is_prefix = match (&text[start..end], byte(text, end)) {
        (b"L", b'"' | b'\'') => true,
        (b"u" | b"U", b'"' | b'\'') | (b"u8", b'"') => rules.unicode_literals,
        (b"u8", b'\'') => rules.c23,
        _ => false,
    };
    if is_prefix { quoted(text, end) } else { (TokenKind::Identifier, end) }
}

/// `text[at]` must exist, and not be white space.
#[inline(always)]
pub fn token(text: &[u8], at: usize, rules: Rules) -> (TokenKind, usize) {
    use TokenKind::*;
    let ahead = |distance: usize| byte(text, at + distance);
    let (kind, length) = match (text[at], ahead(1)) {
        (b'(', _) => (OpenParen, 1),
        (b')', _) => (CloseParen, 1),
        (b'[', _) => (OpenBracket, 1),
        (b']', _) => (CloseBracket, 1),
        (b'{', _) => (OpenBrace, 1),
        (b'}', _) => (CloseBrace, 1),
        (b',', _) => (Comma, 1),
        (b';', _) => (Semicolon, 1),
        (b'?', _) => (Question, 1),
        (b'~', _) => (Tilde, 1),
        (b'0'..=b'9', _) | (b'.', b'0'..=b'9') => return (Number, number_end(text, at + 1, rules)),
        (b'.', b'.') if ahead(2) == b'.' => (Ellipsis, 3),
        (b'.', _) => (Dot, 1),
        (b':', b':') => (ColonColon, 2),
        (b':', b'>') if rules.digraphs => (CloseBracket, 2),
        (b':', _) => (Colon, 1),
        (b'+', b'+') => (PlusPlus, 2),
        (b'+', b'=') => (PlusEqual, 2),
        (b'+', _) => (Plus, 1),
        (b'-', b'>') => (Arrow, 2),
        (b'-', b'-') => (MinusMinus, 2),
        (b'-', b'=') => (MinusEqual, 2),
        (b'-', _) => (Minus, 1),
        (b'*', b'=') => (StarEqual, 2),
        (b'*', _) => (Star, 1),
        (b'/', b'=') => (SlashEqual, 2),
        (b'/', _) => (Slash, 1),
        (b'%', b'=') => (PercentEqual, 2),
        (b'%', b'>') if rules.digraphs => (CloseBrace, 2),
        (b'%', b':') if rules.digraphs && (ahead(2), ahead(3)) == (b'%', b':') => (HashHash, 4),
        (b'%', b':') if rules.digraphs => (Hash, 2),
        (b'%', _) => (Percent, 1),
        (b'&', b'&') => (AmpAmp, 2),
        (b'&', b'=') => (AmpEqual, 2),
        (b'&', _) => (Amp, 1),
        (b'|', b'|') => (PipePipe, 2),
        (b'|', b'=') => (PipeEqual, 2),
        (b'|', _) => (Pipe, 1),
        (b'^', b'=') => (CaretEqual, 2),
        (b'^', _) => (Caret, 1),
        (b'!', b'=') => (BangEqual, 2),
        (b'!', _) => (Bang, 1),
        (b'=', b'=') => (EqualEqual, 2),
        (b'=', _) => (Equal, 1),
        (b'<', b'<') if ahead(2) == b'=' => (LessLessEqual, 3),
        (b'<', b'<') => (LessLess, 2),
        (b'<', b'=') => (LessEqual, 2),
        (b'<', b':') if rules.digraphs => (OpenBracket, 2),
        (b'<', b'%') if rules.digraphs => (OpenBrace, 2),
        (b'<', _) => (Less, 1),
        (b'>', b'>') if ahead(2) == b'=' => (GreaterGreaterEqual, 3),
        (b'>', b'>') => (GreaterGreater, 2),
        (b'>', b'=') => (GreaterEqual, 2),
        (b'>', _) => (Greater, 1),
        (b'#', b'#') => (HashHash, 2),
        (b'#', _) => (Hash, 1),
        (b'"' | b'\'', _) => return quoted(text, at),
        (b'a'..=b'z' | b'A'..=b'Z' | b'_', _) => return word(text, at, rules),
        (b'$', _) if rules.dollars => return word(text, at, rules),
        _ => match extended_character(text, at) {
            Some((character, _)) if unicode_ident::is_xid_start(character) => return word(text, at, rules),
            Some((_, end)) => return (Stray, end),
            None => (Stray, 1),
        },
    };
    (kind, at + length)
}

/// [`token`], for callers off the hot path.
#[inline(never)]
pub fn first_token(text: &[u8], rules: Rules) -> (TokenKind, usize) {
    token(text, 0, rules)
}
