//! What a block does before its terminator.

use cbcc_source::Location;
use cranelift_entity::packed_option::PackedOption;
use smallvec::{SmallVec, smallvec};

use crate::debug::{ScopeId, Variable};
use crate::{AliasTagId, Align, BlockId, Function, GlobalId, Jump, LocalId, Signature, Type, ValueId};

#[derive(Clone, Debug)]
pub struct Instruction {
    pub op: Op,
    /// The first of the values that it defines, if [`Op::result_types`] has any.
    pub result: ValueId,
    pub site: Site,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub location: Location,
    pub scope: ScopeId,
}

impl Site {
    pub const NOWHERE: Self = Self { location: Location::NOWHERE, scope: ScopeId::FUNCTION };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Value(ValueId),
    /// A constant by its bits, extended with zeros. Wider ones are built by instructions. A vector can only be zero.
    Bits(Type, u64),
    /// The address of a local.
    Local(LocalId),
    /// The address of a global. A thread-local one is only the operand of [`Op::ThreadLocal`].
    Global(GlobalId),
    Label(BlockId),
    Undefined(Type),
}

impl Operand {
    pub const NULL: Self = Self::Bits(Type::PTR, 0);
}

impl From<ValueId> for Operand {
    fn from(value: ValueId) -> Self {
        Self::Value(value)
    }
}

#[derive(Clone, Debug)]
pub enum Op {
    Load {
        ty: Type,
        address: Operand,
        access: Access,
    },
    Store {
        value: Operand,
        address: Operand,
        access: Access,
    },
    /// The two objects are the same or do not overlap.
    Copy {
        to: Operand,
        from: Operand,
        size: u64,
        to_align: Align,
        from_align: Align,
        is_volatile: bool,
    },
    Zero {
        to: Operand,
        size: u64,
        align: Align,
        is_volatile: bool,
    },
    /// `base + index * scale`, with a 64-bit index.
    Offset {
        base: Operand,
        index: Operand,
        scale: u64,
        in_bounds: bool,
    },
    Binary {
        op: BinaryOp,
        left: Operand,
        right: Operand,
    },
    /// Yields one bit, or a vector of them.
    Compare {
        predicate: Predicate,
        left: Operand,
        right: Operand,
    },
    FloatNegate(Operand),
    Cast {
        cast: Cast,
        value: Operand,
        ty: Type,
    },
    /// The condition, its value when true, and its value when false.
    Select(Box<[Operand; 3]>),
    ExtractLane {
        vector: Operand,
        lane: Operand,
    },
    /// The vector, the value and the lane.
    InsertLane(Box<[Operand; 3]>),
    /// Picks lanes of both vectors by number. A negative one is undefined.
    Shuffle(Box<([Operand; 2], Vec<i32>)>),
    Call(Box<Call>),
    Intrinsic(Box<Intrinsic>),
    Assembly(Box<Assembly>),
    /// Yields the old value.
    AtomicUpdate {
        op: AtomicOp,
        address: Operand,
        value: Operand,
        access: Access,
    },
    /// Yields the old value, and one bit that says whether it was replaced.
    CompareExchange(Box<CompareExchange>),
    Fence {
        ordering: Ordering,
        is_within_thread: bool,
    },
    /// Takes `size` bytes of stack, until a [`Op::RestoreStack`] or the frame's end.
    Allocate {
        size: Operand,
        align: Align,
    },
    SaveStack,
    RestoreStack(Operand),
    /// From here the local is alive, and holds nothing. One with no marker lives as long as the frame.
    Begin(LocalId),
    End(LocalId),
    /// This thread's address of a thread-local global.
    ThreadLocal(GlobalId),
    /// Fills in the `va_list` at this address.
    StartVariadic(Operand),
    /// The address of the first argument that the caller passed on the stack.
    StackArguments,
    /// Tells the debugger that a variable of the site's scope lives at this address.
    Describe {
        variable: Box<Variable>,
        address: Operand,
    },
    /// *Abstract.* Starts a chain, and goes on when the chain ends.
    StartChain(Box<Jump>),
    /// *Abstract.* Does nothing but show analysis the arguments of a `par goto`, in a function that is not plain.
    GiveToTask(Box<Jump>),
    /// *Abstract.* Whether this meta segment does nothing but resume. It is the last of its block, which tests it.
    OnlyResumes(Operand),
    /// *Abstract.* Where the running chain keeps its pending jump. It outlives the frame.
    JumpRoom {
        size: u64,
        align: Align,
    },
    /// *Abstract.* The address of a pointer that belongs to the running chain, and starts as null.
    ChainData,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub align: Align,
    pub is_volatile: bool,
    pub ordering: Option<Ordering>,
    /// What it is known not to alias.
    pub tag: PackedOption<AliasTagId>,
    /// For a pointer in a member, or in an array that is a member: a hash of the innermost struct's tag and the
    /// member's name. Otherwise zero. It guides guesses and proves nothing.
    pub field: u32,
}

