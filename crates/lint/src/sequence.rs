//! A variable that is changed, and used again with no sequence point between, as in `a[i] = i++`.

use cbcc_diagnostics::catalogue::lint as says;
use cbcc_source::{Span, Symbol};
use cbcc_syntax::{BinaryOp, ExprId, ExprKind, UnaryOp};
use rustc_hash::FxHashMap;

use crate::Linter;

const DEPTH: u32 = 4;
/// Each argument that changes a variable is compared with all the others.
const MOST_ARGUMENTS: usize = 32;

/// The expressions that leave a change of a variable pending, until the expression around each takes it over.
#[derive(Default)]
pub struct Changes {
    pending: FxHashMap<ExprId, (Symbol, Span)>,
    /// Operands come just before their operator, so most are newer than this and need no look-up.
    newest: Option<ExprId>,
}

impl Changes {
    fn of(&self, expression: ExprId) -> Option<(Symbol, Span)> {
        (Some(expression) <= self.newest).then(|| self.pending.get(&expression).copied())?
    }
}

impl Linter<'_> {
    /// The operands of `id` must have been checked before it.
    pub fn check_sequence(&self, id: ExprId, changes: &mut Changes) {
        use UnaryOp::{PostDecrement, PostIncrement, PreDecrement, PreIncrement};
        let own = |target: ExprId| match self.bare(target).kind {
            ExprKind::Name(name) => Some((name, self.tree[id].span)),
            _ => None,
        };
        let change = match self.tree[id].kind {
            ExprKind::Unary { op: PreIncrement | PreDecrement | PostIncrement | PostDecrement, operand } => {
                own(operand).or(changes.of(operand))
            }
            ExprKind::Paren(operand)
            | ExprKind::Unary { operand, .. }
            | ExprKind::Cast { operand, .. }
            | ExprKind::Member { base: operand, .. } => changes.of(operand),
            ExprKind::Binary { op: BinaryOp::LogicalAnd | BinaryOp::LogicalOr, .. } => None,
            ExprKind::Binary { left, right, .. } | ExprKind::Index { base: left, index: right } => {
                self.unordered(&[left, right], changes)
            }
            ExprKind::Assign { target, value, .. } => {
                let inner = self.unordered(&[target, value], changes);
                own(target).or(inner)
            }
            ExprKind::Call { arguments, .. } if arguments.len() <= MOST_ARGUMENTS => {
                self.unordered(&self.tree[arguments], changes);
                None
            }
            _ => None,
        };
        if let Some(change) = change {
            changes.pending.insert(id, change);
            changes.newest = Some(id);
        }
    }

    /// Gives a change that the operands leave pending.
    fn unordered(&self, operands: &[ExprId], changes: &Changes) -> Option<(Symbol, Span)> {
        let mut pending = None;
        for &operand in operands {
            let Some((name, span)) = changes.of(operand) else { continue };
            let mut others = operands.iter().filter(|&&other| other != operand);
            if let Some(mention) = others.find_map(|&other| self.mention(other, name, DEPTH)) {
                self.report(says::unsequenced(span, self.spell(name)).label(mention, "also used here"));
                return None;
            }
            pending = Some((name, span));
        }
        pending
    }

    fn mention(&self, expression: ExprId, name: Symbol, depth: u32) -> Option<Span> {
        let inside = |operand: ExprId| self.mention(operand, name, depth.checked_sub(1)?);
        match self.tree[expression].kind {
            ExprKind::Name(own) => (own == name).then_some(self.tree[expression].span),
            ExprKind::Unary { op: UnaryOp::AddressOf, .. } => None,
            ExprKind::Paren(operand)
            | ExprKind::Unary { operand, .. }
            | ExprKind::Cast { operand, .. }
            | ExprKind::Member { base: operand, .. } => inside(operand),
            ExprKind::Binary { left, right, .. } | ExprKind::Index { base: left, index: right } => {
                inside(left).or_else(|| inside(right))
            }
            _ => None,
        }
    }
}
