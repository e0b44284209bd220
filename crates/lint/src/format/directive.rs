//! Reads the directives of a format, and says what argument each takes.

use std::ops::Range;

use cbcc_types::{Format, Type};

use super::Family;

/// What an argument must be. The sign of an integer does not count.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Value(Type),
    PointerTo(Type),
    /// Where `%ms` puts the text that it allocates.
    PointerToPointerTo(Type),
    AnyPointer,
}

pub struct Use {
    /// From zero, as `%2$d` gives it.
    pub position: Option<usize>,
    pub need: Need,
    pub is_written: bool,
}

pub struct Directive {
    pub bytes: Range<usize>,
    /// For the width, the precision and the value, or else what is wrong with it.
    pub uses: Result<Vec<Use>, &'static str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Length {
    Plain,
    Integer(Type),
    /// `L`, which glibc also takes for `ll`.
    LongDouble,
}

pub struct Directives<'a> {
    pub family: Family,
    pub text: &'a [u8],
    pub at: usize,
}

impl Iterator for Directives<'_> {
    type Item = Directive;

    fn next(&mut self) -> Option<Directive> {
        let start = self.at + memchr::memchr(b'%', &self.text[self.at..])?;
        self.at = start + 1;
        let uses = match (self.eat(b"%"), self.family) {
            (true, _) => Ok(Vec::new()),
            (_, Family::Print) => self.print(),
            (_, Family::Scan) => self.scan(),
        };
        Some(Directive { bytes: start..self.at, uses })
    }
}

const UNKNOWN: &str = "is not a known conversion";
const WRONG_LENGTH: &str = "has a length that does not suit its conversion";

impl Directives<'_> {
    fn eat(&mut self, spelling: &[u8]) -> bool {
        let is_next = self.text[self.at..].starts_with(spelling);
        self.at += if is_next { spelling.len() } else { 0 };
        is_next
    }

    fn eat_all(&mut self, set: &[u8]) -> &[u8] {
        let start = self.at;
        self.at += self.text[start..].iter().take_while(|byte| set.contains(byte)).count();
        &self.text[start..self.at]
    }

    fn number(&mut self) -> Option<usize> {
        str::from_utf8(self.eat_all(b"0123456789")).ok()?.parse().ok()
    }

    /// position: digits `$`
    fn position(&mut self) -> Option<usize> {
        let start = self.at;
        let position = self.number().and_then(|number| number.checked_sub(1)).filter(|_| self.eat(b"$"));
        self.at = if position.is_some() { self.at } else { start };
        position
    }

    fn length(&mut self) -> Length {
        const SPELLINGS: [(&[u8], Type); 17] = [
            (b"hh", Type::SIGNED_CHAR),
            (b"h", Type::SHORT),
            (b"ll", Type::LONG_LONG),
            (b"l", Type::LONG),
            (b"q", Type::LONG_LONG),
            (b"j", Type::LONG),
            (b"z", Type::SIZE),
            (b"Z", Type::SIZE),
            (b"t", Type::POINTER_DIFFERENCE),
            (b"w8", Type::SIGNED_CHAR),
            (b"w16", Type::SHORT),
            (b"w32", Type::INT),
            (b"w64", Type::LONG),
            (b"wf8", Type::SIGNED_CHAR),
            (b"wf16", Type::LONG),
            (b"wf32", Type::LONG),
            (b"wf64", Type::LONG),
        ];
        match SPELLINGS.into_iter().find(|(spelling, _)| self.eat(spelling)) {
            Some((_, ty)) => Length::Integer(ty),
            None if self.eat(b"L") => Length::LongDouble,
            None => Length::Plain,
        }
    }

    fn conversion(&mut self) -> Result<u8, &'static str> {
        let &letter = self.text.get(self.at).ok_or("is cut short by the end of the format")?;
        self.at += 1;
        Ok(letter)
    }

    /// width or precision: digits | `*` position?
    fn amount(&mut self) -> Option<Use> {
        if !self.eat(b"*") {
            self.number();
            return None;
        }
        Some(Use { position: self.position(), need: Need::Value(Type::INT), is_written: false })
    }

    /// `%` position? flags width? (`.` precision)? length? conversion
    fn print(&mut self) -> Result<Vec<Use>, &'static str> {
        let position = self.position();
        self.eat_all(b"-+ #0'I");
        let mut uses = Vec::from_iter(self.amount());
        if self.eat(b".") {
            uses.extend(self.amount());
        }
        let (length, letter) = (self.length(), self.conversion()?);
        let need = match (letter, length) {
            (b'm', _) => return Ok(uses),
            (b'n', _) => Need::PointerTo(integer(length, letter)),
            (b'd' | b'i' | b'u' | b'o' | b'x' | b'X' | b'b' | b'B', _) => match integer(length, letter) {
                Type::SIGNED_CHAR | Type::UNSIGNED_CHAR | Type::SHORT | Type::UNSIGNED_SHORT => Need::Value(Type::INT),
                ty => Need::Value(ty),
            },
            (b'c' | b'C', Length::Plain | Length::Integer(Type::LONG)) => Need::Value(Type::INT),
            (b'p', Length::Plain) => Need::AnyPointer,
            (b's' | b'S', _) => Need::PointerTo(character(length, letter)?),
            (b'c' | b'C' | b'p', _) => return Err(WRONG_LENGTH),
            _ => Need::Value(floating(length, letter, Type::DOUBLE)?),
        };
        uses.push(Use { position, need, is_written: letter == b'n' });
        Ok(uses)
    }

    /// `%` position? `*`? width? `m`? length? conversion
    fn scan(&mut self) -> Result<Vec<Use>, &'static str> {
        let position = self.position();
        let is_skipped = self.eat_all(b"*'I").contains(&b'*');
        self.number();
        let allocates = self.eat(b"m");
        let (length, letter) = (self.length(), self.conversion()?);
        if letter == b'[' {
            self.eat(b"^");
            self.eat(b"]");
            self.at += 1 + memchr::memchr(b']', &self.text[self.at..]).ok_or("has no closing `]`")?;
        }
        let need = match letter {
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' | b'b' | b'n' => Need::PointerTo(integer(length, letter)),
            b's' | b'S' | b'c' | b'C' | b'[' if allocates => Need::PointerToPointerTo(character(length, letter)?),
            b's' | b'S' | b'c' | b'C' | b'[' => Need::PointerTo(character(length, letter)?),
            b'p' => Need::PointerToPointerTo(Type::VOID),
            _ => Need::PointerTo(floating(length, letter, Type::FLOAT)?),
        };
        Ok(Vec::from_iter((!is_skipped).then_some(Use { position, need, is_written: true })))
    }
}