impl Access {
    pub fn aligned(align: Align) -> Self {
        Self { align, is_volatile: false, ordering: None, tag: None.into(), field: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ordering {
    Relaxed,
    Acquire,
    Release,
    AcquireRelease,
    Sequential,
}

/// An operation named `Signed...` or `Exact...` has no defined result when it overflows or leaves a remainder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    SignedAdd,
    Subtract,
    SignedSubtract,
    Multiply,
    SignedMultiply,
    SignedDivide,
    ExactDivide,
    UnsignedDivide,
    SignedRemainder,
    UnsignedRemainder,
    ShiftLeft,
    ArithmeticShiftRight,
    LogicalShiftRight,
    And,
    Or,
    Xor,
    FloatAdd,
    FloatSubtract,
    FloatMultiply,
    FloatDivide,
}

/// Float predicates are false for a NaN, but for `FloatNotEqual` and `FloatUnordered`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predicate {
    Equal,
    NotEqual,
    SignedLess,
    SignedLessEqual,
    SignedGreater,
    SignedGreaterEqual,
    UnsignedLess,
    UnsignedLessEqual,
    UnsignedGreater,
    UnsignedGreaterEqual,
    FloatEqual,
    FloatNotEqual,
    FloatLess,
    FloatLessEqual,
    FloatGreater,
    FloatGreaterEqual,
    FloatLessOrGreater,
    FloatUnordered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cast {
    Truncate,
    ZeroExtend,
    SignExtend,
    FloatTruncate,
    FloatExtend,
    SignedToFloat,
    UnsignedToFloat,
    FloatToSigned,
    FloatToUnsigned,
    PointerToInteger,
    IntegerToPointer,
    /// The same bits as another type.
    Bits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicOp {
    Exchange,
    Add,
    Subtract,
    And,
    Nand,
    Or,
    Xor,
}

#[derive(Clone, Debug)]
pub struct CompareExchange {
    pub address: Operand,
    pub expected: Operand,
    pub desired: Operand,
    pub access: Access,
    pub on_failure: Ordering,
    pub is_weak: bool,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub callee: Operand,
    /// Has a parameter for every argument, the variadic ones too. It may differ from the callee's own.
    pub signature: Signature,
    /// How many of those parameters the prototype names.
    pub fixed: u32,
    pub arguments: Vec<Operand>,
}

/// A call of one of LLVM's intrinsics.
#[derive(Clone, Debug)]
pub struct Intrinsic {
    /// Such as `llvm.ctpop`.
    pub name: &'static str,
    /// The types that choose among its overloads.
    pub overloads: SmallVec<[Type; 3]>,
    pub arguments: SmallVec<[Operand; 4]>,
    pub results: SmallVec<[Type; 2]>,
}

/// Inline assembly, with its template and constraints as LLVM spells them.
#[derive(Clone, Debug)]
pub struct Assembly {
    pub template: Vec<u8>,
    pub constraints: String,
    /// Each with the size of the object that it points to, if its constraint is indirect.
    pub arguments: Vec<(Operand, Option<u64>)>,
    pub results: Vec<Type>,
    pub is_volatile: bool,
}

impl Op {
    #[inline]
    pub fn result_types(&self, function: &Function) -> SmallVec<[Type; 4]> {
        let ty = match self {
            Op::Load { ty, .. } | Op::Cast { ty, .. } => *ty,
            Op::Binary { left: value, .. } | Op::FloatNegate(value) | Op::AtomicUpdate { value, .. } => {
                function.type_of(*value)
            }
            Op::Offset { .. } | Op::Allocate { .. } | Op::SaveStack | Op::ThreadLocal(_) | Op::StackArguments => {
                Type::PTR
            }
            Op::JumpRoom { .. } | Op::ChainData => Type::PTR,
            Op::OnlyResumes(_) => Type::BOOL,
            Op::Compare { left, .. } => Type::BOOL.vector(function.type_of(*left).lanes),
            Op::Select(operands) => function.type_of(operands[1]),
            Op::ExtractLane { vector, .. } => function.type_of(*vector).vector(0),
            Op::InsertLane(operands) => function.type_of(operands[0]),
            Op::Shuffle(shuffle) => function.type_of(shuffle.0[0]).vector(shuffle.1.len() as u16),
            Op::Call(call) => return call.signature.results.iter().map(|result| result.ty).collect(),
            Op::Intrinsic(intrinsic) => return SmallVec::from_slice(&intrinsic.results),
            Op::Assembly(assembly) => return SmallVec::from_slice(&assembly.results),
            Op::CompareExchange(exchange) => return smallvec![function.type_of(exchange.expected), Type::BOOL],
            Op::Store { .. }
            | Op::Copy { .. }
            | Op::Zero { .. }
            | Op::Fence { .. }
            | Op::RestoreStack(_)
            | Op::Begin(_)
            | Op::End(_)
            | Op::StartVariadic(_)
            | Op::Describe { .. }
            | Op::GiveToTask(_)
            | Op::StartChain(_) => return SmallVec::new(),
        };
        smallvec![ty]
    }
}
