//! Decodes strings and character constants from their whole spelling, prefix and quotes included.

use std::fmt;

use cbcc_target::Target;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Plain,
    Utf8,
    Wide,
    Utf16,
    Utf32,
}

impl Encoding {
    pub fn of(spelling: &[u8]) -> Self {
        match spelling {
            [b'u', b'8', ..] => Self::Utf8,
            [b'u', ..] => Self::Utf16,
            [b'U', ..] => Self::Utf32,
            [b'L', ..] => Self::Wide,
            _ => Self::Plain,
        }
    }

    /// The bytes in one code unit.
    pub fn unit_size(self) -> usize {
        match self {
            Self::Plain | Self::Utf8 => 1,
            Self::Utf16 => 2,
            Self::Wide | Self::Utf32 => 4,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuotedError {
    Empty,
    EmptyHexadecimal,
    IncompleteUniversal,
    InvalidUniversal(u32),
    NotUtf8,
    TooWide,
}

/// Something that has a value but deserves a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Oddity {
    UnknownEscape(u8),
    EscapeOutOfRange,
    MultiCharacter,
    TooLong,
}

impl fmt::Display for QuotedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("empty character constant"),
            Self::EmptyHexadecimal => f.write_str("`\\x` has no hexadecimal digits after it"),
            Self::IncompleteUniversal => f.write_str("incomplete universal character name"),
            Self::InvalidUniversal(code) => write!(f, "U+{code:04X} is not a valid universal character"),
            Self::NotUtf8 => f.write_str("a wide literal must be written in UTF-8"),
            Self::TooWide => f.write_str("this character constant does not fit in one code unit"),
        }
    }
}

impl fmt::Display for Oddity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownEscape(byte) => write!(f, "unknown escape sequence `\\{}`", byte.escape_ascii()),
            Self::EscapeOutOfRange => f.write_str("escape sequence out of range"),
            Self::MultiCharacter => f.write_str("multi-character character constant"),
            Self::TooLong => f.write_str("character constant too long for its type"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Character {
    /// As the constant's type holds it, so `'\xff'` is -1 where `char` is signed.
    pub value: i64,
    pub encoding: Encoding,
    pub oddity: Option<Oddity>,
}

/// Appends the little-endian code units of a string in `encoding`, with no terminator.
/// `encoding` is that of the whole concatenation, which may differ from the spelling's own.
pub fn string(spelling: &[u8], encoding: Encoding, units: &mut Vec<u8>) -> Result<Option<Oddity>, QuotedError> {
    let open = spelling.iter().position(|&byte| byte == b'"' || byte == b'\'').unwrap_or(0);
    let mut rest = spelling.get(open + 1..spelling.len().saturating_sub(1)).unwrap_or_default();
    let size = encoding.unit_size();
    let mut oddity = None;
    loop {
        let (plain, escaped) = rest.split_at(memchr::memchr(b'\\', rest).unwrap_or(rest.len()));
        if size == 1 {
            units.extend_from_slice(plain);
        } else {
            str::from_utf8(plain).map_err(|_| QuotedError::NotUtf8)?.chars().for_each(|c| encode(c, size, units));
        }
        let [_, letter, tail @ ..] = escaped else { return Ok(oddity) };
        rest = tail;
        let unit = match letter {
            b'a' => 7,
            b'b' => 8,
            b't' => 9,
            b'n' => 10,
            b'v' => 11,
            b'f' => 12,
            b'r' => 13,
            b'e' | b'E' => 27,
            b'\\' | b'\'' | b'"' | b'?' | b'(' | b'[' | b'{' | b'%' => u64::from(*letter),
            b'0'..=b'7' => {
                rest = &escaped[1..];
                digits(&mut rest, 8, 3).0
            }
            b'x' => match digits(&mut rest, 16, usize::MAX) {
                (_, 0) => return Err(QuotedError::EmptyHexadecimal),
                (value, _) => value,
            },
            b'u' | b'U' => {
                encode(universal(&mut rest, if *letter == b'u' { 4 } else { 8 })?, size, units);
                continue;
            }
            _ => {
                oddity = Some(Oddity::UnknownEscape(*letter));
                rest = &escaped[1..];
                continue;
            }
        };
        if unit >> (8 * size) != 0 {
            oddity = Some(Oddity::EscapeOutOfRange);
        }
        units.extend_from_slice(&unit.to_le_bytes()[..size]);
    }
}

/// Takes at most `most` digits. The value is exact in its low 32 bits, and has higher ones if it overflowed.
fn digits(rest: &mut &[u8], radix: u32, most: usize) -> (u64, usize) {
    let values = rest.iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
    let (value, count) = values.fold((0u64, 0), |(value, count), digit| {
        let next = value * u64::from(radix) + u64::from(digit);
        (next & 0xffff_ffff | u64::from(next >> 32 != 0) << 32, count + 1)
    });
    *rest = &rest[count..];
    (value, count)
}

fn universal(rest: &mut &[u8], length: usize) -> Result<char, QuotedError> {
    match digits(rest, 16, length) {
        (code, count) if count == length => {
            char::from_u32(code as u32).ok_or(QuotedError::InvalidUniversal(code as u32))
        }
        _ => Err(QuotedError::IncompleteUniversal),
    }
}

fn encode(character: char, size: usize, units: &mut Vec<u8>) {
    match size {
        1 => units.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        2 => units.extend(character.encode_utf16(&mut [0; 2]).iter().flat_map(|unit| unit.to_le_bytes())),
        _ => units.extend_from_slice(&u32::from(character).to_le_bytes()),
    }
}

/// The value of a character constant. Several plain characters make a big-endian `int`, as with gcc.
pub fn character(spelling: &[u8], target: &Target) -> Result<Character, QuotedError> {
    let encoding = Encoding::of(spelling);
    let mut units = Vec::new();
    let mut oddity = string(spelling, encoding, &mut units)?;
    let value = match (encoding, units.as_slice()) {
        (_, []) => return Err(QuotedError::Empty),
        (Encoding::Plain, &[byte]) if target.char_is_signed => i64::from(byte as i8),
        (Encoding::Plain | Encoding::Utf8, &[byte]) => i64::from(byte),
        (Encoding::Plain, bytes) => {
            oddity = Some(if bytes.len() > 4 { Oddity::TooLong } else { Oddity::MultiCharacter });
            i64::from(bytes.iter().fold(0i32, |value, &byte| value << 8 | i32::from(byte)))
        }
        (Encoding::Utf16, &[a, b]) => i64::from(u16::from_le_bytes([a, b])),
        (Encoding::Utf32, &[a, b, c, d]) => i64::from(u32::from_le_bytes([a, b, c, d])),
        (Encoding::Wide, &[ref earlier @ .., a, b, c, d]) => {
            oddity = if earlier.is_empty() { oddity } else { Some(Oddity::TooLong) };
            let unit = u32::from_le_bytes([a, b, c, d]);
            if target.wchar_is_signed { i64::from(unit as i32) } else { i64::from(unit) }
        }
        _ => return Err(QuotedError::TooWide),
    };
    Ok(Character { value, encoding, oddity })
}
