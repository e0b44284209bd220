//! Built-in functions that rearrange and convert the lanes of vectors.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::Span;
use cbcc_types::{Kind, Type};

use super::Call;
use crate::checker::Checker;
use crate::typed::{Builtin, ExprId};

impl Checker<'_> {
    /// The type of its lanes, and their number.
    fn vector_operand(&mut self, value: ExprId) -> Option<(Type, u16)> {
        match self.kind_of(value) {
            Kind::Vector { element, lanes } => Some((self.types().bare(element), lanes)),
            _ => self.reject_type(value, "a vector"),
        }
    }

    fn require_same_vector(&mut self, first: ExprId, second: ExprId) -> Option<(Type, u16)> {
        let shape = self.vector_operand(first)?;
        if self.vector_operand(second)? != shape {
            return self.reject_type(second, &format!("`{}`", self.show(self.ty(first))));
        }
        Some(shape)
    }

    pub fn convert_vector(&mut self, operand: ExprId, ty: Type, span: Span) -> ExprId {
        match (self.vector_operand(operand), self.types().kind(ty)) {
            (None, _) | (_, Kind::Error) => self.error(span),
            (Some((_, count)), Kind::Vector { lanes, .. }) if lanes == count => {
                self.builtin_node(Builtin::ConvertVector, &[operand], ty.unqualified(), span)
            }
            (Some((_, count)), _) => {
                self.fail(says::wrong_type(span, format_args!("a vector of {count} lanes"), self.show(ty)))
            }
        }
    }

    pub(super) fn shuffle_by_vector(&mut self, call: Call) -> Option<ExprId> {
        let values = self.builtin_operands(call, 2, 3)?;
        let (_, lanes) = self.require_same_vector(values[0], values[values.len() - 2])?;
        let numbers = values[values.len() - 1];
        let (element, count) = self.vector_operand(numbers)?;
        if count != lanes || self.types().integer(element).is_none() {
            return self.reject_type(numbers, &format!("a vector of {lanes} integers"));
        }
        Some(self.builtin_node(Builtin::Shuffle, &values, self.ty(values[0]), call.span))
    }

    pub(super) fn shuffle_by_constants(&mut self, call: Call) -> Option<ExprId> {
        let mut values = self.builtin_operands(call, 3, usize::MAX)?;
        let (element, lanes) = self.require_same_vector(values[0], values[1])?;
        for value in &mut values[2..] {
            let number = self.bounded_operand(*value, -1, 2 * i128::from(lanes) - 1)?;
            *value = self.constant(Type::INT, number, call.span);
        }
        let count = values.len() - 2;
        let ty = match u16::try_from(count) {
            Ok(count) if count == lanes => self.ty(values[0]),
            Ok(lanes) if lanes.is_power_of_two() => self.program.types.intern(Kind::Vector { element, lanes }),
            _ => {
                return self.reject(says::argument_count(call.span, "a number of lanes that is a power of two", count));
            }
        };
        Some(self.builtin_node(Builtin::ShuffleConstant, &values, ty, call.span))
    }
}
