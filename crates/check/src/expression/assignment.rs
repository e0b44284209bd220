//! Assignment, simple and compound.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::Span;
use cbcc_syntax::BinaryOp;
use cbcc_types::Kind;

use crate::checker::Checker;
use crate::typed::{ExprId, ExprKind};

impl Checker<'_> {
    /// Whether `target` may be written to, which is reported if it may not.
    pub fn require_assignable(&mut self, target: ExprId) -> bool {
        let (ty, span, root) = (self.ty(target), self.span(target), self.root(target));
        let complaint = match self.types().kind(ty) {
            Kind::Error => return false,
            _ if !root.is_place() || matches!(root, ExprKind::Temporary(_)) => says::not_assignable(span),
            Kind::Array { .. } | Kind::Function(_) => says::read_only(span, self.show(ty)),
            Kind::Record(record) if self.types().records[record].has_const => {
                says::read_only(span, self.show(ty)).help("one of its members is `const`")
            }
            _ if ty.is_const() => says::read_only(span, self.show(ty)),
            _ => return self.require_complete(ty, "this", span),
        };
        self.report(complaint);
        false
    }

    pub fn assign(&mut self, target: ExprId, value: ExprId, span: Span) -> ExprId {
        if !self.require_assignable(target) {
            return self.error(span);
        }
        let ty = self.ty(target).unqualified();
        let value = self.convert_implicitly(value, ty);
        self.make(ExprKind::Assign { target, value }, ty, span)
    }

    pub(super) fn update(
        &mut self,
        op: BinaryOp,
        target: ExprId,
        operand: ExprId,
        yields_old: bool,
        span: Span,
    ) -> ExprId {
        if !self.require_assignable(target) {
            return self.error(span);
        }
        let ty = self.ty(target).unqualified();
        let current = self.make(ExprKind::Current, ty, self.span(target));
        let current = self.convert(current, self.promoted_type(target).unqualified());
        let operand = self.promote(operand);
        let right = match self.program.constant_bits(operand) {
            Some(_) => operand,
            None => self.make(ExprKind::Operand, self.ty(operand), self.span(operand)),
        };
        let value = self.binary(op, current, right, span);
        let value = self.convert_implicitly(value, ty);
        self.make(ExprKind::Update { target, operand, value, yields_old }, ty, span)
    }
}
