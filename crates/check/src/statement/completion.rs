//! Whether control can reach the end of an arm, which decides whether its type counts.

use crate::checker::Checker;
use crate::typed::{Builtin, ExprId, ExprKind, StmtId, StmtKind};

impl Checker<'_> {
    /// Whether an arm of `?:` or `if` is made of statements, and cannot complete.
    pub fn never_yields(&self, arm: ExprId) -> bool {
        match self.program[arm].kind {
            ExprKind::Block { body, value } => match value.expand() {
                _ if !self.completes(body) => true,
                Some(value) => self.never_returns(value),
                None => false,
            },
            ExprKind::Conditional { .. } => self.diverging_choices.contains(&arm),
            _ => false,
        }
    }

    fn never_returns(&self, expression: ExprId) -> bool {
        match self.program[expression].kind {
            ExprKind::Call { callee, .. } => {
                let attributes =
                    self.direct_callee(callee).and_then(|function| self.program[function].attributes.as_ref());
                attributes.is_some_and(|attributes| attributes.machine.no_return)
            }
            ExprKind::Builtin { builtin, .. } => {
                matches!(builtin, Builtin::Unreachable | Builtin::Trap | Builtin::LongJump)
            }
            ExprKind::Convert(inner) | ExprKind::Comma(_, inner) => self.never_returns(inner),
            _ => self.never_yields(expression),
        }
    }

    fn completes(&self, statement: StmtId) -> bool {
        match &self.program[statement].kind {
            StmtKind::Evaluate(expression) => !self.never_returns(*expression),
            StmtKind::Block(statements) => statements
                .iter()
                .fold(true, |is_reached, &next| (is_reached || self.may_leave_or_enter(next)) && self.completes(next)),
            StmtKind::If { arms, otherwise } => {
                otherwise.is_none_or(|body| self.completes(body)) || arms.iter().any(|&(_, body)| self.completes(body))
            }
            StmtKind::Loop { condition, body, tests_first, .. } => {
                let is_endless =
                    condition.is_none_or(|condition| self.integer_of(condition).is_some_and(|value| value != 0));
                self.may_leave_or_enter(*body) || !is_endless && (*tests_first || self.completes(*body))
            }
            StmtKind::Switch(switch) => {
                switch.default.is_none() || self.completes(switch.body) || self.breaks(switch.body)
            }
            StmtKind::Goto(_)
            | StmtKind::ComputedGoto(_)
            | StmtKind::Break
            | StmtKind::Continue
            | StmtKind::Return(_)
            | StmtKind::Jump(_) => false,
            StmtKind::Declare { .. }
            | StmtKind::DeclareVariable { .. }
            | StmtKind::Label(_)
            | StmtKind::Spawn(_)
            | StmtKind::Assembly(_) => true,
        }
    }

    fn breaks(&self, statement: StmtId) -> bool {
        self.holds_statement(statement, &|kind| matches!(kind, StmtKind::Break))
    }

    fn may_leave_or_enter(&self, statement: StmtId) -> bool {
        self.holds_statement(statement, &|kind| {
            matches!(kind, StmtKind::Break | StmtKind::Continue | StmtKind::Label(_))
        })
    }

    /// Whether there may be such a statement inside.
    fn holds_statement(&self, statement: StmtId, is_sought: &dyn Fn(&StmtKind) -> bool) -> bool {
        let inside = |inner: StmtId| self.holds_statement(inner, is_sought);
        match &self.program[statement].kind {
            StmtKind::Block(statements) => statements.iter().copied().any(inside),
            StmtKind::If { arms, otherwise } => arms.iter().map(|&(_, body)| body).chain(*otherwise).any(inside),
            StmtKind::Loop { body, .. } => inside(*body),
            StmtKind::Switch(switch) => inside(switch.body),
            kind => is_sought(kind),
        }
    }
}
