//! Expressions. One is either a *place*, whose type may be qualified, or a *value*.

use cbcc_source::Span;
use cbcc_types::{FieldId, Type};

use super::{Arguments, Builtin, ExprId, GlobalId, InitializerId, LabelId, LocalId, StmtId, WideId};

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

const _: () = assert!(size_of::<Expr>() <= 28);

/// An operand is a value unless its comment says that it is a place.
#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    /// Never reaches lowering.
    Error,

    // Places.
    Local(LocalId),
    Global(GlobalId),
    /// A compound literal in a frame. It lives until the enclosing block ends.
    Literal {
        local: LocalId,
        initializer: InitializerId,
    },
    Dereference(ExprId),
    /// Of a place.
    Member {
        record: ExprId,
        field: FieldId,
    },
    /// Of a place. The index is a `long`.
    Lane {
        vector: ExprId,
        index: ExprId,
    },
    /// Half of a place that is complex.
    Half {
        complex: ExprId,
        is_imaginary: bool,
    },
    /// A place that holds this value until the full expression ends.
    Temporary(ExprId),

    // Values.
    /// A scalar constant that is not complex, by its bits. They are extended by sign to the type's width.
    Small(Bits),
    /// The same, for bits that do not fit.
    Wide(WideId),
    /// Reads a place.
    Load(ExprId),
    /// The address of a place. With a pointer to its element or to itself, an array or a function decays.
    Address(ExprId),
    LabelAddress(LabelId),
    /// To this expression's type: between any scalars, from anything to `void`, from a scalar of a vector's
    /// element type to every lane of it.
    Convert(ExprId),
    /// The same bytes as another type, one of the two being a vector.
    Reinterpret(ExprId),
    Negate(ExprId),
    /// `~`, which conjugates a complex number.
    Complement(ExprId),
    /// `!` of any scalar.
    Not(ExprId),
    /// Both operands have this expression's type, except that the count of a scalar shift is any integer,
    /// and that beside a complex floating operand the other may be of its real type.
    Binary {
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
    },
    /// Of two operands of one arithmetic or vector type, or two pointers. A true lane has all bits set.
    Compare {
        op: CompareOp,
        left: ExprId,
        right: ExprId,
    },
    /// Adds a `long` number of elements, or of bytes if the elements' size is variable.
    Advance {
        pointer: ExprId,
        index: ExprId,
    },
    /// The elements from `right` to `left`, or the bytes if the elements' size is variable.
    Distance {
        left: ExprId,
        right: ExprId,
    },
    /// `&&` of any two scalars.
    And(ExprId, ExprId),
    Or(ExprId, ExprId),
    /// The condition is any scalar. `if` as a value is this, with blocks for arms.
    Conditional {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    Comma(ExprId, ExprId),
    /// `target` is a place. Yields what it then holds, which for a bit-field may be less than `value`.
    Assign {
        target: ExprId,
        value: ExprId,
    },
    /// Compound assignment. Evaluates `operand` and the place `target`, then stores `value`, which is built of
    /// [`Self::Current`], [`Self::Operand`] and pure operations. On an atomic place that is one atomic step.
    Update {
        target: ExprId,
        operand: ExprId,
        value: ExprId,
        yields_old: bool,
    },
    Current,
    Operand,
    /// Through a pointer to a function, or to a segment, which starts a chain.
    /// The arguments have the types that are passed: a transparent union's is its first member's.
    Call {
        callee: ExprId,
        arguments: Arguments,
    },
    Builtin {
        builtin: Builtin,
        arguments: Arguments,
    },
    /// A statement expression. `value` is evaluated at the end of `body`, which is a block, inside its scope.
    /// With no value and a type that is not `void`, that end is never reached.
    Block {
        body: StmtId,
        value: OptionalExpr,
    },
    /// `__return`.
    ReturnSegment,
    /// `__environment`.
    Environment,
}

pub type OptionalExpr = cranelift_entity::packed_option::PackedOption<ExprId>;

/// An `i64` that needs no more alignment than an index.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
pub struct Bits(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompareOp {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

impl ExprKind {
    #[inline]
    pub fn is_place(self) -> bool {
        use ExprKind::*;
        matches!(
            self,
            Local(_)
                | Global(_)
                | Literal { .. }
                | Dereference(_)
                | Member { .. }
                | Lane { .. }
                | Half { .. }
                | Temporary(_)
        )
    }
}

impl super::Program {
    /// The bits of a constant, extended by sign if it is small.
    #[inline]
    pub fn constant_bits(&self, expression: ExprId) -> Option<i128> {
        match self[expression].kind {
            ExprKind::Small(Bits(bits)) => Some(bits.into()),
            ExprKind::Wide(wide) => Some(self[wide] as i128),
            _ => None,
        }
    }
}
