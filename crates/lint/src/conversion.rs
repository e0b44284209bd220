//! Conversions that may change a value or drop a qualifier. None of these warnings is in a group.

use cbcc_check::typed::{BinaryOp, ExprId, ExprKind, Initializer, PartKind, StmtKind};
use cbcc_diagnostics::catalogue::lint::{self as says, Entry};
use cbcc_syntax as syntax;
use cbcc_types::{Format, Qualifiers, Type};

use crate::Linter;

impl Linter<'_> {
    pub fn check_conversions(&self) {
        if !self.wanted.has_any([Entry::narrowed, Entry::sign_changed, Entry::float_narrowed, Entry::float_promoted]) {
            return;
        }
        let check = |value: &ExprId| _ = self.check_conversion(*value);
        for expression in self.program.expressions.values() {
            match expression.kind {
                ExprKind::Assign { value, .. } => check(&value),
                ExprKind::Call { arguments, .. } => self.program[arguments].iter().for_each(check),
                ExprKind::Binary { op: BinaryOp::ShiftLeft | BinaryOp::ShiftRight, .. } => {}
                ExprKind::Binary { left, right, .. } => [left, right].iter().for_each(check),
                _ => {}
            }
        }
        for statement in self.program.statements.values() {
            if let StmtKind::Return(Some(value)) = &statement.kind {
                check(value);
            }
        }
        for initializer in self.program.initializers.values() {
            match initializer {
                Initializer::Value(value) => check(value),
                Initializer::Parts(parts) => parts.iter().for_each(|part| {
                    if let PartKind::Store { value, .. } = &part.kind {
                        check(value);
                    }
                }),
            }
        }
    }

    fn check_conversion(&self, value: ExprId) -> Option<()> {
        let (operand, types) = (self.converted(value)?, self.types);
        let (from, to, span) = (self.program[operand].ty, self.program[value].ty, self.program[value].span);
        let complaint = match (types.format(from), types.format(to)) {
            _ if types.bare(to) == Type::BOOL => return None,
            (Some(Format::Single), Some(wider)) if wider.size() > 4 => return self.report(says::float_promoted(span)),
            (Some(before), Some(after)) if after.size() >= before.size() => return None,
            (Some(_), _) if types.is_real(to) => says::float_narrowed,
            _ if self.enumerated(from).or_else(|| self.range(operand))?.is_within(self.capacity(value)?) => {
                return None;
            }
            _ if types.size(to) < types.size(from) => says::narrowed,
            _ => says::sign_changed,
        };
        self.report(complaint(span, self.show(from), self.show(to)))
    }

    pub fn check_cast(&self, cast: syntax::ExprId, operand: syntax::ExprId) -> Option<()> {
        self.wanted.has(Entry::cast_drops_qualifier).then_some(())?;
        let (from, to) = (self.typed(operand)?.ty, self.typed(cast)?.ty);
        let source = if self.types.is_array(from) { from } else { self.types.pointee(from)? };
        let qualifiers =
            |ty: Type| self.types.innermost(ty).qualifiers().without(Qualifiers::ATOMIC | Qualifiers::RESTRICT);
        let drops = !qualifiers(self.types.pointee(to)?).contains(qualifiers(source));
        drops.then(|| self.report(says::cast_drops_qualifier(self.tree[cast].span, self.show(from), self.show(to))))?
    }
}
