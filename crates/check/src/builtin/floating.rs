//! Built-in functions that make, classify and compare floating values, for any floating type.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::Span;
use cbcc_syntax::BinaryOp;
use cbcc_types::{Kind, Type};

use super::Call;
use super::table::floating_forms;
use crate::checker::Checker;
use crate::constant::{infinity, not_a_number};
use crate::typed::{Builtin, Classify, ExprId};

#[derive(Clone, Copy)]
pub(super) enum FloatingRule {
    Infinity(Type),
    Nan {
        is_signaling: bool,
        ty: Type,
    },
    /// With the type to convert to, if the name gives one.
    Test(Classify, Option<Type>),
    IsSubnormal,
    SignedInfinity,
    Class,
    Compare(BinaryOp),
    Relation(Builtin),
    Complex,
    Dispatch,
}

impl FloatingRule {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "isnan" => Self::Test(Classify::IsNan, None),
            "issignaling" => Self::Test(Classify::IsSignalingNan, None),
            "isinf" => Self::Test(Classify::IsInfinite, None),
            "isfinite" => Self::Test(Classify::IsFinite, None),
            "isnormal" => Self::Test(Classify::IsNormal, None),
            "iszero" => Self::Test(Classify::IsZero, None),
            "signbit" => Self::Test(Classify::SignBit, None),
            "issubnormal" => Self::IsSubnormal,
            "isinf_sign" => Self::SignedInfinity,
            "fpclassify" => Self::Class,
            "isgreater" => Self::Compare(BinaryOp::Greater),
            "isgreaterequal" => Self::Compare(BinaryOp::GreaterEqual),
            "isless" => Self::Compare(BinaryOp::Less),
            "islessequal" => Self::Compare(BinaryOp::LessEqual),
            "islessgreater" => Self::Relation(Builtin::IsLessOrGreater),
            "isunordered" => Self::Relation(Builtin::IsUnordered),
            "complex" => Self::Complex,
            "tgmath" => Self::Dispatch,
            _ => floating_forms(name).find_map(|(stem, _, ty)| Self::suffixed(stem, ty))?,
        })
    }

    fn suffixed(stem: &str, ty: Type) -> Option<Self> {
        Some(match stem {
            "inf" | "huge_val" => Self::Infinity(ty),
            "nan" | "nans" => Self::Nan { is_signaling: stem == "nans", ty },
            "isnan" => Self::Test(Classify::IsNan, Some(ty)),
            "isinf" => Self::Test(Classify::IsInfinite, Some(ty)),
            "finite" => Self::Test(Classify::IsFinite, Some(ty)),
            "signbit" => Self::Test(Classify::SignBit, Some(ty)),
            _ => return None,
        })
    }
}

