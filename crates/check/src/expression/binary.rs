//! The binary operators.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::Span;
use cbcc_syntax::BinaryOp as Written;
use cbcc_types::{Kind, Type, Types};

use crate::checker::Checker;
use crate::typed::{BinaryOp, CompareOp, ExprId, ExprKind};

enum Operator {
    Arithmetic(BinaryOp),
    Compare(CompareOp),
    Logical(fn(ExprId, ExprId) -> ExprKind),
}

fn operator(op: Written) -> Operator {
    use Operator::*;
    match op {
        Written::Multiply => Arithmetic(BinaryOp::Multiply),
        Written::Divide => Arithmetic(BinaryOp::Divide),
        Written::Remainder => Arithmetic(BinaryOp::Remainder),
        Written::Add => Arithmetic(BinaryOp::Add),
        Written::Subtract => Arithmetic(BinaryOp::Subtract),
        Written::ShiftLeft => Arithmetic(BinaryOp::ShiftLeft),
        Written::ShiftRight => Arithmetic(BinaryOp::ShiftRight),
        Written::BitAnd => Arithmetic(BinaryOp::And),
        Written::BitXor => Arithmetic(BinaryOp::Xor),
        Written::BitOr => Arithmetic(BinaryOp::Or),
        Written::Less => Compare(CompareOp::Less),
        Written::Greater => Compare(CompareOp::Greater),
        Written::LessEqual => Compare(CompareOp::LessEqual),
        Written::GreaterEqual => Compare(CompareOp::GreaterEqual),
        Written::Equal => Compare(CompareOp::Equal),
        Written::NotEqual => Compare(CompareOp::NotEqual),
        Written::LogicalAnd => Logical(ExprKind::And),
        Written::LogicalOr => Logical(ExprKind::Or),
    }
}

fn needs_integers(op: BinaryOp) -> bool {
    !matches!(op, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide)
}

