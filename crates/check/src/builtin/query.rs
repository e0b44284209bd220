//! Built-in functions that ask the compiler something, or tell it.

use cbcc_syntax as syntax;
use cbcc_types::{Kind, Qualifiers, Rank, Type};

use super::Call;
use crate::checker::{Checker, Context};
use crate::constant::Value;
use crate::typed::{Anchor, Builtin, ExprId, Relocation};

#[derive(Clone, Copy)]
pub(super) enum QueryRule {
    IsConstant,
    Choose,
    ClassifyType,
    ExpectWithProbability,
    Line,
    File,
    Function,
}

impl QueryRule {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "constant_p" => Self::IsConstant,
            "choose_expr" => Self::Choose,
            "classify_type" => Self::ClassifyType,
            "expect_with_probability" => Self::ExpectWithProbability,
            "LINE" => Self::Line,
            "FILE" => Self::File,
            "FUNCTION" => Self::Function,
            _ => return None,
        })
    }
}

impl Checker<'_> {
    pub(super) fn query_builtin(&mut self, rule: QueryRule, call: Call) -> Option<ExprId> {
        let count = match rule {
            QueryRule::IsConstant | QueryRule::ClassifyType => 1,
            QueryRule::Choose | QueryRule::ExpectWithProbability => 3,
            QueryRule::Line | QueryRule::File | QueryRule::Function => 0,
        };
        self.count_arguments(call, count, count)?;
        let (Call { arguments, span, .. }, sources) = (call, self.sources);
        Some(match rule {
            QueryRule::IsConstant => {
                let value = self.unevaluated_value(arguments[0]);
                match self.constancy(value) {
                    Some(answer) => self.constant(Type::INT, answer.into(), span),
                    None => self.builtin_node(Builtin::IsConstant, &[value], Type::INT, span),
                }
            }
            QueryRule::Choose => {
                let chosen = if self.integer_constant(arguments[0])? != 0 { 1 } else { 2 };
                self.unevaluated(arguments[3 - chosen]);
                self.expression(arguments[chosen])
            }
            QueryRule::ClassifyType => {
                let value = self.unevaluated_value(arguments[0]);
                self.constant(Type::INT, self.type_class(self.ty(value)), span)
            }
            QueryRule::ExpectWithProbability => self.expect_with_probability(call)?,
            QueryRule::Line => {
                let line = sources.position(span.start).map_or(0, |position| position.line);
                self.constant(Type::INT, line.into(), span)
            }
            QueryRule::File => {
                let path = sources.position(span.start).map(|position| position.path.as_os_str().as_encoded_bytes());
                let bytes = path.unwrap_or_default().iter().copied().chain([0]).collect();
                let text = self.string_object(bytes, Type::CHAR.with(Qualifiers::CONST), span);
                self.decay(text)
            }
            QueryRule::Function => {
                let text = self.function_name(span);
                self.decay(text)
            }
        })
    }

    fn unevaluated_value(&mut self, id: syntax::ExprId) -> ExprId {
        let operand = self.unevaluated(id);
        self.decay(operand)
    }

    /// `None` where only the optimiser can tell.
    fn constancy(&self, value: ExprId) -> Option<bool> {
        let may_wait = self.options.optimises && self.context == Context::Running && self.body.is_some();
        match self.evaluate(value, self.options.optimises) {
            Some(Value::Linked(Relocation::Address { base: Anchor::Global(global), offset: 0 })) => {
                Some(self.linker.states[global].is_literal)
            }
            Some(Value::Linked(_)) => Some(false),
            Some(_) => Some(true),
            None if may_wait && self.types().is_real(self.ty(value)) && !self.has_side_effects(value) => None,
            None => Some(false),
        }
    }

    /// By gcc's numbers, for a value that has been through the default promotions.
    fn type_class(&self, ty: Type) -> i128 {
        match self.types().kind(ty) {
            Kind::Void | Kind::Error => 0,
            Kind::Integer(integer) if integer.rank == Rank::BitInt => 18,
            Kind::Integer(_) | Kind::Enum(_) => 1,
            Kind::Pointer(_) | Kind::NullPointer | Kind::Array { .. } | Kind::Function(_) => 5,
            Kind::Float(_) => 8,
            Kind::Complex(_) => 9,
            Kind::Record(record) => 12 + i128::from(self.types().records[record].is_union),
            Kind::Vector { .. } => 19,
        }
    }

    /// Only a strong expectation is worth passing on, since the hint has no degrees.
    fn expect_with_probability(&mut self, call: Call) -> Option<ExprId> {
        const STRONG: f64 = 0.9;
        let [value, expected, probability] = self.exact_operands(call)?;
        let [value, expected] = [value, expected].map(|operand| self.convert_implicitly(operand, Type::LONG));
        let probability = self.convert_implicitly(probability, Type::DOUBLE);
        Some(match self.evaluate(probability, true) {
            Some(Value::Bits(bits)) if f64::from_bits(bits as u64) >= STRONG => {
                self.builtin_node(Builtin::Expect, &[value, expected], Type::LONG, call.span)
            }
            _ => self.after_effects(expected, value),
        })
    }
}
