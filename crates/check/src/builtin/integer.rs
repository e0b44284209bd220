//! Built-in functions that count and move bits, and arithmetic that reports overflow.

use cbcc_syntax::BinaryOp;
use cbcc_types::{Integer, Kind, Rank, Type, Types};

use super::Call;
use crate::checker::Checker;
use crate::constant::overflows;
use crate::typed::{Bit, Builtin, ExprId, ExprKind, Overflow};

#[derive(Clone, Copy)]
pub(super) enum IntegerRule {
    /// Here and below, a missing type is that of the argument.
    Count(Bit, Option<Type>),
    ByteSwap(Type),
    Rotate {
        is_left: bool,
        ty: Type,
    },
    Overflow(Overflow, Option<Type>),
    WouldOverflow(Overflow),
}

/// The type that a suffix such as `ll` names.
fn suffix_type(suffix: &str, is_signed: bool) -> Option<Type> {
    let (signed, unsigned) = match suffix {
        "" => (Type::INT, Type::UNSIGNED),
        "l" | "imax" => (Type::LONG, Type::UNSIGNED_LONG),
        "ll" => (Type::LONG_LONG, Type::UNSIGNED_LONG_LONG),
        _ => return None,
    };
    Some(if is_signed { signed } else { unsigned })
}

fn unsigned_of_width(width: &str) -> Option<Type> {
    let index = ["8", "16", "32", "64", "128"].iter().position(|&other| other == width)?;
    Types::integer_of_size(1 << index, false)
}

impl IntegerRule {
    pub fn named(name: &str) -> Option<Self> {
        const COUNTS: [(&str, Bit, bool); 6] = [
            ("clz", Bit::LeadingZeros, false),
            ("ctz", Bit::TrailingZeros, false),
            ("popcount", Bit::Population, false),
            ("parity", Bit::Parity, false),
            ("clrsb", Bit::RedundantSignBits, true),
            ("ffs", Bit::FirstSet, true),
        ];
        for (stem, bit, is_signed) in COUNTS {
            match name.strip_prefix(stem) {
                Some("g") => return Some(Self::Count(bit, None)),
                Some(suffix) => return Some(Self::Count(bit, Some(suffix_type(suffix, is_signed)?))),
                None => {}
            }
        }
        let sized = |stem: &str| unsigned_of_width(name.strip_prefix(stem)?);
        sized("bswap")
            .map(Self::ByteSwap)
            .or_else(|| sized("rotateleft").map(|ty| Self::Rotate { is_left: true, ty }))
            .or_else(|| sized("rotateright").map(|ty| Self::Rotate { is_left: false, ty }))
            .or_else(|| Self::overflow_named(name))
    }

    fn overflow_named(name: &str) -> Option<Self> {
        let (head, tail) = name.split_once("_overflow")?;
        let operations = [("add", Overflow::Add), ("sub", Overflow::Subtract), ("mul", Overflow::Multiply)];
        let (op, (sign, suffix)) = operations.into_iter().find_map(|(stem, op)| Some((op, head.split_once(stem)?)))?;
        match (sign, suffix, tail) {
            ("", "", "") => Some(Self::Overflow(op, None)),
            ("", "", "_p") => Some(Self::WouldOverflow(op)),
            ("s" | "u", "" | "l" | "ll", "") => Some(Self::Overflow(op, suffix_type(suffix, sign == "s"))),
            _ => None,
        }
    }
}

