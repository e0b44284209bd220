//! Casts.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::Span;
use cbcc_types::{FieldId, Kind, Type};

use crate::checker::Checker;
use crate::typed::{ExprId, ExprKind, Part, PartKind};

impl Checker<'_> {
    pub(super) fn cast(&mut self, value: ExprId, to: Type, span: Span) -> ExprId {
        if self.refuses_data_conversion(value, to) {
            return self.error(span);
        }
        let (from, to, types) = (self.ty(value), to.unqualified(), self.types());
        let is_address = |ty: Type| matches!(types.kind(ty), Kind::Pointer(_));
        let is_bits = |ty: Type| types.integer(ty).is_some() || matches!(types.kind(ty), Kind::Vector { .. });
        let converts = match (types.kind(from), types.kind(to)) {
            (Kind::Error, _) | (_, Kind::Error) => return self.error(span),
            (_, Kind::Void) => true,
            (Kind::Record(_) | Kind::Vector { .. }, _) if types.compatible(from, to) => return value,
            (Kind::Vector { .. }, _) | (_, Kind::Vector { .. })
                if is_bits(from) && is_bits(to) && types.size(from) == types.size(to) =>
            {
                return self.make(ExprKind::Reinterpret(value), to, span);
            }
            (_, Kind::Record(_)) => match self.union_member_like(to, from) {
                Some(field) => return self.union_of(to, field, value, span),
                None => false,
            },
            (_, Kind::NullPointer) => self.is_null_constant(value),
            (Kind::NullPointer, _) => is_address(to) || types.bare(to) == Type::BOOL,
            (Kind::Pointer(_), _) => is_address(to) || types.integer(to).is_some(),
            (_, Kind::Pointer(_)) => types.integer(from).is_some(),
            _ => types.is_arithmetic(from) && types.is_arithmetic(to),
        };
        match converts {
            true => self.folded(ExprKind::Convert(value), to, span),
            false => self.fail(says::invalid_cast(span, self.show(from), self.show(to))),
        }
    }

    fn union_member_like(&self, union: Type, member: Type) -> Option<FieldId> {
        let mut fields = self.types().record(union).filter(|record| record.is_union)?.fields();
        fields.find(|&field| self.types().compatible_unqualified(self.types().fields[field].ty, member))
    }

    fn union_of(&mut self, union: Type, field: FieldId, value: ExprId, span: Span) -> ExprId {
        let part = Part { offset: 0, kind: PartKind::Store { value, field: Some(field) } };
        let object = self.unnamed_object(union, vec![part], false, span);
        self.decay(object)
    }
}
