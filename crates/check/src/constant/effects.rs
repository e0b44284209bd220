//! Whether evaluating an expression may change anything.

use smallvec::{SmallVec, smallvec};

use crate::checker::Checker;
use crate::typed::{Builtin, ExprId, ExprKind, Initializer, PartKind};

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
        let mut pending: SmallVec<[ExprId; 16]> = smallvec![expression];
        while let Some(next) = pending.pop() {
            match self.program[next].kind {
                Error | Local(_) | Global(_) | Small(_) | Wide(_) | LabelAddress(_) | Current | Operand => {}
                Load(place) if self.ty(place).is_volatile() || self.ty(place).is_atomic() => return true,
                Dereference(inner)
                | Member { record: inner, .. }
                | Half { complex: inner, .. }
                | Temporary(inner)
                | Load(inner)
                | Address(inner)
                | Convert(inner)
                | Reinterpret(inner)
                | Negate(inner)
                | Complement(inner)
                | Not(inner) => pending.push(inner),
                Lane { vector: left, index: right }
                | Binary { left, right, .. }
                | Compare { left, right, .. }
                | Advance { pointer: left, index: right }
                | Distance { left, right }
                | And(left, right)
                | Or(left, right)
                | Comma(left, right) => pending.extend([left, right]),
                Conditional { condition, then, otherwise } => pending.extend([condition, then, otherwise]),
                Literal { initializer, .. } => match &self.program[initializer] {
                    Initializer::Value(value) => pending.push(*value),
                    Initializer::Parts(parts) => pending.extend(parts.iter().filter_map(|part| match part.kind {
                        PartKind::Store { value, .. } => Some(value),
                        _ => None,
                    })),
                },
                Builtin { builtin, arguments } if is_pure(builtin) => {
                    pending.extend_from_slice(&self.program[arguments])
                }
                Call { callee, arguments }
                    if self.direct_callee(callee).is_some_and(|to| self.text_function(to).is_some()) =>
                {
                    pending.extend_from_slice(&self.program[arguments]);
                }
                _ => return true,
            }
        }
        false
    }
}
