//! Conditions, and statements that do nothing.

use cbcc_check::typed::ExprKind;
use cbcc_diagnostics::catalogue::lint::{self as says, Entry};
use cbcc_ir::Effects;
use cbcc_source::Location;
use cbcc_syntax::{BinaryOp, ExprId, ExprKind as Written, StmtId, StmtKind, UnaryOp};
use rustc_hash::FxHashSet;

use crate::{Linter, touches_macro};

impl Linter<'_> {
    pub fn check_statements(&self) {
        let (tree, mut discarded) = (self.tree, Vec::new());
        for (id, statement) in tree.stmts() {
            let keyword = statement.span.start;
            cbcc_source::progress::reach(keyword);
            match statement.kind {
                StmtKind::Expr(value) if self.is_wasted(value) => discarded.push((id, value)),
                StmtKind::Block(items) if self.wanted.has(Entry::misleading_indentation) => {
                    tree[items].windows(2).for_each(|pair| _ = self.check_indentation(pair[0], pair[1]));
                }
                StmtKind::If { arms, otherwise } => {
                    tree[arms].iter().for_each(|arm| self.check_condition(arm.condition, keyword));
                    self.check_last_arm(&tree[arms], otherwise, keyword);
                }
                StmtKind::While { condition, .. } | StmtKind::DoWhile { condition, .. } => {
                    self.check_condition(condition, keyword);
                }
                StmtKind::For { condition, step, .. } => {
                    condition.into_iter().for_each(|condition| self.check_condition(condition, keyword));
                    step.into_iter().for_each(|step| self.check_discarded(step));
                }
                _ => {}
            }
        }
        if !discarded.is_empty() {
            let values = self.value_statements();
            discarded.iter().filter(|(id, _)| !values.contains(id)).for_each(|&(_, value)| self.check_discarded(value));
        }
    }

    /// The statements that give their values to statement expressions and to `if` as a value.
    fn value_statements(&self) -> FxHashSet<StmtId> {
        let (tree, mut blocks) = (self.tree, Vec::new());
        for (_, expression) in tree.exprs() {
            match expression.kind {
                Written::Statement(block) => blocks.push(block),
                Written::If { arms, otherwise } => {
                    blocks.extend(tree[arms].iter().map(|arm| arm.body).chain([otherwise]))
                }
                _ => {}
            }
        }
        let inner = |&statement: &StmtId| match tree[statement].kind {
            StmtKind::Labeled { body, .. } | StmtKind::Attributed { body, .. } => Some(body),
            _ => None,
        };
        let last = |block: StmtId| match tree[block].kind {
            StmtKind::Block(items) => std::iter::successors(self.last_item(&tree[items]), inner).last(),
            _ => None,
        };
        blocks.into_iter().filter_map(last).collect()
    }

    fn check_condition(&self, condition: ExprId, keyword: Location) {
        if let Written::Assign { op: None, at, .. } = self.tree[condition].kind {
            self.report(says::assignment_as_condition(crate::token(at, 1)));
        }
        self.check_address_test(condition, keyword);
    }

    pub fn check_discarded(&self, value: ExprId) {
        if self.is_wasted(value) {
            let complaint = says::unused_value(self.tree[value].span);
            self.report(match self.tree[value].kind {
                Written::Binary { op: BinaryOp::Equal, .. } => complaint.help("to assign, write `=`"),
                Written::Name(name) if self.typed(value).is_some_and(|own| self.types.function(own.ty).is_some()) => {
                    complaint.help(format_args!("to call it, write `{}()`", self.spell(name)))
                }
                _ => complaint,
            });
        }
    }

    /// Whether the last thing that it does is only to make a value.
    fn is_wasted(&self, mut value: ExprId) -> bool {
        use UnaryOp::{PostDecrement, PostIncrement, PreDecrement, PreIncrement};
        loop {
            let (written, Some(typed)) = (&self.tree[value], self.typed(value)) else { return false };
            value = match written.kind {
                _ if touches_macro(written.span) || self.types.is_void(typed.ty) || typed.ty.is_volatile() => {
                    return false;
                }
                Written::Paren(inner)
                | Written::Extension(inner)
                | Written::Cast { operand: inner, .. }
                | Written::Binary { op: BinaryOp::LogicalAnd | BinaryOp::LogicalOr, right: inner, .. } => inner,
                Written::Comma(operands) => self.tree[operands][operands.len() - 1],
                Written::Conditional { then: Some(then), .. } if !self.is_wasted(then) => return false,
                Written::Conditional { otherwise, .. } => otherwise,
                Written::Call { .. } => {
                    let ExprKind::Call { callee, .. } = typed.kind else { return false };
                    let attributes =
                        self.named_global(callee).and_then(|global| self.program[global].attributes.as_ref());
                    return attributes.is_some_and(|attributes| attributes.machine.effects != Effects::Any);
                }
                Written::Unary { op, .. } => {
                    return !matches!(op, PreIncrement | PreDecrement | PostIncrement | PostDecrement);
                }
                Written::Name(_)
                | Written::Number(_)
                | Written::Character(_)
                | Written::String(_)
                | Written::Binary { .. }
                | Written::Index { .. }
                | Written::Member { .. }
                | Written::Sizeof(_) => return true,
                _ => return false,
            };
        }
    }
}
