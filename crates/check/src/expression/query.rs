//! The operators that ask about types: `sizeof`, `_Alignof`, `offsetof` and `_Generic`.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::Span;
use cbcc_syntax::{self as syntax, Designator, Operand};
use cbcc_types::{Kind, Length, Type};

use crate::checker::Checker;
use crate::typed::{BinaryOp, ExprId, ExprKind, LocalId};

impl Checker<'_> {
    pub fn size_of(&mut self, ty: Type, span: Span) -> ExprId {
        match self.types().kind(ty) {
            Kind::Array { element, length } if self.types().has_variable_size(ty) => {
                let left = match length {
                    Length::Fixed(length) => self.constant(Type::SIZE, length.into(), span),
                    _ => {
                        let local = match length {
                            Length::Variable(local) => LocalId::from_u32(local),
                            // Only a prototype can ask, and nothing there runs.
                            _ => self.new_local(cbcc_source::Symbol::EMPTY, Type::SIZE, span.start),
                        };
                        let place = self.make(ExprKind::Local(local), Type::SIZE, span);
                        self.decay(place)
                    }
                };
                let right = self.size_of(element, span);
                self.make(ExprKind::Binary { op: BinaryOp::Multiply, left, right }, Type::SIZE, span)
            }
            _ if self.is_measurable(ty, span) => self.constant(Type::SIZE, self.types().size(ty).into(), span),
            _ => self.error(span),
        }
    }

    fn is_measurable(&mut self, ty: Type, span: Span) -> bool {
        match self.types().kind(ty) {
            Kind::Error => false,
            Kind::Void | Kind::Function(_) => true,
            _ => self.require_complete(ty, "this operand", span),
        }
    }

    pub(super) fn written_size(&mut self, operand: Operand, span: Span) -> ExprId {
        let mark = self.pending_sizes.len();
        let (ty, expression) = self.operand_type(operand, "sizeof");
        let (mut effects, size) = (self.pending_sizes.split_off(mark), self.size_of(ty, span));
        if !self.types().has_variable_size(ty) {
            return size;
        }
        effects.extend(expression.map(|expression| self.decay(expression)));
        effects.into_iter().rfold(size, |rest, effect| self.sequence(effect, rest))
    }

    fn operand_type(&mut self, operand: Operand, operator: &str) -> (Type, Option<ExprId>) {
        match operand {
            Operand::Type(name) => (self.type_name(name), None),
            Operand::Expr(expression) => {
                let expression = self.unevaluated(expression);
                self.refuse_bit_field(expression, operator);
                (self.ty(expression), Some(expression))
            }
        }
    }

    pub(super) fn written_alignment(&mut self, operand: Operand, span: Span) -> ExprId {
        let mark = self.pending_sizes.len();
        let (ty, expression) = self.operand_type(operand, "_Alignof");
        self.pending_sizes.truncate(mark);
        if !self.is_measurable(self.types().innermost(ty), span) {
            return self.error(span);
        }
        let align = match expression.map(|expression| self.program[expression].kind) {
            Some(ExprKind::Local(local)) => self.program[local].align,
            Some(ExprKind::Member { field, .. }) => self.types().fields[field].align,
            Some(ExprKind::Global(global)) => {
                let of_code = self.program[global].attributes.as_ref().and_then(|attributes| attributes.machine.align);
                of_code.map_or(self.program[global].align, |align| align.bytes()).max(self.types().align(ty))
            }
            _ => self.types().align(ty),
        };
        self.constant(Type::SIZE, align.into(), span)
    }

    pub(super) fn offset_of(&mut self, mut ty: Type, path: &[Designator], span: Span) -> ExprId {
        let mut offset = self.constant(Type::SIZE, 0, span);
        for &step in path {
            let further = match (step, self.types().kind(ty)) {
                (_, Kind::Error) => None,
                (Designator::Field(name), _) => self.member_offset(&mut ty, name),
                (Designator::Index(index), Kind::Array { element, .. }) => {
                    ty = element;
                    let (index, size) = (self.integer_value(index), self.size_of(element, span));
                    index.map(|index| self.binary(syntax::BinaryOp::Multiply, index, size, span))
                }
                _ => Some(self.fail(says::designator_kind(span, self.show(ty)))),
            };
            let Some(further) = further else { return self.error(span) };
            let further = self.convert(further, Type::SIZE);
            offset = self.binary(syntax::BinaryOp::Add, offset, further, span);
        }
        offset
    }

    fn member_offset(&mut self, ty: &mut Type, name: syntax::Name) -> Option<ExprId> {
        let mut offset = 0;
        loop {
            let field = self.find_field(*ty, name)?;
            let field = self.types().fields[field];
            (*ty, offset) = (field.ty, offset + field.offset);
            if field.bits.is_some() {
                return Some(self.fail(says::bit_field_query(name.span, "offsetof")));
            }
            if field.name.is_some() {
                return Some(self.constant(Type::SIZE, offset.into(), name.span));
            }
        }
    }

    pub(super) fn generic(&mut self, selection: &syntax::Generic, span: Span) -> ExprId {
        let (tree, mark) = (self.tree, self.pending_sizes.len());
        let controlling = match selection.controlling {
            Operand::Type(name) => self.type_name(name),
            Operand::Expr(expression) => {
                let expression = self.unevaluated(expression);
                let value = self.decay(expression);
                self.ty(value)
            }
        };
        let mut seen: Vec<Option<Type>> = Vec::new();
        for association in &tree[selection.associations] {
            let ty = association.of.map(|name| self.type_name(name));
            let clashes = |other: &Option<Type>| match (ty, *other) {
                (Some(a), Some(b)) => {
                    !self.types().is_error(a) && !self.types().is_error(b) && self.types().compatible(a, b)
                }
                (a, b) => a == b,
            };
            if seen.iter().any(clashes) {
                let what = format!("`{}`", ty.map_or("default".into(), |ty| self.show(ty)));
                self.report(says::duplicate_association(association.span, what));
            }
            seen.push(ty);
        }
        self.pending_sizes.truncate(mark);
        let exact = seen.iter().position(|ty| ty.is_some_and(|ty| self.types().compatible(ty, controlling)));
        let chosen = exact.or_else(|| seen.iter().position(Option::is_none));
        let mut result = None;
        for (index, association) in tree[selection.associations].iter().enumerate() {
            match chosen == Some(index) {
                true => result = Some(self.expression(association.value)),
                false => _ = self.unevaluated(association.value),
            }
        }
        match result {
            _ if self.types().is_error(controlling) => self.error(span),
            Some(result) => result,
            None => self.fail(says::no_association(span, self.show(controlling))),
        }
    }
}
