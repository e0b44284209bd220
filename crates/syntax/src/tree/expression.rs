//! Expressions.

use cbcc_source::{Location, Span, Symbol};

use super::{Arm, Designator, ExprId, GenericId, InitListId, List, StmtId, TypeNameId};

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

const _: () = assert!(size_of::<Expr>() == 24);

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    Error,
    Name(Symbol),
    /// The spelling of a preprocessing number, not yet known to be well formed.
    Number(Symbol),
    /// The spelling, with its prefix and quotes.
    Character(Symbol),
    /// Adjacent literals, each spelled with its prefix and quotes.
    String(List<Symbol>),
    /// The middle of an `#embed`, which is a number for each byte. It is an item of an initialiser list or an operand
    /// of a comma, and never the first or last.
    Bytes(Symbol),
    Bool(bool),
    Nullptr,
    Paren(ExprId),
    /// `__extension__ operand`, which means the same as its operand.
    Extension(ExprId),
    Unary {
        op: UnaryOp,
        operand: ExprId,
    },
    /// `at` is where the operator stands.
    Binary {
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        at: Location,
    },
    /// `op` is that of a compound assignment.
    Assign {
        op: Option<BinaryOp>,
        target: ExprId,
        value: ExprId,
        at: Location,
    },
    /// `then` is missing in GNU's `a ?: b`.
    Conditional {
        condition: ExprId,
        then: Option<ExprId>,
        otherwise: ExprId,
    },
    /// Two operands or more.
    Comma(List<ExprId>),
    Call {
        callee: ExprId,
        arguments: List<ExprId>,
    },
    Index {
        base: ExprId,
        index: ExprId,
    },
    /// The member's name runs from `at` to the end of the expression.
    Member {
        base: ExprId,
        arrow: bool,
        member: Symbol,
        at: Location,
    },
    Cast {
        to: TypeNameId,
        operand: ExprId,
    },
    /// Its storage class, if any, is among the type's specifiers.
    CompoundLiteral {
        of: TypeNameId,
        list: InitListId,
    },
    Sizeof(Operand),
    /// `_Alignof` and `alignof`, or GNU's `__alignof__`.
    Alignof {
        operand: Operand,
        gnu: bool,
    },
    Generic(GenericId),
    /// `({ ... })`; the statement is a block.
    Statement(StmtId),
    /// `if` as a value, with one arm for the `if` and each `else if`. Every body is a block.
    If {
        arms: List<Arm>,
        otherwise: StmtId,
    },
    /// `&&label`; the label's name runs from `at` to the end of the expression.
    LabelAddress {
        label: Symbol,
        at: Location,
    },
    VaArg {
        list: ExprId,
        of: TypeNameId,
    },
    /// The path starts with a field, and has no range.
    Offsetof {
        of: TypeNameId,
        path: List<Designator>,
    },
    TypesCompatible(TypeNameId, TypeNameId),
    ConvertVector {
        operand: ExprId,
        to: TypeNameId,
    },
}

/// What `sizeof`, `typeof` and their like apply to.
#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Expr(ExprId),
    Type(TypeNameId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
    Complement,
    Dereference,
    AddressOf,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
    Real,
    Imag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
    Equal,
    NotEqual,
    BitAnd,
    BitXor,
    BitOr,
    LogicalAnd,
    LogicalOr,
}

#[derive(Clone, Copy, Debug)]
pub struct Generic {
    pub controlling: Operand,
    pub associations: List<Association>,
}

#[derive(Clone, Copy, Debug)]
pub struct Association {
    /// `None` stands for `default`.
    pub of: Option<TypeNameId>,
    pub value: ExprId,
    /// Covers what stands before the colon.
    pub span: Span,
}

impl UnaryOp {
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Negate => "-",
            Self::Not => "!",
            Self::Complement => "~",
            Self::Dereference => "*",
            Self::AddressOf => "&",
            Self::PreIncrement | Self::PostIncrement => "++",
            Self::PreDecrement | Self::PostDecrement => "--",
            Self::Real => "__real__",
            Self::Imag => "__imag__",
        }
    }
}

impl BinaryOp {
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::Less => "<",
            Self::Greater => ">",
            Self::LessEqual => "<=",
            Self::GreaterEqual => ">=",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::BitAnd => "&",
            Self::BitXor => "^",
            Self::BitOr => "|",
            Self::LogicalAnd => "&&",
            Self::LogicalOr => "||",
        }
    }
}
