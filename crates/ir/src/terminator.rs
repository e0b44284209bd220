//! How a block ends.

use cbcc_source::Span;

use crate::{Align, Assembly, BlockId, GlobalId, Operand, Shape, ValueId};

#[derive(Clone, Debug)]
pub enum Terminator {
    Branch(BlockId),
    If {
        condition: Operand,
        then: BlockId,
        otherwise: BlockId,
        likely: Option<bool>,
    },
    Switch(Box<Switch>),
    /// Goes to the label whose address is given, which is one of `targets`.
    Computed {
        address: Operand,
        targets: Vec<BlockId>,
    },
    AssemblyGoto(Box<AssemblyGoto>),
    /// In a segment, it ends the chain.
    Return(Vec<Operand>),
    Unreachable,
    /// A jump to code that takes its arguments as this function's own signature has them.
    TailJump {
        target: Operand,
        arguments: Vec<Operand>,
    },
    /// *Abstract.* A goto in a segment. The frame dies with it, so no [`crate::Op::End`] precedes it.
    Goto(Box<Jump>),
    /// *Abstract.* Ends the segment that `__return` names in `function`. The activation that owns
    /// `environment` goes on at its exit block.
    Leave {
        function: GlobalId,
        environment: Operand,
    },
}

#[derive(Clone, Debug)]
pub struct Switch {
    pub value: Operand,
    /// Each value has the bits of `value`'s type, which is at most 64 wide.
    pub cases: Vec<(u64, BlockId)>,
    pub default: BlockId,
}

#[derive(Clone, Debug)]
pub struct AssemblyGoto {
    pub assembly: Assembly,
    /// The first of its results, which `next` and `labels` may read.
    pub result: ValueId,
    pub next: BlockId,
    pub labels: Vec<BlockId>,
}

/// A transfer to a segment.
#[derive(Clone, Debug)]
pub struct Jump {
    pub target: Operand,
    pub arguments: Vec<Argument>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Argument {
    /// The value, or with `memory` the address that holds it when the jump is taken.
    pub operand: Operand,
    pub memory: Option<(Shape, Align)>,
    pub span: Span,
}
