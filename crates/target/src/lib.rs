//! What is particular to each target, as data.

mod macros;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    X86_64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LongDouble {
    X87,
    Binary128,
}

/// The registers that carry a goto's arguments, and the area that takes the rest. See `docs/jump-abi.md`.
#[derive(Clone, Copy, Debug)]
pub struct JumpConvention {
    /// LLVM's number for the calling convention.
    pub llvm_convention: u32,
    pub integer_registers: u32,
    pub float_registers: u32,
    /// How many integer arguments LLVM's convention puts in registers before it uses the stack.
    pub llvm_integer_registers: u32,
    /// The bytes of argument area that every chain has.
    pub least_area: u64,
    /// By DWARF's numbers, the integer registers that a segment need not preserve.
    pub overwritten_registers: &'static [u8],
}

/// Every target is little-endian, with 32-bit `int` and 64-bit `long` and pointers.
#[derive(Clone, Debug)]
pub struct Target {
    pub architecture: Architecture,
    pub triple: &'static str,
    /// The triple as the system's folders spell it.
    pub multiarch: &'static str,
    pub char_is_signed: bool,
    pub wchar_is_signed: bool,
    pub long_double: LongDouble,
    /// What `__attribute__((aligned))` asks for.
    pub largest_align: u64,
    pub jump: JumpConvention,
    /// The bytes in the C library's `jmp_buf`.
    pub jmp_buf_size: u64,
    /// Inline assembly that returns from the activation whose frame pointer is operand 0.
    pub leave_frame: &'static str,
}

pub const X86_64_LINUX: Target = Target {
    architecture: Architecture::X86_64,
    triple: "x86_64-unknown-linux-gnu",
    multiarch: "x86_64-linux-gnu",
    char_is_signed: true,
    wchar_is_signed: true,
    long_double: LongDouble::X87,
    largest_align: 16,
    // `preserve_none` has twelve, but lazy binding and stack probes clobber the last two.
    jump: JumpConvention {
        llvm_convention: 21,
        integer_registers: 10,
        float_registers: 8,
        llvm_integer_registers: 12,
        least_area: 512,
        overwritten_registers: &[0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15],
    },
    jmp_buf_size: 200,
    leave_frame: "movq $0, %rsp\n\tpopq %rbp\n\tretq",
};
