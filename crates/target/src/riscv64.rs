//! 64-bit RISC-V Linux, by the LP64D ABI.

use crate::assembly::Constraint::{General, Immediate, Memory, Special};
use crate::assembly::{Syntax, numbered};
use crate::*;

pub const RISCV64_LINUX: Target = Target {
    architecture: Architecture::RiscV64,
    names: &["riscv64", "riscv64gc"],
    triple: "riscv64-unknown-linux-gnu",
    multiarch: "riscv64-linux-gnu",
    cross_packages: "gcc-riscv64-linux-gnu libc6-dev-riscv64-cross",
    char_is_signed: false,
    wchar_is_signed: true,
    long_double: LongDouble::Binary128,
    largest_align: 16,
    largest_vector_align: u64::MAX,
    largest_bit_int_align: 16,
    array_align: 1,
    padding_aligns_records: false,
    float_passing: FloatPassing::Registers,
    extends_below: 64,
    variadic_list: VariadicList::Pointer,
    stack_arguments: StackArguments { intrinsic: "llvm.eh.dwarf.cfa", takes_offset: true, offset: 0 },
    // LLVM has no `preserve_none` here, so this is C's convention.
    jump: JumpConvention {
        llvm_convention: 0,
        integer_registers: 8,
        float_registers: 8,
        llvm_integer_registers: 8,
        least_area: 512,
        overwritten_registers: &[5, 6, 7, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29, 30, 31],
        preserves_registers: true,
        boxes_floats: true,
        integer_call: None,
    },
    jmp_buf_size: 344,
    leave_frame: LeaveFrame {
        words: &[EntryWord::StackArguments, EntryWord::ReturnAddress],
        template: "mv sp, a0\n\tmv ra, a1\n\tret",
        constraints: "{x10},{x11},~{memory}",
    },
    // s1 may be the base pointer, which cannot be clobbered.
    long_jump: Some(LongJump {
        register: "x10",
        set: "lla a1, 1f\n\tsd s0, 0(a0)\n\tsd a1, 8(a0)\n\tsd sp, 16(a0)\n\tsd s1, 24(a0)\n\tli a0, 0\n1:",
        jump: "ld s0, 0(a0)\n\tld a1, 8(a0)\n\tld s1, 24(a0)\n\tld sp, 16(a0)\n\tli a0, 1\n\tjr a1",
        lost: &[("x", 1, 1), ("x", 5, 7), ("x", 11, 31), ("f", 0, 31), ("v", 0, 31)],
    }),
    assembly: &ASSEMBLY,
    macros: "\
#define __riscv 1
#define __riscv_xlen 64
#define __riscv_arch_test 1
",
};

const ASSEMBLY: Syntax = Syntax {
    constraints: &[
        ("cr", General("^cr")),
        ("cf", Special("^cf")),
        ("f", Special("f")),
        ("A", Memory("A")),
        ("I", Immediate("I")),
        ("J", Immediate("J")),
        ("K", Immediate("K")),
        ("S", Immediate("S")),
    ],
    conditions: "",
    modifiers: "acilnzN",
    has_dialects: false,
    register,
    clobbered: &[],
};

fn register(name: &str) -> Option<String> {
    let banks = [("x", 32), ("f", 32), ("v", 32), ("a", 8), ("s", 12), ("t", 7), ("fa", 8), ("fs", 12), ("ft", 12)];
    let is_known = banks.into_iter().any(|(prefix, count)| numbered(name, prefix, count).is_some())
        || ["zero", "ra", "sp", "gp", "tp", "fp", "vl", "vtype", "vxrm", "vxsat", "frm", "fflags"].contains(&name);
    is_known.then(|| name.into())
}
