//! The built-in functions that are more than a call to the library or a constant.

use cbcc_ir::AtomicOp;

/// The arguments are converted to the types that the operation works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// Arguments and result have one floating type.
    Math(Math),
    /// Of an integer of any width. The result is an `int`, but for `ByteSwap` and `Absolute`.
    Bit(Bit),
    /// Of one real floating value. The result is an `int`.
    Classify(Classify),
    /// Of two values of one real floating type.
    IsUnordered,
    IsLessOrGreater,
    /// Two integers of any types and a pointer to a third. Stores the exact result, wrapped, and says whether
    /// wrapping changed it.
    Overflow(Overflow),
    /// A `long` and the value that it likely has.
    Expect,
    /// Whether the optimiser finds its argument, a scalar without side effects, to be constant.
    IsConstant,
    /// A pointer without side effects, and the constant kind from 0 to 3.
    ObjectSize {
        is_dynamic: bool,
    },
    /// A pointer, a constant alignment, and perhaps an offset. Yields the pointer.
    AssumeAligned,
    /// An address, and constants for writing and for locality.
    Prefetch,
    Unreachable,
    Trap,
    DebugTrap,
    /// A size, and a constant alignment in bytes. The memory lasts as long as the frame.
    Alloca,
    /// With the arguments and the result of the library's function.
    MemoryCopy,
    MemoryMove,
    MemorySet,
    /// Of the frame that a constant number of calls lies above.
    FrameAddress,
    ReturnAddress,
    /// `__builtin_setjmp` and `__builtin_longjmp`, on a pointer to five words.
    SetJump,
    LongJump,
    /// Each takes pointers to the state of a `va_list`.
    VariadicStart,
    VariadicEnd,
    VariadicCopy,
    VariadicArgument,
    /// From a real and an imaginary part.
    Complex,
    /// Two vectors of one type, and a constant for each lane of the result, -1 where any will do.
    ShuffleConstant,
    /// One or two vectors, and a vector of lane numbers, taken modulo their count.
    Shuffle,
    /// Converts each lane.
    ConvertVector,
    Atomic(Atomic),
    /// A call of a segment, which is not made. Yields the address of the jump that would make it.
    Pending,
    /// The address of the running chain's own pointer.
    ChainData,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Math {
    Absolute,
    CopySign,
    Floor,
    Ceiling,
    Truncate,
    Round,
    RoundToCurrent,
    RoundQuietly,
    Minimum,
    Maximum,
    /// These two are used only where `errno` need not be set.
    SquareRoot,
    FusedMultiplyAdd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bit {
    /// These two are undefined for zero.
    LeadingZeros,
    TrailingZeros,
    RedundantSignBits,
    FirstSet,
    Population,
    Parity,
    ByteSwap,
    Absolute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Classify {
    IsNan,
    IsSignalingNan,
    IsInfinite,
    IsFinite,
    IsNormal,
    IsZero,
    SignBit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overflow {
    Add,
    Subtract,
    Multiply,
}

/// All but a fence take first a pointer to the object, which may have any type and size. Values have that type,
/// and each memory order is an `int` that need not be constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atomic {
    /// Pointer, order.
    Load,
    /// Pointer, value, order.
    Store,
    /// Pointer, value, order. But for an exchange, the object is an integer or a pointer, and beside a pointer the
    /// value is a `long` number of bytes.
    Update { op: AtomicOp, yields_old: bool },
    /// Pointer, pointer to the expected value, desired value, order, order on failure. Yields a `bool`.
    CompareExchange { is_weak: bool },
    /// Order.
    Fence { is_within_thread: bool },
}