fn integer(length: Length, letter: u8) -> Type {
    let ty = match length {
        Length::Plain => Type::INT,
        Length::Integer(ty) => ty,
        Length::LongDouble => Type::LONG_LONG,
    };
    match ty {
        _ if matches!(letter, b'd' | b'i' | b'n') => ty,
        Type::SIGNED_CHAR => Type::UNSIGNED_CHAR,
        Type::SHORT => Type::UNSIGNED_SHORT,
        Type::INT => Type::UNSIGNED,
        Type::LONG_LONG => Type::UNSIGNED_LONG_LONG,
        _ => Type::UNSIGNED_LONG,
    }
}

fn character(length: Length, letter: u8) -> Result<Type, &'static str> {
    match length {
        Length::Plain if !letter.is_ascii_uppercase() => Ok(Type::CHAR),
        Length::Plain | Length::Integer(Type::LONG) => Ok(Type::INT),
        _ => Err(WRONG_LENGTH),
    }
}

fn floating(length: Length, letter: u8, plain: Type) -> Result<Type, &'static str> {
    match length {
        _ if !b"aAeEfFgG".contains(&letter) => Err(UNKNOWN),
        Length::Plain => Ok(plain),
        Length::Integer(Type::LONG) => Ok(Type::DOUBLE),
        Length::LongDouble => Ok(Type::LONG_DOUBLE),
        Length::Integer(_) => Err(WRONG_LENGTH),
    }
}

/// The length and the conversion for a floating value.
pub fn floating_spelling(format: Format, family: Family) -> &'static str {
    match (format, family) {
        (Format::X87 | Format::Quad, _) => "Lf",
        (Format::Double, Family::Scan) => "lf",
        _ => "f",
    }
}
