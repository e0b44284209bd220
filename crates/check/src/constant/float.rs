//! Floating arithmetic in every format, on bits.

use std::cmp::Ordering;

use cbcc_types::{Format, Integer};
use rustc_apfloat::ieee::{Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Round};

use crate::typed::{BinaryOp, Classify, Math};

/// Evaluates `$body` with `$float` naming the type of `$format`.
macro_rules! in_format {
    ($format:expr, $float:ident => $body:expr) => {
        in_format!($format, $float, $body, Half Half, Single Single, Double Double, X87 X87DoubleExtended, Quad Quad)
    };
    ($format:expr, $float:ident, $body:expr, $($variant:ident $ty:ident),*) => {
        match $format {
            $(Format::$variant => {
                type $float = $ty;
                $body
            })*
        }
    };
}

fn decode<F: Float>(bits: i128) -> F {
    F::from_bits(bits as u128)
}

fn encode<F: Float>(value: F) -> i128 {
    value.to_bits() as i128
}

#[inline]
pub(super) fn width(format: Format) -> u32 {
    in_format!(format, F => F::BITS as u32)
}

#[inline]
pub(super) fn sign(format: Format) -> i128 {
    1 << (width(format) - 1)
}

pub(crate) fn infinity(format: Format) -> i128 {
    in_format!(format, F => encode(F::INFINITY))
}

pub(crate) fn not_a_number(format: Format, is_signaling: bool, payload: Option<u128>) -> i128 {
    in_format!(format, F => encode(if is_signaling { F::snan(payload) } else { F::qnan(payload) }))
}

pub(super) fn parse(format: Format, digits: &str) -> Option<i128> {
    // The standard library rounds as exactly, and is much quicker, but reads no hexadecimal.
    let quick: Option<i128> = match format {
        Format::Single => digits.parse::<f32>().ok().map(|value| value.to_bits().into()),
        Format::Double => digits.parse::<f64>().ok().map(|value| value.to_bits().into()),
        _ => None,
    };
    quick.or_else(|| in_format!(format, F => digits.parse::<F>().ok().map(encode)))
}

pub(super) fn from_integer(format: Format, bits: i128, is_signed: bool) -> i128 {
    in_format!(format, F => encode(if is_signed { F::from_i128(bits).value } else { F::from_u128(bits as u128).value }))
}

/// Saturates.
pub(super) fn to_integer(format: Format, bits: i128, to: Integer) -> i128 {
    let width = usize::from(to.bits);
    in_format!(format, F => match to.is_signed {
        true => decode::<F>(bits).to_i128(width).value,
        false => decode::<F>(bits).to_u128(width).value as i128,
    })
}

pub(super) fn convert(from: Format, bits: i128, to: Format) -> i128 {
    if from == to {
        return bits;
    }
    // Every format fits the widest, so this rounds only once.
    let wide: Quad = in_format!(from, F => FloatConvert::<Quad>::convert(decode::<F>(bits), &mut false).value);
    in_format!(to, F => encode(FloatConvert::<F>::convert(wide, &mut false).value))
}

pub(super) fn binary(format: Format, op: BinaryOp, left: i128, right: i128) -> Option<i128> {
    fn apply<F: Float>(op: BinaryOp, left: F, right: F) -> Option<i128> {
        let result = match op {
            BinaryOp::Add => left + right,
            BinaryOp::Subtract => left - right,
            BinaryOp::Multiply => left * right,
            BinaryOp::Divide => left / right,
            _ => return None,
        };
        Some(encode(result.value))
    }
    in_format!(format, F => apply::<F>(op, decode(left), decode(right)))
}

pub(super) fn order(format: Format, left: i128, right: i128) -> Option<Ordering> {
    in_format!(format, F => decode::<F>(left).partial_cmp(&decode::<F>(right)))
}

pub(super) fn classify(format: Format, class: Classify, bits: i128) -> bool {
    fn is_of<F: Float>(class: Classify, value: F) -> bool {
        match class {
            Classify::IsNan => value.is_nan(),
            Classify::IsSignalingNan => value.is_signaling(),
            Classify::IsInfinite => value.is_infinite(),
            Classify::IsFinite => value.is_finite(),
            Classify::IsNormal => value.is_normal(),
            Classify::IsZero => value.is_zero(),
            Classify::SignBit => value.is_negative(),
        }
    }
    in_format!(format, F => is_of::<F>(class, decode(bits)))
}

/// `None` where the result depends on the rounding mode, or the call would set `errno`.
pub(super) fn math(format: Format, math: Math, operands: &[i128]) -> Option<i128> {
    fn apply<F: Float>(math: Math, operands: &[i128]) -> Option<i128> {
        let operand = |index: usize| operands.get(index).map(|&bits| decode::<F>(bits));
        let first = operand(0)?;
        Some(encode(match math {
            Math::Absolute => first.abs(),
            Math::CopySign => first.copy_sign(operand(1)?),
            Math::Floor => first.round_to_integral(Round::TowardNegative).value,
            Math::Ceiling => first.round_to_integral(Round::TowardPositive).value,
            Math::Truncate => first.round_to_integral(Round::TowardZero).value,
            Math::Round => first.round_to_integral(Round::NearestTiesToAway).value,
            Math::Minimum => Float::min(first, operand(1)?),
            Math::Maximum => Float::max(first, operand(1)?),
            Math::FusedMultiplyAdd => {
                Some(first.mul_add(operand(1)?, operand(2)?).value).filter(|sum| sum.is_finite())?
            }
            Math::RoundToCurrent | Math::RoundQuietly => Some(first).filter(|value| value.is_integer())?,
            Math::SquareRoot => return None,
        }))
    }
    match (math, format, operands) {
        (Math::SquareRoot, _, &[bits]) if bits & sign(format) != 0 => None,
        (Math::SquareRoot, Format::Single, &[bits]) => Some(f32::from_bits(bits as u32).sqrt().to_bits().into()),
        (Math::SquareRoot, Format::Double, &[bits]) => Some(f64::from_bits(bits as u64).sqrt().to_bits().into()),
        _ => in_format!(format, F => apply::<F>(math, operands)),
    }
}
