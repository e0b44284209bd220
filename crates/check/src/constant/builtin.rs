//! What built-in functions give for constant arguments.

use std::cmp::Ordering;

use cbcc_types::{Integer, Type};

use super::evaluate::{Evaluator, Leniency};
use super::{Value, float};
use crate::builtin::TextFunction;
use crate::checker::Checker;
use crate::typed::{Anchor, Bit, Builtin, ExprId, Overflow, Relocation};

impl<'c> Evaluator<'c, '_> {
    pub fn builtin(&mut self, builtin: Builtin, arguments: &[ExprId], ty: Type) -> Option<Value> {
        let first = *arguments.first()?;
        let operand = self.checker.ty(first);
        let bits = match builtin {
            Builtin::Math(math) => {
                let operands: Vec<i128> =
                    arguments.iter().map(|&argument| self.bits(argument)).collect::<Option<_>>()?;
                float::math(self.types.format(ty)?, math, &operands)?
            }
            Builtin::Bit(bit) => {
                self.scalar(ty)?.wrap(count_bits(bit, self.types.integer(operand)?, self.bits(first)?))
            }
            Builtin::Classify(class) => float::classify(self.types.format(operand)?, class, self.bits(first)?).into(),
            Builtin::IsUnordered | Builtin::IsLessOrGreater => {
                let order = self.scalar(operand)?.order(self.bits(first)?, self.bits(arguments[1])?);
                i128::from(if builtin == Builtin::IsUnordered {
                    order.is_none()
                } else {
                    order.is_some_and(Ordering::is_ne)
                })
            }
            Builtin::IsConstant if self.leniency == Leniency::Final => 0,
            Builtin::Expect if !self.checker.has_side_effects(arguments[1]) => return self.value(first),
            Builtin::Complex => return Some(Value::Complex([self.bits(first)?, self.bits(arguments[1])?])),
            Builtin::ConvertVector => return self.convert(first, ty),
            Builtin::ShuffleConstant => {
                let lanes = [self.lanes(first)?, self.lanes(arguments[1])?].concat();
                let chosen = |&number: &ExprId| lanes.get(self.checker.integer_of(number)?.max(0) as usize).copied();
                return self.vector(ty, arguments[2..].iter().map(chosen));
            }
            _ => return None,
        };
        Some(Value::Bits(bits))
    }

    /// The bytes that a pointer leads to, up to a terminator.
    fn text(&mut self, pointer: ExprId) -> Option<&'c [u8]> {
        let Value::Linked(Relocation::Address { base: Anchor::Global(global), offset }) = self.value(pointer)? else {
            return None;
        };
        let image = self.contents(global).filter(|image| image.relocations.is_empty())?;
        let start = u64::try_from(offset).ok().filter(|&start| start < image.size)?;
        let rest = image.bytes.get(start as usize..).unwrap_or_default();
        match rest.iter().position(|&byte| byte == 0) {
            Some(end) => Some(&rest[..end]),
            None => ((image.bytes.len() as u64) < image.size).then_some(rest),
        }
    }

    pub fn text_call(&mut self, callee: ExprId, arguments: &[ExprId]) -> Option<Value> {
        let function = self.checker.text_function(self.checker.direct_callee(callee)?)?;
        Some(Value::Bits(match (function, arguments) {
            (TextFunction::Length, &[text]) => self.text(text)?.len() as i128,
            (TextFunction::Compare, &[left, right]) => self.text(left)?.cmp(self.text(right)?) as i128,
            _ => return None,
        }))
    }
}

impl Checker<'_> {
    /// The string that a pointer is known to lead to, without its terminator.
    pub fn known_text(&self, pointer: ExprId) -> Option<&[u8]> {
        Evaluator::new(self, Leniency::Strict).text(pointer)
    }
}

fn count_bits(bit: Bit, integer: Integer, value: i128) -> i128 {
    let (width, spare) = (u32::from(integer.bits), 128 - u32::from(integer.bits));
    let at_top = (value as u128) << spare;
    let count = match bit {
        Bit::LeadingZeros => at_top.leading_zeros().min(width),
        Bit::TrailingZeros => value.trailing_zeros().min(width),
        Bit::RedundantSignBits => at_top.leading_zeros().max(at_top.leading_ones()).min(width) - 1,
        Bit::FirstSet if value == 0 => 0,
        Bit::FirstSet => value.trailing_zeros() + 1,
        Bit::Population => at_top.count_ones(),
        Bit::Parity => at_top.count_ones() % 2,
        Bit::ByteSwap => return at_top.swap_bytes() as i128,
        Bit::Absolute => return value.wrapping_abs(),
    };
    count.into()
}

/// Whether the exact result is outside the range of `result`.
pub(crate) fn overflows(op: Overflow, operands: [(Integer, i128); 2], result: Integer) -> bool {
    // A sign and a magnitude hold every value of every type.
    let [(is_negative, left), (other_is_negative, right)] =
        operands.map(
            |(integer, value)| {
                if integer.is_signed { (value < 0, value.unsigned_abs()) } else { (false, value as u128) }
            },
        );
    let (is_negative, magnitude) = match op {
        Overflow::Multiply => (is_negative != other_is_negative, left.checked_mul(right)),
        _ if (is_negative == other_is_negative) == (op == Overflow::Add) => (is_negative, left.checked_add(right)),
        _ => (is_negative == (left >= right), Some(left.abs_diff(right))),
    };
    let all = u128::MAX >> (128 - u32::from(result.bits));
    let limit = match (result.is_signed, is_negative) {
        (true, _) => all / 2 + u128::from(is_negative),
        (false, true) => 0,
        (false, false) => all,
    };
    magnitude.is_none_or(|magnitude| magnitude > limit)
}
