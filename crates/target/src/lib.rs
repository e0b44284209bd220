//! What is particular to each target, as data.

mod aarch64;
pub mod assembly;
mod macros;
mod riscv64;
mod x86_64;

pub use aarch64::AARCH64_LINUX;
pub use riscv64::RISCV64_LINUX;
pub use x86_64::X86_64_LINUX;

pub const TARGETS: [&Target; 3] = [&X86_64_LINUX, &AARCH64_LINUX, &RISCV64_LINUX];

/// The target that cbcc itself runs on.
pub const HOST: &Target = cfg_select! {
    target_arch = "x86_64" => { &X86_64_LINUX }
    target_arch = "aarch64" => { &AARCH64_LINUX }
    target_arch = "riscv64" => { &RISCV64_LINUX }
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    X86_64,
    AArch64,
    RiscV64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LongDouble {
    X87,
    Binary128,
}

/// What carries floating-point values and vectors from one function or segment to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatPassing {
    Registers,
    /// The ABI has no floating-point registers.
    Soft,
    /// The ABI wants registers that the code may not use.
    Impossible,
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
    /// A segment preserves the registers that a C function does.
    pub preserves_registers: bool,
    /// A `float` reads as a NaN unless the upper half of its register is all ones.
    pub boxes_floats: bool,
    pub integer_call: Option<&'static IntegerCall>,
}

/// How code that may not touch floating-point registers calls a segment, where LLVM's own call would save some.
#[derive(Clone, Copy, Debug)]
pub struct IntegerCall {
    /// Inline assembly. Its first operands are the area, its capacity, the segment and the frame pointer.
    pub template: &'static str,
    /// The registers of those operands, and then of the arguments.
    pub operands: &'static str,
    /// The other registers that a segment may overwrite.
    pub others: &'static str,
    /// The integer registers that a C function preserves.
    pub preserved: &'static str,
}

/// How a function finds the arguments that its caller put on the stack.
#[derive(Clone, Copy, Debug)]
pub struct StackArguments {
    pub intrinsic: &'static str,
    /// The intrinsic takes an offset, rather than having `offset` added.
    pub takes_offset: bool,
    pub offset: u64,
}

/// What a function knows of how it was entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryWord {
    FramePointer,
    CallersFramePointer,
    StackArguments,
    ReturnAddress,
}

/// Inline assembly that returns from an activation of another function, given `words` of it.
#[derive(Clone, Copy, Debug)]
pub struct LeaveFrame {
    pub words: &'static [EntryWord],
    pub template: &'static str,
    pub constraints: &'static str,
}

/// Inline assembly for `__builtin_setjmp` and `__builtin_longjmp`, where LLVM has none.
#[derive(Clone, Copy, Debug)]
pub struct LongJump {
    /// Holds the buffer's address, and then the result.
    pub register: &'static str,
    pub set: &'static str,
    pub jump: &'static str,
    /// The registers that the buffer does not restore, as prefixes and runs of numbers.
    pub lost: &'static [(&'static str, u8, u8)],
}

#[derive(Clone, Copy, Debug)]
pub enum ListMember {
    Unsigned,
    Int,
    Pointer,
}

/// The type `va_list`.
#[derive(Clone, Copy, Debug)]
pub enum VariadicList {
    Pointer,
    Record { tag: &'static str, members: &'static [(&'static str, ListMember)], is_in_array: bool },
}

impl VariadicList {
    pub fn size(self) -> u64 {
        let Self::Record { members, .. } = self else { return 8 };
        members.iter().map(|(_, member)| if matches!(member, ListMember::Pointer) { 8 } else { 4 }).sum()
    }
}

/// Every target is little-endian, with 32-bit `int` and 64-bit `long` and pointers.
#[derive(Clone, Debug)]
pub struct Target {
    pub architecture: Architecture,
    /// The spellings of the architecture. The first is the one that tools are named by.
    pub names: &'static [&'static str],
    pub triple: &'static str,
    /// The triple as the system's folders spell it.
    pub multiarch: &'static str,
    /// Debian's packages with the linker and the C library, for a host of another kind.
    pub cross_packages: &'static str,
    pub char_is_signed: bool,
    pub wchar_is_signed: bool,
    pub long_double: LongDouble,
    /// What `__attribute__((aligned))` asks for.
    pub largest_align: u64,
    pub largest_vector_align: u64,
    pub largest_bit_int_align: u64,
    /// What an array variable of at least this many bytes is aligned to.
    pub array_align: u64,
    /// A bit-field with no name aligns its record as one with a name does.
    pub padding_aligns_records: bool,
    pub float_passing: FloatPassing,
    /// Integers of fewer bits are extended in calls.
    pub extends_below: u8,
    pub variadic_list: VariadicList,
    pub stack_arguments: StackArguments,
    pub jump: JumpConvention,
    /// The bytes in the C library's `jmp_buf`.
    pub jmp_buf_size: u64,
    pub leave_frame: LeaveFrame,
    pub long_jump: Option<LongJump>,
    pub assembly: &'static assembly::Syntax,
    /// The `#define` lines that name the architecture.
    macros: &'static str,
}

impl Target {
    /// Takes a triple for Linux with glibc, with any vendor or none.
    pub fn named(triple: &str) -> Option<&'static Self> {
        let parts: Vec<&str> = triple.split('-').collect();
        let ([name, "linux"] | [name, _, "linux"] | [name, "linux", "gnu"] | [name, _, "linux", "gnu"]) = parts[..]
        else {
            return None;
        };
        TARGETS.into_iter().find(|target| target.names.contains(&name))
    }

    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    pub fn is_host(&self) -> bool {
        self.architecture == HOST.architecture
    }

    pub fn set_float_passing(&mut self, passing: FloatPassing) {
        self.float_passing = passing;
        if passing != FloatPassing::Registers {
            self.jump.float_registers = 0;
        }
    }
}
