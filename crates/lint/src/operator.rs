//! Operators that likely do not do what was meant, and the scan over all written expressions.

use cbcc_check::typed::ExprKind;
use cbcc_diagnostics::catalogue::lint::{self as says, Entry};
use cbcc_source::{Location, Span};
use cbcc_syntax::{BinaryOp, ExprId, ExprKind as Written, Operand, UnaryOp};
use cbcc_types::Type;

use crate::sequence::Changes;
use crate::{Linter, token, touches_macro};

pub fn is_comparison(op: BinaryOp) -> bool {
    use BinaryOp::*;
    matches!(op, Less | Greater | LessEqual | GreaterEqual | Equal | NotEqual)
}

pub fn is_equality(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Equal | BinaryOp::NotEqual)
}

impl Linter<'_> {
    pub fn check_expressions(&self) {
        let mut changes = self.wanted.has(Entry::unsequenced).then(Changes::default);
        for (id, expression) in self.tree.exprs() {
            let span = expression.span;
            match expression.kind {
                Written::Name(_) | Written::Number(_) => continue,
                Written::Binary { op, left, right, at } => self.binary(id, op, [left, right], at),
                Written::Unary { op, operand } => self.unary(op, operand, span),
                Written::Assign { op: None, target, value, .. } => {
                    _ = self.typed(target).and_then(|target| self.check_enum_conversion(value, target.ty));
                }
                Written::Conditional { condition, .. } => _ = self.check_address_test(condition, span.start),
                Written::Comma(operands) => {
                    self.tree[operands].iter().rev().skip(1).for_each(|&operand| self.check_discarded(operand));
                }
                Written::Call { arguments, .. } => _ = self.check_call(id, &self.tree[arguments]),
                Written::Index { index, .. } => _ = self.check_index(index),
                Written::Cast { operand, .. } => _ = self.check_cast(id, operand),
                Written::Sizeof(Operand::Expr(operand)) => _ = self.check_size_of_parameter(operand),
                _ => {}
            }
            if let Some(changes) = &mut changes {
                self.check_sequence(id, changes);
            }
        }
    }

    fn binary(&self, id: ExprId, op: BinaryOp, operands @ [left, right]: [ExprId; 2], at: Location) {
        let operator = token(at, op.spelling().len());
        for operand in operands {
            self.check_precedence(op, operand, operator);
        }
        match op {
            BinaryOp::LogicalAnd | BinaryOp::LogicalOr => {
                operands.into_iter().for_each(|operand| _ = self.check_address_test(operand, at));
            }
            BinaryOp::Divide => _ = self.check_size_ratio(left, right),
            BinaryOp::Add | BinaryOp::Subtract if self.wanted.has(Entry::void_arithmetic) => {
                self.check_void_arithmetic(left, operator);
            }
            _ if is_comparison(op) => {
                self.check_negated_operand(op, left, right);
                self.check_comparison(id, op, operands, operator);
            }
            _ => {}
        }
    }

    fn check_precedence(&self, outer: BinaryOp, operand: ExprId, operator: Span) -> Option<()> {
        use BinaryOp::*;
        let Written::Binary { op: inner, at, left, right } = self.tree[operand].kind else { return None };
        let is_text = |side: ExprId| matches!(self.bare(side).kind, Written::String(_));
        let (span, spellings) = (token(at, inner.spelling().len()), (inner.spelling(), outer.spelling()));
        let complaint = match (outer, inner) {
            // `assert(a || b && "why")` means the same either way.
            (LogicalOr, LogicalAnd) if !is_text(left) && !is_text(right) => says::and_within_or(span),
            (ShiftLeft | ShiftRight, Add | Subtract) => says::sum_within_shift(span, spellings.0, spellings.1),
            (BitOr, BitXor | BitAnd) | (BitXor, BitAnd) | (BitOr | BitXor | BitAnd, Add | Subtract) => {
                says::mixed_bit_operators(span, spellings.0, spellings.1)
            }
            (BitOr | BitXor | BitAnd, _) if is_comparison(inner) => {
                says::comparison_as_operand(span, spellings.0, spellings.1)
            }
            _ if is_comparison(outer) && is_comparison(inner) => says::chained_comparison(operator),
            _ => return None,
        };
        self.report(complaint.label(self.tree[operand].span, "this is evaluated first"))
    }

    fn check_negated_operand(&self, op: BinaryOp, left: ExprId, right: ExprId) -> Option<()> {
        let Written::Unary { op: UnaryOp::Not, operand } = self.tree[left].kind else { return None };
        let is_meant = self.is_truth(operand) || self.is_truth(right) || touches_macro(self.tree[left].span);
        (!is_meant).then(|| self.report(says::not_of_left_operand(self.tree[left].span, op.spelling())))?
    }

    /// Whether it can only be 0 or 1, by its type or its operator.
    pub fn is_truth(&self, written: ExprId) -> bool {
        match self.bare(written).kind {
            _ if self.typed(written).is_none_or(|typed| self.types.integer(typed.ty).is_none()) => false,
            Written::Binary { op, .. } => is_comparison(op) || matches!(op, BinaryOp::LogicalAnd | BinaryOp::LogicalOr),
            Written::Unary { op: UnaryOp::Not, .. } => true,
            _ => self.typed(written).is_some_and(|typed| self.types.bare(typed.ty) == Type::BOOL),
        }
    }

    fn unary(&self, op: UnaryOp, operand: ExprId, span: Span) {
        match op {
            UnaryOp::Not => _ = self.check_address_test(operand, span.start),
            UnaryOp::Complement if !span.start.is_expanded() && self.is_truth(operand) => {
                self.report(says::complement_of_truth(span));
            }
            _ => {}
        }
    }

    fn check_index(&self, index: ExprId) -> Option<()> {
        let typed = self.typed(index)?;
        let is_char = self.types.bare(typed.ty) == Type::CHAR && !matches!(typed.kind, ExprKind::Small(_));
        is_char.then(|| self.report(says::char_subscript(self.tree[index].span)))?
    }

    fn check_void_arithmetic(&self, pointer: ExprId, operator: Span) -> Option<()> {
        let ty = self.typed(pointer)?.ty;
        let to = self.types.pointee(ty)?;
        let has_no_size = self.types.is_void(to) || self.types.function(to).is_some();
        has_no_size.then(|| self.report(says::void_arithmetic(operator, self.show(ty))))?
    }

    /// The operand of `written`, if that is a `sizeof` of an expression.
    pub fn measured(&self, written: ExprId) -> Option<ExprId> {
        if let Written::Sizeof(Operand::Expr(operand)) = self.bare(written).kind { Some(operand) } else { None }
    }

    /// `sizeof p / sizeof *p`.
    fn check_size_ratio(&self, left: ExprId, right: ExprId) -> Option<()> {
        let (whole, element) = (self.typed(self.measured(left)?)?.ty, self.typed(self.measured(right)?)?.ty);
        let span = self.tree[left].span.to(self.tree[right].span);
        let counts = self.types.compatible_unqualified(self.types.pointee(whole)?, element);
        counts.then(|| self.report(says::size_of_pointer_divided(span)))?
    }

    fn check_size_of_parameter(&self, operand: ExprId) -> Option<()> {
        let typed = self.typed(operand)?;
        let ExprKind::Local(local) = typed.kind else { return None };
        let local = &self.program[local];
        // Only a parameter can be a pointer and have a `[` after its name.
        self.types.pointee(local.ty)?;
        let after = self.sources.text_around(local.location)?.1.strip_prefix(self.names.bytes(local.name))?;
        let complaint = || says::size_of_array_parameter(typed.span, self.spell(local.name));
        let declared = self.name_span(local.name, local.location);
        after.trim_ascii_start().strip_prefix(b"[").filter(|rest| !rest.starts_with(b"["))?;
        self.report(complaint().label(declared, "declared here"))
    }
}
