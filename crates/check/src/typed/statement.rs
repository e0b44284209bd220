//! Statements.

use cbcc_source::{Span, Symbol};
use cbcc_types::Access;

use super::{Arguments, ExprId, InitializerId, LabelId, LocalId, StmtId};

pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

/// Every expression here is a value, and every condition is a scalar.
pub enum StmtKind {
    Evaluate(ExprId),
    /// A scope. Declarations and labels occur only directly in one.
    Block(Box<[StmtId]>),
    Declare {
        local: LocalId,
        initializer: Option<InitializerId>,
    },
    /// A variable-length array of `size` bytes.
    DeclareVariable {
        local: LocalId,
        size: ExprId,
        is_zeroed: bool,
    },
    /// A chain of `if` and `else if`.
    If {
        arms: Box<[(ExprId, StmtId)]>,
        otherwise: Option<StmtId>,
    },
    Loop {
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: StmtId,
        tests_first: bool,
    },
    Switch(Box<Switch>),
    Label(LabelId),
    Goto(LabelId),
    /// To any label of the function whose address is taken. It runs no cleanup.
    ComputedGoto(ExprId),
    /// Like `continue`, it belongs to the innermost statement whose *body* holds it.
    Break,
    Continue,
    /// The value has the function's result type, even if that is `void`. One may be missing where one is due.
    Return(Option<ExprId>),
    /// A goto in a segment, with a call for its expression. If that is of a C function, the chain ends after it.
    Jump(ExprId),
    /// `par goto`.
    Spawn(Box<Spawn>),
    Assembly(Box<Assembly>),
}

pub struct Spawn {
    /// A pointer to a segment.
    pub callee: ExprId,
    /// As in a call, but without the index that `iterate` adds.
    pub arguments: Arguments,
    /// For each argument, unless it is merely copied.
    pub accesses: Vec<Option<Access>>,
    /// The operands of `iterate`, each a `long`.
    pub extents: Arguments,
    /// What the running program's messages and timeline call the task.
    pub name: String,
    /// `file:line`, for the same.
    pub place: String,
}

pub struct Switch {
    /// A promoted integer.
    pub value: ExprId,
    pub body: StmtId,
    /// In order of value, without overlap.
    pub cases: Vec<Case>,
    pub default: Option<LabelId>,
}

#[derive(Clone, Copy)]
pub struct Case {
    pub low: i128,
    pub high: i128,
    pub label: LabelId,
}

pub struct Assembly {
    pub template: Vec<u8>,
    /// It has operand lists, so `%` in the template is special.
    pub is_extended: bool,
    pub is_volatile: bool,
    /// Each is a place.
    pub outputs: Vec<AssemblyOperand>,
    /// Each is a place where the source has one and the constraint allows only memory, and otherwise a value.
    pub inputs: Vec<AssemblyOperand>,
    pub clobbers: Vec<(String, Span)>,
    pub labels: Vec<(Symbol, LabelId)>,
}

pub struct AssemblyOperand {
    pub name: Option<Symbol>,
    pub constraint: String,
    pub expression: ExprId,
}
