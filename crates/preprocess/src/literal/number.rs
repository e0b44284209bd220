//! Reads a preprocessing number as an integer or floating constant.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number {
    Integer(Integer),
    Float(Float),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integer {
    pub value: u128,
    pub is_decimal: bool,
    pub unsigned: bool,
    pub size: IntegerSize,
    pub imaginary: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntegerSize {
    Plain,
    Long,
    LongLong,
    BitInt,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Float {
    /// Decimal or hexadecimal, without separators or suffix.
    pub digits: String,
    pub suffix: FloatSuffix,
    pub imaginary: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    None,
    F,
    L,
    F16,
    F32,
    F64,
    /// Also `q`.
    F128,
    F32x,
    /// Also `w`.
    F64x,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NumberError {
    Digit { digit: char, radix: u32 },
    NoDigits,
    EmptyExponent,
    MissingExponent,
    Separator,
    Suffix(String),
    DecimalFloat,
    TooLarge,
}

impl fmt::Display for NumberError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Digit { digit, radix: 2 } => write!(f, "invalid digit `{digit}` in a binary constant"),
            Self::Digit { digit, .. } => write!(f, "invalid digit `{digit}` in an octal constant"),
            Self::NoDigits => f.write_str("this number has no digits"),
            Self::EmptyExponent => f.write_str("the exponent has no digits"),
            Self::MissingExponent => f.write_str("a hexadecimal floating constant needs a `p` exponent"),
            Self::Separator => f.write_str("a digit separator must stand between two digits"),
            Self::Suffix(suffix) => write!(f, "invalid suffix `{suffix}` on a number"),
            Self::DecimalFloat => f.write_str("decimal floating types are not supported"),
            Self::TooLarge => f.write_str("this integer constant is too large for any type"),
        }
    }
}

pub fn number(spelling: &[u8]) -> Result<Number, NumberError> {
    let (radix, start) = match spelling {
        [b'0', b'x' | b'X', ..] => (16, 2),
        [b'0', b'b' | b'B', ..] => (2, 2),
        _ => (10, 0),
    };
    let end = digits_end(spelling, start, radix == 16)?;
    match (radix, spelling.get(end)) {
        (10, Some(b'.' | b'e' | b'E')) | (16, Some(b'.' | b'p' | b'P')) => {
            float(spelling, start, end).map(Number::Float)
        }
        _ if end == start => Err(NumberError::NoDigits),
        (10, _) if spelling[0] == b'0' => integer(&spelling[..end], 8, &spelling[end..]).map(Number::Integer),
        _ => integer(&spelling[start..end], radix, &spelling[end..]).map(Number::Integer),
    }
}

fn digits_end(spelling: &[u8], start: usize, hexadecimal: bool) -> Result<usize, NumberError> {
    let is_digit = |at: usize| {
        spelling.get(at).is_some_and(|b| if hexadecimal { b.is_ascii_hexdigit() } else { b.is_ascii_digit() })
    };
    let mut at = start;
    loop {
        if spelling.get(at) == Some(&b'\'') {
            if at == start || !is_digit(at + 1) {
                return Err(NumberError::Separator);
            }
        } else if !is_digit(at) {
            return Ok(at);
        }
        at += 1;
    }
}

fn invalid_suffix(suffix: &[u8]) -> NumberError {
    NumberError::Suffix(String::from_utf8_lossy(suffix).into_owned())
}

fn integer(digits: &[u8], radix: u32, suffix: &[u8]) -> Result<Integer, NumberError> {
    let mut value = 0u128;
    for digit in digits.iter().filter(|&&byte| byte != b'\'').map(|&byte| char::from(byte)) {
        let next = u128::from(digit.to_digit(radix).ok_or(NumberError::Digit { digit, radix })?);
        value = value.checked_mul(radix.into()).and_then(|v| v.checked_add(next)).ok_or(NumberError::TooLarge)?;
    }
    let mut result =
        Integer { value, is_decimal: radix == 10, unsigned: false, size: IntegerSize::Plain, imaginary: false };
    let mut rest = suffix;
    while !rest.is_empty() {
        let unsized_so_far = result.size == IntegerSize::Plain;
        match rest {
            [b'u' | b'U', tail @ ..] if !result.unsigned => (result.unsigned, rest) = (true, tail),
            [b'i' | b'I' | b'j' | b'J', tail @ ..] if !result.imaginary => (result.imaginary, rest) = (true, tail),
            [b'l', b'l', tail @ ..] | [b'L', b'L', tail @ ..] if unsized_so_far => {
                (result.size, rest) = (IntegerSize::LongLong, tail);
            }
            [b'l' | b'L', tail @ ..] if unsized_so_far => (result.size, rest) = (IntegerSize::Long, tail),
            [b'w', b'b', tail @ ..] | [b'W', b'B', tail @ ..] if unsized_so_far => {
                (result.size, rest) = (IntegerSize::BitInt, tail);
            }
            _ => return Err(invalid_suffix(suffix)),
        }
    }
    Ok(result)
}

/// The whole part is `spelling[start..end]`.
fn float(spelling: &[u8], start: usize, mut end: usize) -> Result<Float, NumberError> {
    let hexadecimal = start != 0;
    let mut count = end - start;
    if spelling[end] == b'.' {
        let fraction = end + 1;
        end = digits_end(spelling, fraction, hexadecimal)?;
        count += end - fraction;
    }
    if count == 0 {
        return Err(NumberError::NoDigits);
    }
    if spelling.get(end).map(u8::to_ascii_lowercase) == Some(if hexadecimal { b'p' } else { b'e' }) {
        let exponent = end + 1 + usize::from(matches!(spelling.get(end + 1), Some(b'+' | b'-')));
        end = digits_end(spelling, exponent, false)?;
        if end == exponent {
            return Err(NumberError::EmptyExponent);
        }
    } else if hexadecimal {
        return Err(NumberError::MissingExponent);
    }
    let (suffix, imaginary) = match &spelling[end..] {
        [b'i' | b'I' | b'j' | b'J', rest @ ..] | [rest @ .., b'i' | b'I' | b'j' | b'J'] => (rest, true),
        rest => (rest, false),
    };
    let suffix = match suffix {
        b"" | b"d" | b"D" => FloatSuffix::None,
        b"f" | b"F" => FloatSuffix::F,
        b"l" | b"L" => FloatSuffix::L,
        b"f16" | b"F16" => FloatSuffix::F16,
        b"f32" | b"F32" => FloatSuffix::F32,
        b"f64" | b"F64" => FloatSuffix::F64,
        b"f128" | b"F128" | b"q" | b"Q" => FloatSuffix::F128,
        b"f32x" | b"F32x" => FloatSuffix::F32x,
        b"f64x" | b"F64x" | b"w" | b"W" => FloatSuffix::F64x,
        b"df" | b"dd" | b"dl" | b"DF" | b"DD" | b"DL" => return Err(NumberError::DecimalFloat),
        _ => return Err(invalid_suffix(&spelling[end..])),
    };
    let digits = spelling[..end].iter().filter(|&&byte| byte != b'\'').map(|&byte| char::from(byte)).collect();
    Ok(Float { digits, suffix, imaginary })
}
