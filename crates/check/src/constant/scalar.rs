//! Arithmetic on the bits of integers, pointers and real floating values.

use std::cmp::Ordering;

use cbcc_types::{Format, Integer, Kind, Rank, Type, Types};

use super::float;
use crate::typed::{BinaryOp, CompareOp};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scalar {
    Integer(Integer),
    Float(Format),
}

impl Scalar {
    #[inline]
    pub fn of(types: &Types, ty: Type) -> Option<Self> {
        match types.kind(ty) {
            Kind::Integer(integer) => Some(Self::Integer(integer)),
            Kind::Pointer(_) | Kind::NullPointer => {
                Some(Self::Integer(Integer { rank: Rank::Long, is_signed: false, bits: 64 }))
            }
            Kind::Float(_) => types.format(ty).map(Self::Float),
            _ => types.integer(ty).map(Self::Integer),
        }
    }

    #[inline]
    pub fn width(self) -> u32 {
        match self {
            Self::Integer(integer) => integer.bits.into(),
            Self::Float(format) => float::width(format),
        }
    }

    pub fn is_bool(self) -> bool {
        matches!(self, Self::Integer(Integer { rank: Rank::Bool, .. }))
    }

    #[inline]
    pub fn wrap(self, bits: i128) -> i128 {
        match self {
            Self::Integer(integer) => integer.wrap(bits),
            Self::Float(_) => bits & (u128::MAX >> (128 - self.width())) as i128,
        }
    }

    #[inline]
    pub fn is_true(self, bits: i128) -> bool {
        match self {
            Self::Integer(_) => bits != 0,
            Self::Float(format) => bits & !float::sign(format) != 0,
        }
    }

    pub fn is_negative(self, bits: i128) -> bool {
        self.order(bits, 0) == Some(Ordering::Less)
    }

    #[inline]
    pub fn negate(self, bits: i128) -> i128 {
        match self {
            Self::Integer(integer) => integer.wrap(bits.wrapping_neg()),
            Self::Float(format) => bits ^ float::sign(format),
        }
    }

    #[inline]
    pub fn convert(self, bits: i128, to: Self) -> i128 {
        match (self, to) {
            _ if to.is_bool() => self.is_true(bits).into(),
            (Self::Integer(_), Self::Integer(to)) => to.wrap(bits),
            (Self::Integer(from), Self::Float(to)) => float::from_integer(to, bits, from.is_signed),
            (Self::Float(from), Self::Integer(to)) => float::to_integer(from, bits, to),
            (Self::Float(from), Self::Float(to)) => float::convert(from, bits, to),
        }
    }

    /// `None` for a division by zero and for a negative count, which are left until the program runs.
    pub fn binary(self, op: BinaryOp, left: i128, right: i128) -> Option<i128> {
        let integer = match self {
            Self::Integer(integer) => integer,
            Self::Float(format) => return float::binary(format, op, left, right),
        };
        let is_shifted_out = right >= i128::from(integer.bits);
        Some(integer.wrap(match op {
            BinaryOp::Add => left.wrapping_add(right),
            BinaryOp::Subtract => left.wrapping_sub(right),
            BinaryOp::Multiply => left.wrapping_mul(right),
            BinaryOp::Divide | BinaryOp::Remainder if right == 0 => return None,
            BinaryOp::Divide if integer.is_signed => left.wrapping_div(right),
            BinaryOp::Divide => (left as u128 / right as u128) as i128,
            BinaryOp::Remainder if integer.is_signed => left.wrapping_rem(right),
            BinaryOp::Remainder => (left as u128 % right as u128) as i128,
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight if right < 0 => return None,
            BinaryOp::ShiftRight if integer.is_signed => left >> right.min(127),
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight if is_shifted_out => 0,
            BinaryOp::ShiftLeft => left << right,
            BinaryOp::ShiftRight => ((left as u128) >> right) as i128,
            BinaryOp::And => left & right,
            BinaryOp::Or => left | right,
            BinaryOp::Xor => left ^ right,
        }))
    }

    /// `None` beside a NaN.
    pub fn order(self, left: i128, right: i128) -> Option<Ordering> {
        match self {
            Self::Integer(integer) if integer.is_signed => Some(left.cmp(&right)),
            Self::Integer(_) => Some((left as u128).cmp(&(right as u128))),
            Self::Float(format) => float::order(format, left, right),
        }
    }

    pub fn compare(self, op: CompareOp, left: i128, right: i128) -> bool {
        satisfies(self.order(left, right), op)
    }
}

pub(super) fn satisfies(order: Option<Ordering>, op: CompareOp) -> bool {
    order.map_or(op == CompareOp::NotEqual, |order| match op {
        CompareOp::Equal => order.is_eq(),
        CompareOp::NotEqual => order.is_ne(),
        CompareOp::Less => order.is_lt(),
        CompareOp::LessEqual => order.is_le(),
        CompareOp::Greater => order.is_gt(),
        CompareOp::GreaterEqual => order.is_ge(),
    })
}