impl Checker<'_> {
    pub(super) fn integer_builtin(&mut self, rule: IntegerRule, call: Call) -> Option<ExprId> {
        let span = call.span;
        match rule {
            IntegerRule::Count(bit, None) => self.generic_count(bit, call),
            IntegerRule::Count(bit, Some(ty)) => {
                let [value] = self.exact_operands(call)?;
                let value = self.convert_implicitly(value, ty);
                Some(self.builtin_node(Builtin::Bit(bit), &[value], Type::INT, span))
            }
            IntegerRule::ByteSwap(ty) => {
                let [value] = self.exact_operands(call)?;
                let value = self.convert_implicitly(value, ty);
                Some(self.builtin_node(Builtin::Bit(Bit::ByteSwap), &[value], ty, span))
            }
            IntegerRule::Rotate { is_left, ty } => self.rotation(is_left, ty, call),
            IntegerRule::Overflow(op, ty) => {
                let [mut left, mut right, mut result] = self.exact_operands(call)?;
                if let Some(ty) = ty {
                    let pointer = self.program.types.pointer(ty);
                    [left, right] = [left, right].map(|operand| self.convert_implicitly(operand, ty));
                    result = self.convert_implicitly(result, pointer);
                }
                self.integer_operand(left)?;
                self.integer_operand(right)?;
                let target = self.types().pointee(self.ty(result)).filter(|ty| !ty.is_const());
                if target.and_then(|ty| self.types().integer(ty)).is_none() {
                    return self.reject_type(result, "a pointer to an integer that can be assigned to");
                }
                Some(self.builtin_node(Builtin::Overflow(op), &[left, right, result], Type::BOOL, span))
            }
            IntegerRule::WouldOverflow(op) => self.would_overflow(op, call),
        }
    }

    fn integer_operand(&mut self, value: ExprId) -> Option<Integer> {
        self.types().integer(self.ty(value)).or_else(|| self.reject_type(value, "an integer"))
    }

    /// A count of zeros may have a second argument, which is its result for zero.
    fn generic_count(&mut self, bit: Bit, call: Call) -> Option<ExprId> {
        let most = if matches!(bit, Bit::LeadingZeros | Bit::TrailingZeros) { 2 } else { 1 };
        let values = self.builtin_operands(call, 1, most)?;
        let wants_sign = matches!(bit, Bit::RedundantSignBits | Bit::FirstSet);
        if self.integer_operand(values[0])?.is_signed != wants_sign {
            return self.reject_type(values[0], if wants_sign { "a signed integer" } else { "an unsigned integer" });
        }
        let count =
            |checker: &mut Self, value: ExprId| checker.builtin_node(Builtin::Bit(bit), &[value], Type::INT, call.span);
        let Some(&fallback) = values.get(1) else { return Some(count(self, values[0])) };
        let fallback = self.convert_implicitly(fallback, Type::INT);
        Some(self.reusing(values[0], |checker, value| {
            checker.reusing(fallback, |checker, fallback| {
                let counted = count(checker, value);
                checker.choose(value, counted, fallback, call.span)
            })
        }))
    }

    /// In the shape that LLVM makes one instruction of.
    fn rotation(&mut self, is_left: bool, ty: Type, call: Call) -> Option<ExprId> {
        let [value, count] = self.exact_operands(call)?;
        let (value, count) = (self.convert_implicitly(value, ty), self.convert_implicitly(count, Type::UNSIGNED));
        let span = call.span;
        let mask = self.constant(Type::UNSIGNED, (8 * self.types().size(ty) - 1).into(), span);
        let rotated = self.reusing(value, |checker, value| {
            checker.reusing(count, |checker, count| {
                let opposite = checker.folded(ExprKind::Negate(count), Type::UNSIGNED, span);
                let (up, down) = if is_left { (count, opposite) } else { (opposite, count) };
                let [high, low] = [(BinaryOp::ShiftLeft, up), (BinaryOp::ShiftRight, down)].map(|(op, count)| {
                    let count = checker.binary(BinaryOp::BitAnd, count, mask, span);
                    checker.binary(op, value, count, span)
                });
                checker.binary(BinaryOp::BitOr, high, low, span)
            })
        });
        Some(self.convert(rotated, ty))
    }

    fn would_overflow(&mut self, op: Overflow, call: Call) -> Option<ExprId> {
        let [left, right, sample] = self.exact_operands(call)?;
        let (a, b, mut result) =
            (self.integer_operand(left)?, self.integer_operand(right)?, self.integer_operand(sample)?);
        if let ExprKind::Load(place) = self.program[sample].kind
            && let Some(field) = self.bit_field(place)
        {
            result = Integer { rank: Rank::BitInt, bits: field.width, ..result };
        }
        let answer = match self.known_integer(left).zip(self.known_integer(right)) {
            Some((left, right)) => {
                self.constant(Type::BOOL, overflows(op, [(a, left), (b, right)], result).into(), call.span)
            }
            None => {
                let ty = self.program.types.intern(Kind::Integer(result));
                let place = self.scratch_place(ty, call.span);
                let pointer = self.address_of(place, call.span);
                self.builtin_node(Builtin::Overflow(op), &[left, right, pointer], Type::BOOL, call.span)
            }
        };
        Some(self.after_effects(sample, answer))
    }
}
