//! Statements, labels and inline assembly.

use cbcc_source::Span;

use super::{AsmId, Attribute, DeclarationId, ExprId, List, Name, StaticAssertId, StmtId, Strings};

#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

const _: () = assert!(size_of::<Stmt>() == 28);

#[derive(Clone, Copy, Debug)]
pub enum StmtKind {
    Error,
    Empty,
    Expr(ExprId),
    /// Stands only in a block, perhaps after labels, or first in a `for`.
    Declaration(DeclarationId),
    StaticAssert(StaticAssertId),
    /// `__label__ a, b;`, at the start of a block.
    LocalLabels(List<Name>),
    Block(List<StmtId>),
    /// A whole run of labels. At the end of a block, `body` is `Empty`.
    Labeled {
        labels: List<Label>,
        body: StmtId,
    },
    /// `body` is `Empty` in `[[fallthrough]];`.
    Attributed {
        attributes: List<Attribute>,
        body: StmtId,
    },
    /// One arm for the `if` and each `else if`.
    If {
        arms: List<Arm>,
        otherwise: Option<StmtId>,
    },
    Switch {
        value: ExprId,
        body: StmtId,
    },
    While {
        condition: ExprId,
        body: StmtId,
    },
    DoWhile {
        body: StmtId,
        condition: ExprId,
    },
    For {
        init: Option<StmtId>,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: StmtId,
    },
    Break,
    Continue,
    Return(Option<ExprId>),
    GotoLabel(Name),
    /// `goto *target;`, without the star.
    GotoComputed(ExprId),
    /// CbC's goto. The expression is always an [`super::ExprKind::Call`], with its parentheses taken off.
    GotoCall(ExprId),
    /// With the same kind of expression. `iterate(...)` is a call among its arguments.
    ParGoto(ExprId),
    Asm(AsmId),
}

#[derive(Clone, Copy, Debug)]
pub struct Arm {
    pub condition: ExprId,
    pub body: StmtId,
}

#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub kind: LabelKind,
    pub attributes: List<Attribute>,
    /// Stops before the colon.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum LabelKind {
    Named(Name),
    /// `last` is that of GNU's `case value ... last`.
    Case {
        value: ExprId,
        last: Option<ExprId>,
    },
    Default,
}

#[derive(Clone, Copy, Debug)]
pub struct Asm {
    pub template: Strings,
    /// It has a colon, so `%` in the template is special.
    pub is_extended: bool,
    pub is_volatile: bool,
    pub is_inline: bool,
    pub is_goto: bool,
    pub outputs: List<AsmOperand>,
    pub inputs: List<AsmOperand>,
    pub clobbers: List<Strings>,
    pub labels: List<Name>,
}

/// `[name] "constraint" (value)`
#[derive(Clone, Copy, Debug)]
pub struct AsmOperand {
    pub name: Option<Name>,
    pub constraint: Strings,
    pub value: ExprId,
}
