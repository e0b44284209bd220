//! Whether evaluating an expression may change anything.

use crate::checker::Checker;
use crate::typed::{Builtin, ExprId, ExprKind, Node};

fn is_pure(builtin: Builtin) -> bool {
    use Builtin::*;
    matches!(
        builtin,
        Math(_)
            | Bit(_)
            | Classify(_)
            | IsUnordered
            | IsLessOrGreater
            | Expect
            | IsConstant
            | ObjectSize { .. }
            | AssumeAligned
            | Complex
            | ShuffleConstant
            | Shuffle
            | ConvertVector
    )
}

impl Checker<'_> {
    /// Errs towards yes.
    pub fn has_side_effects(&self, expression: ExprId) -> bool {
        use ExprKind::*;
        self.program.walk(Node::Expression(expression)).any(|node| match node {
            Node::Statement(_) => true,
            Node::Expression(expression) => match self.program[expression].kind {
                Load(place) => self.ty(place).is_volatile() || self.ty(place).is_atomic(),
                Builtin { builtin, .. } => !is_pure(builtin),
                Call { callee, .. } => self.direct_callee(callee).and_then(|to| self.text_function(to)).is_none(),
                Assign { .. } | Update { .. } | Block { .. } | ReturnSegment | Environment => true,
                _ => false,
            },
        })
    }
}
