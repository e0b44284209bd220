//! AArch64 Linux, by AAPCS64.

use crate::assembly::Constraint::{Immediate, Memory, Special};
use crate::assembly::{Syntax, numbered};
use crate::*;

pub const AARCH64_LINUX: Target = Target {
    architecture: Architecture::AArch64,
    names: &["aarch64", "arm64"],
    triple: "aarch64-unknown-linux-gnu",
    multiarch: "aarch64-linux-gnu",
    cross_packages: "gcc-aarch64-linux-gnu libc6-dev-arm64-cross",
    char_is_signed: false,
    wchar_is_signed: false,
    long_double: LongDouble::Binary128,
    largest_align: 16,
    largest_vector_align: 16,
    largest_bit_int_align: 16,
    array_align: 1,
    padding_aligns_records: true,
    float_passing: FloatPassing::Registers,
    extends_below: 0,
    variadic_list: VariadicList::Record {
        tag: "__va_list",
        members: &[
            ("__stack", ListMember::Pointer),
            ("__gr_top", ListMember::Pointer),
            ("__vr_top", ListMember::Pointer),
            ("__gr_offs", ListMember::Int),
            ("__vr_offs", ListMember::Int),
        ],
        is_in_array: false,
    },
    stack_arguments: StackArguments { intrinsic: "llvm.sponentry", takes_offset: false, offset: 0 },
    // `preserve_none` has 24, but lazy binding clobbers the last seven.
    jump: JumpConvention {
        llvm_convention: 21,
        integer_registers: 17,
        float_registers: 8,
        llvm_integer_registers: 24,
        least_area: 512,
        overwritten_registers: &[
            0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28,
        ],
        preserves_registers: false,
        boxes_floats: false,
        integer_call: Some(&IntegerCall {
            template: "stp x9, x10, [sp, -16]!\n\tblr x11\n\tadd sp, sp, 16",
            operands: "x9 x10 x11 x12 x20 x21 x22 x23 x24 x25 x26 x27 x28 x0 x1 x2 x3 x4 x5 x6 x7",
            others: "x8 x13 x14 x15 x16 x17 x18 x19 lr cc",
            preserved: "x19 x20 x21 x22 x23 x24 x25 x26 x27 x28",
        }),
    },
    jmp_buf_size: 312,
    leave_frame: LeaveFrame {
        words: &[EntryWord::StackArguments, EntryWord::CallersFramePointer, EntryWord::ReturnAddress],
        template: "mov sp, x0\n\tmov x29, x1\n\tret x2",
        constraints: "{x0},{x1},{x2},~{memory}",
    },
    // x19 may be the base pointer, which cannot be clobbered.
    long_jump: Some(LongJump {
        register: "x0",
        set: "adr x1, 1f\n\tmov x2, sp\n\tstp x29, x1, [x0]\n\tstp x2, x19, [x0, 16]\n\tmov x0, 0\n1:",
        jump: "ldp x29, x1, [x0]\n\tldp x2, x19, [x0, 16]\n\tmov sp, x2\n\tmov x0, 1\n\tret x1",
        lost: &[("x", 1, 18), ("x", 20, 28), ("x", 30, 30), ("v", 0, 31)],
    }),
    assembly: &ASSEMBLY,
    macros: "\
#define __aarch64__ 1
#define __AARCH64EL__ 1
#define __ARM_64BIT_STATE 1
#define __ARM_ALIGN_MAX_PWR 28
#define __ARM_ALIGN_MAX_STACK_PWR 16
#define __ARM_ARCH_8A 1
#define __ARM_ARCH_ISA_A64 1
#define __ARM_ARCH_PROFILE 65
#define __ARM_FEATURE_CLZ 1
#define __ARM_FEATURE_IDIV 1
#define __ARM_PCS_AAPCS64 1
#define __ARM_SIZEOF_MINIMAL_ENUM 4
#define __ARM_SIZEOF_WCHAR_T 4
",
};

const ASSEMBLY: Syntax = Syntax {
    constraints: &[
        ("w", Special("w")),
        ("x", Special("x")),
        ("y", Special("y")),
        ("Q", Memory("Q")),
        ("Ump", Memory("Q")),
        ("I", Immediate("I")),
        ("J", Immediate("J")),
        ("K", Immediate("K")),
        ("L", Immediate("L")),
        ("M", Immediate("M")),
        ("N", Immediate("N")),
        ("S", Immediate("S")),
        ("Y", Immediate("Y")),
        ("Z", Immediate("z")),
    ],
    conditions: "eq ne cs hs cc lo mi pl vs vc hi ls ge lt gt le",
    modifiers: "abcdhlnqswx",
    has_dialects: false,
    register,
    clobbered: &["cc"],
};

fn register(name: &str) -> Option<String> {
    let general = ["x", "w", "r"].into_iter().find_map(|prefix| numbered(name, prefix, 31));
    Some(match (general, name) {
        (Some(29), _) => "fp".into(),
        (Some(30), _) => "lr".into(),
        (Some(number), _) => format!("x{number}"),
        (None, "ip0") => "x16".into(),
        (None, "ip1") => "x17".into(),
        (None, "fp" | "lr" | "sp") => name.into(),
        _ => {
            let banks = [("v", 32), ("q", 32), ("d", 32), ("s", 32), ("h", 32), ("b", 32), ("z", 32), ("p", 16)];
            banks.into_iter().find_map(|(prefix, count)| numbered(name, prefix, count)).map(|_| name.into())?
        }
    })
}
