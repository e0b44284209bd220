//! `?:`, and `if` as a value.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Span, Standard};
use cbcc_syntax::{self as syntax, Arm};
use cbcc_types::{Access, Kind, Qualifiers, Type};

use crate::checker::Checker;
use crate::typed::{ExprId, ExprKind, Stmt, StmtKind};

impl Checker<'_> {
    pub(super) fn conditional(
        &mut self,
        condition: syntax::ExprId,
        then: Option<syntax::ExprId>,
        otherwise: syntax::ExprId,
        span: Span,
    ) -> ExprId {
        let condition = self.condition(condition);
        let (condition, then) = match then {
            Some(then) => (condition, self.dead_if(self.is_always(condition, false), |checker| checker.value(then))),
            None if self.evaluate(condition, false).is_some() => (condition, condition),
            None => self.hold(condition),
        };
        let otherwise = self.dead_if(self.is_always(condition, true), |checker| checker.value(otherwise));
        self.choose(condition, then, otherwise, span)
    }

    pub(super) fn if_expression(&mut self, arms: &[Arm], otherwise: syntax::StmtId, span: Span) -> ExprId {
        let block =
            |checker: &mut Self, body: syntax::StmtId| checker.statement_expression(body, checker.tree[body].span);
        let arms: Vec<(ExprId, ExprId)> =
            arms.iter().map(|arm| (self.condition(arm.condition), block(self, arm.body))).collect();
        let last = block(self, otherwise);
        arms.into_iter().rfold(last, |otherwise, (condition, then)| self.choose(condition, then, otherwise, span))
    }

    #[inline(never)]
    pub fn choose(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId, span: Span) -> ExprId {
        if [condition, then, otherwise].into_iter().any(|operand| self.is_error(operand)) {
            return self.error(span);
        }
        let diverges = (self.never_yields(then), self.never_yields(otherwise));
        let (then, otherwise) = match diverges {
            (true, false) => (self.diverge_as(then, self.ty(otherwise)), otherwise),
            (false, true) => (then, self.diverge_as(otherwise, self.ty(then))),
            _ => (then, otherwise),
        };
        let Some(ty) = self.joined_type(then, otherwise, span) else {
            return self.fail(says::invalid_operands(
                span,
                "?:",
                self.show(self.ty(then)),
                self.show(self.ty(otherwise)),
            ));
        };
        let (then, otherwise) = (self.convert(then, ty), self.convert(otherwise, ty));
        let test = self.folded(ExprKind::Not(condition), Type::INT, span);
        match self.program.constant_bits(test) {
            Some(is_false) => {
                let chosen = if is_false == 0 { then } else { otherwise };
                // The copy has this expression's own type and span, and a bit-field in it is no longer one.
                let kind = if self.program.constant_bits(chosen).is_some() {
                    self.program[chosen].kind
                } else {
                    return chosen;
                };
                self.make(kind, ty, span)
            }
            None => {
                let choice = self.make(ExprKind::Conditional { condition, then, otherwise }, ty, span);
                if diverges == (true, true) && self.types().is_void(ty) {
                    self.diverging_choices.insert(choice);
                }
                choice
            }
        }
    }

    /// Gives an arm that cannot complete the type of the other.
    fn diverge_as(&mut self, arm: ExprId, ty: Type) -> ExprId {
        let span = self.span(arm);
        let body = match self.program[arm].kind {
            _ if self.types().is_void(ty) => return arm,
            ExprKind::Block { body, value } if value.is_none() => body,
            _ => {
                let effects = self.program.statements.push(Stmt { kind: StmtKind::Evaluate(arm), span });
                self.program.statements.push(Stmt { kind: StmtKind::Block([effects].into()), span })
            }
        };
        self.make(ExprKind::Block { body, value: None.into() }, ty, span)
    }

    fn joined_type(&mut self, left: ExprId, right: ExprId, span: Span) -> Option<Type> {
        let (a, b, types) = (self.ty(left), self.ty(right), self.types());
        Some(match (types.kind(a), types.kind(b)) {
            _ if types.is_arithmetic(a) && types.is_arithmetic(b) => self.common_type(left, right),
            (Kind::Void, _) | (_, Kind::Void) => Type::VOID,
            (Kind::Pointer(_), _) if self.is_null_constant(right) => a,
            (_, Kind::Pointer(_)) if self.is_null_constant(left) => b,
            (Kind::Pointer(x), Kind::Pointer(y)) => self.joined_pointer(a, b, (x, y), span),
            (Kind::Pointer(_), _) | (_, Kind::Pointer(_)) if types.integer(a).or(types.integer(b)).is_some() => {
                let (integer, pointer) = if types.integer(a).is_some() { (left, b) } else { (right, a) };
                self.convert_implicitly(integer, pointer);
                pointer
            }
            _ => return types.compatible(a, b).then_some(a),
        })
    }

    fn joined_pointer(&mut self, a: Type, b: Type, (x, y): (Type, Type), span: Span) -> Type {
        let types = self.types();
        let qualifiers = types.innermost(x).qualifiers() | types.innermost(y).qualifiers();
        // The result is a data segment only if both arms are.
        let access = match (types.access(a), types.access(b)) {
            (Some(Access::Produce), Some(Access::Produce)) => Qualifiers::OUT,
            (Some(_), Some(_)) => Qualifiers::DATA,
            _ => Qualifiers::NONE,
        };
        let qualifiers = qualifiers.without(Qualifiers::ACCESS) | access;
        let to = if types.compatible_unqualified(x, y) {
            self.program.types.composite(x, y)
        } else if types.is_void(x) || types.is_void(y) {
            Type::VOID
        } else if types.function(x).is_some()
            && types.function(y).is_some()
            && (types.is_segment(x) || types.is_segment(y))
        {
            self.check_segment_conversion(b, a, span);
            x
        } else {
            let complaint =
                if self.since(Standard::C99) { says::incompatible_pointers } else { says::old_incompatible_pointers };
            self.report(complaint(span, self.show(b), self.show(a)));
            Type::VOID
        };
        let to = self.program.types.without_access(to);
        let to = self.program.types.qualified(to, qualifiers);
        self.program.types.pointer(to)
    }
}