/// Reads the argument of `nan` as `strtoull` would. An empty one asks for no payload.
fn payload(text: &[u8]) -> Option<Option<u128>> {
    let (digits, radix) = match text {
        [] => return Some(None),
        [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
        [b'0', ..] => (text, 8),
        _ => (text, 10),
    };
    u128::from_str_radix(std::str::from_utf8(digits).ok()?, radix).ok().map(Some)
}

impl Checker<'_> {
    pub(super) fn floating_builtin(&mut self, rule: FloatingRule, call: Call) -> Option<ExprId> {
        let span = call.span;
        match rule {
            FloatingRule::Infinity(ty) => {
                self.count_arguments(call, 0, 0)?;
                Some(self.constant(ty, infinity(self.types().format(ty)?), span))
            }
            FloatingRule::Nan { is_signaling, ty } => {
                let [text] = self.exact_operands(call)?;
                match self.known_text(text).and_then(payload) {
                    Some(payload) => {
                        Some(self.constant(ty, not_a_number(self.types().format(ty)?, is_signaling, payload), span))
                    }
                    None => self.defer_to_library(call, &[text]).or_else(|| {
                        self.reject(says::not_constant(self.span(text), "a string that is empty or a number"))
                    }),
                }
            }
            FloatingRule::Test(class, ty) => {
                let [value] = self.exact_operands(call)?;
                let value = ty.map_or(value, |ty| self.convert_implicitly(value, ty));
                self.floating_operand(value)?;
                Some(self.class_test(class, value, span))
            }
            FloatingRule::IsSubnormal => {
                let [value] = self.exact_operands(call)?;
                let [no, yes] = [0, 1].map(|answer| self.constant(Type::INT, answer, span));
                self.select_by_class([no, no, no, yes, no], value, span)
            }
            FloatingRule::Class => {
                let [nan, infinite, normal, subnormal, zero, value] = self.exact_operands(call)?;
                let answers =
                    [nan, infinite, normal, subnormal, zero].map(|answer| self.convert_implicitly(answer, Type::INT));
                self.select_by_class(answers, value, span)
            }
            FloatingRule::SignedInfinity => {
                let [value] = self.exact_operands(call)?;
                self.floating_operand(value)?;
                let [below, neither, above] = [-1, 0, 1].map(|answer| self.constant(Type::INT, answer, span));
                Some(self.reusing(value, |checker, value| {
                    let is_negative = checker.class_test(Classify::SignBit, value, span);
                    let sign = checker.choose(is_negative, below, above, span);
                    let is_infinite = checker.class_test(Classify::IsInfinite, value, span);
                    checker.choose(is_infinite, sign, neither, span)
                }))
            }
            FloatingRule::Compare(op) => {
                let [left, right] = self.floating_pair(call)?;
                Some(self.binary(op, left, right, span))
            }
            FloatingRule::Relation(builtin) => {
                let pair = self.floating_pair(call)?;
                Some(self.builtin_node(builtin, &pair, Type::INT, span))
            }
            FloatingRule::Complex => {
                let [real, imaginary] = self.exact_operands(call)?;
                self.floating_operand(real)?;
                let part = self.types().bare(self.ty(real));
                if self.types().bare(self.ty(imaginary)) != part {
                    return self.reject_type(imaginary, &format!("`{}`", self.show(part)));
                }
                let ty = self.program.types.intern(Kind::Complex(part));
                Some(self.builtin_node(Builtin::Complex, &[real, imaginary], ty, span))
            }
            FloatingRule::Dispatch => self.type_generic_call(call),
        }
    }

    fn floating_operand(&mut self, value: ExprId) -> Option<()> {
        self.types().format(self.ty(value)).map(drop).or_else(|| self.reject_type(value, "a real floating value"))
    }

    fn floating_pair(&mut self, call: Call) -> Option<[ExprId; 2]> {
        let [left, right] = self.exact_operands(call)?;
        if let Some(other) = [left, right].into_iter().find(|&value| !self.types().is_real(self.ty(value))) {
            return self.reject_type(other, "a real number");
        }
        let (left, right) = self.balance(left, right);
        self.floating_operand(left).map(|()| [left, right])
    }

    fn class_test(&mut self, class: Classify, value: ExprId, span: Span) -> ExprId {
        self.builtin_node(Builtin::Classify(class), &[value], Type::INT, span)
    }

    fn select_by_class(&mut self, answers: [ExprId; 5], value: ExprId, span: Span) -> Option<ExprId> {
        self.floating_operand(value)?;
        let [nan, infinite, normal, subnormal, zero] = answers;
        let cases = [
            (Classify::IsNormal, normal),
            (Classify::IsZero, zero),
            (Classify::IsNan, nan),
            (Classify::IsInfinite, infinite),
        ];
        Some(self.reusing(value, |checker, value| {
            cases.into_iter().rfold(subnormal, |otherwise, (class, answer)| {
                let test = checker.class_test(class, value, span);
                checker.choose(test, answer, otherwise, span)
            })
        }))
    }

    /// `__builtin_tgmath`: the versions of a function, and then the arguments that choose one of them.
    fn type_generic_call(&mut self, call: Call) -> Option<ExprId> {
        let values = self.builtin_operands(call, 3, usize::MAX)?;
        let parameters_of = |checker: &Self, value: ExprId| {
            let function = checker.types().function(checker.types().pointee(checker.ty(value))?)?;
            Some(function.parameters.iter().map(|&ty| checker.types().bare(ty)).collect::<Vec<Type>>())
        };
        let versions: Vec<Vec<Type>> = values.iter().map_while(|&value| parameters_of(self, value)).collect();
        let arguments = &values[versions.len()..];
        if versions.is_empty() || versions.iter().any(|parameters| parameters.len() != arguments.len()) {
            return self.reject(says::not_constant(call.span, "functions, and then as many arguments as each takes"));
        }
        let varies = |&index: &usize| versions.iter().any(|parameters| parameters[index] != versions[0][index]);
        let generic: Vec<usize> = (0..arguments.len()).filter(varies).collect();
        let (mut wanted, mut is_complex) = (Type::FLOAT16, false);
        for &index in &generic {
            let ty = self.ty(arguments[index]);
            let part = self.types().real_part(ty);
            is_complex |= part != ty;
            let part = if self.types().format(part).is_some() { self.types().bare(part) } else { Type::DOUBLE };
            wanted = self.program.types.common_real(wanted, part);
        }
        // The best version has the very type, or else the narrowest that holds it, and is real if it can be.
        let types = self.types();
        let fit = |parameters: &Vec<Type>| {
            let ty = parameters[*generic.first()?];
            let part = types.real_part(ty);
            let (format, needed) = (types.format(part)? as u8, types.format(wanted)? as u8);
            (part != ty || !is_complex).then_some((
                format < needed,
                format.abs_diff(needed),
                part != wanted,
                part != ty,
            ))
        };
        let best = versions.iter().enumerate().filter_map(|(index, parameters)| Some((fit(parameters)?, index))).min();
        let Some((_, index)) = best else {
            return self.reject(says::not_constant(call.span, "arguments that one of these functions takes"));
        };
        Some(self.apply(values[index], arguments, call.span))
    }
}