impl Checker<'_> {
    #[inline(never)]
    pub fn binary(&mut self, op: Written, left: ExprId, right: ExprId, span: Span) -> ExprId {
        let (a, b) = (self.ty(left), self.ty(right));
        let result = match (self.kind_of(left), self.kind_of(right), operator(op)) {
            (Kind::Error, ..) | (_, Kind::Error, _) => Some(self.error(span)),
            (.., Operator::Logical(join)) => (self.types().is_scalar(a) && self.types().is_scalar(b))
                .then(|| self.folded(join(left, right), Type::INT, span)),
            (Kind::Vector { .. }, _, operator) => self.vector_operation(operator, a, left, right, span),
            (_, Kind::Vector { .. }, operator) => self.vector_operation(operator, b, left, right, span),
            (.., Operator::Compare(op)) => self.comparison(op, left, right, span),
            (Kind::Pointer(_), _, Operator::Arithmetic(op)) => self.pointer_arithmetic(op, left, right, span),
            (_, Kind::Pointer(_), Operator::Arithmetic(op @ BinaryOp::Add)) => {
                self.pointer_arithmetic(op, right, left, span)
            }
            (.., Operator::Arithmetic(op)) => self.arithmetic(op, left, right, span),
        };
        result.unwrap_or_else(|| self.fail(says::invalid_operands(span, op.spelling(), self.show(a), self.show(b))))
    }

    fn arithmetic(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> Option<ExprId> {
        let types = self.types();
        let suits = |ty: Type| if needs_integers(op) { types.integer(ty).is_some() } else { types.is_arithmetic(ty) };
        if !suits(self.ty(left)) || !suits(self.ty(right)) {
            return None;
        }
        if matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight) {
            let (left, right) = (self.promote(left), self.promote(right));
            self.warn_of_operation(op, left, right, span);
            return Some(self.folded(ExprKind::Binary { op, left, right }, self.ty(left), span));
        }
        let ty = self.common_type(left, right);
        let part = self.types().real_part(ty);
        // A real operand stays real, so that an infinite or a signed zero in the other one is not disturbed.
        let [left, right] = [left, right].map(|operand| {
            let stays_real =
                part != ty && self.types().format(part).is_some() && self.types().is_real(self.ty(operand));
            self.convert(operand, if stays_real { part } else { ty })
        });
        self.warn_of_operation(op, left, right, span);
        Some(self.folded(ExprKind::Binary { op, left, right }, ty, span))
    }

    fn pointer_arithmetic(&mut self, op: BinaryOp, pointer: ExprId, other: ExprId, span: Span) -> Option<ExprId> {
        let ty = self.program.types.plain_pointer(self.ty(pointer));
        let element = self.types().pointee(ty)?;
        let has_unit_size = matches!(self.types().kind(element), Kind::Void | Kind::Function(_));
        if !has_unit_size && !self.require_complete(element, "what this points to", self.span(pointer)) {
            return Some(self.error(span));
        }
        let scale = self.types().has_variable_size(element).then(|| {
            let size = self.size_of(element, span);
            self.convert(size, Type::LONG)
        });
        let scaled = |checker: &mut Self, op: BinaryOp, left: ExprId| {
            scale.map_or(left, |right| checker.make(ExprKind::Binary { op, left, right }, Type::LONG, span))
        };
        match (op, self.types().pointee(self.ty(other))) {
            (BinaryOp::Subtract, Some(to)) if self.types().compatible_unqualified(element, to) => {
                let distance =
                    self.make(ExprKind::Distance { left: pointer, right: other }, Type::POINTER_DIFFERENCE, span);
                Some(scaled(self, BinaryOp::Divide, distance))
            }
            (BinaryOp::Add | BinaryOp::Subtract, None) if self.types().integer(self.ty(other)).is_some() => {
                let mut index = self.convert(other, Type::LONG);
                if op == BinaryOp::Subtract {
                    index = self.folded(ExprKind::Negate(index), Type::LONG, span);
                }
                let index = scaled(self, BinaryOp::Multiply, index);
                Some(self.make(ExprKind::Advance { pointer, index }, ty, span))
            }
            _ => None,
        }
    }

    fn comparison(&mut self, op: CompareOp, left: ExprId, right: ExprId, span: Span) -> Option<ExprId> {
        let (a, b, types) = (self.ty(left), self.ty(right), self.types());
        let is_equality = matches!(op, CompareOp::Equal | CompareOp::NotEqual);
        let suits = |ty: Type| if is_equality { types.is_arithmetic(ty) } else { types.is_real(ty) };
        let ty = match (types.kind(a), types.kind(b)) {
            _ if suits(a) && suits(b) => self.common_type(left, right),
            (Kind::Pointer(_), _) if self.is_null_constant(right) => a,
            (_, Kind::Pointer(_)) if self.is_null_constant(left) => b,
            (Kind::Pointer(x), Kind::Pointer(y)) => {
                if !(types.is_void(x) || types.is_void(y) || types.compatible_unqualified(x, y)) {
                    self.report(says::distinct_pointers(span, self.show(a), self.show(b)));
                }
                a
            }
            (Kind::Pointer(_), _) | (_, Kind::Pointer(_)) if types.integer(a).or(types.integer(b)).is_some() => {
                self.report(says::pointer_and_integer(span, self.show(a), self.show(b)));
                Type::VOID_POINTER
            }
            _ if is_equality && self.is_null_constant(left) && self.is_null_constant(right) => Type::VOID_POINTER,
            _ => return None,
        };
        let [left, right] = [left, right].map(|operand| {
            let are_pointers = self.types().pointee(ty).is_some() && self.types().pointee(self.ty(operand)).is_some();
            if are_pointers { operand } else { self.convert(operand, ty) }
        });
        Some(self.folded(ExprKind::Compare { op, left, right }, Type::INT, span))
    }

    fn vector_operation(
        &mut self,
        operator: Operator,
        ty: Type,
        left: ExprId,
        right: ExprId,
        span: Span,
    ) -> Option<ExprId> {
        let Kind::Vector { element, lanes } = self.types().kind(ty) else { return None };
        let (left, right) = (self.as_vector(left, ty, element)?, self.as_vector(right, ty, element)?);
        match operator {
            Operator::Arithmetic(op) if !needs_integers(op) || self.types().integer(element).is_some() => {
                Some(self.make(ExprKind::Binary { op, left, right }, ty, span))
            }
            Operator::Compare(op) => {
                let element = Types::integer_of_size(self.types().size(element), true)?;
                let ty = self.program.types.intern(Kind::Vector { element, lanes });
                Some(self.make(ExprKind::Compare { op, left, right }, ty, span))
            }
            _ => None,
        }
    }

    /// A scalar goes in every lane, and a vector may differ in the sign of its lanes.
    fn as_vector(&mut self, value: ExprId, ty: Type, element: Type) -> Option<ExprId> {
        let (own, types) = (self.ty(value), self.types());
        match types.kind(own) {
            _ if types.bare(own) == types.bare(ty) => Some(value),
            Kind::Vector { element: other, .. } => {
                let is_alike = (types.size(own), types.size(other), types.format(other))
                    == (types.size(ty), types.size(element), types.format(element));
                is_alike.then(|| self.make(ExprKind::Reinterpret(value), ty, self.span(value)))
            }
            _ if types.integer(own).is_some() || types.format(own).is_some() && types.format(element).is_some() => {
                let lane = self.convert(value, element);
                Some(self.make(ExprKind::Convert(lane), ty, self.span(value)))
            }
            _ => None,
        }
    }
}
