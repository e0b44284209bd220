//! x86-64 Linux, by the System V ABI.

use crate::assembly::Constraint::{General, Immediate, Special};
use crate::assembly::{Syntax, numbered};
use crate::*;

pub const X86_64_LINUX: Target = Target {
    architecture: Architecture::X86_64,
    names: &["x86_64", "amd64"],
    triple: "x86_64-unknown-linux-gnu",
    multiarch: "x86_64-linux-gnu",
    cross_packages: "gcc-x86-64-linux-gnu libc6-dev-amd64-cross",
    char_is_signed: true,
    wchar_is_signed: true,
    long_double: LongDouble::X87,
    largest_align: 16,
    largest_vector_align: u64::MAX,
    largest_bit_int_align: 8,
    array_align: 16,
    padding_aligns_records: false,
    float_passing: FloatPassing::Registers,
    extends_below: 32,
    variadic_list: VariadicList::Record {
        tag: "__va_list_tag",
        members: &[
            ("gp_offset", ListMember::Unsigned),
            ("fp_offset", ListMember::Unsigned),
            ("overflow_arg_area", ListMember::Pointer),
            ("reg_save_area", ListMember::Pointer),
        ],
        is_in_array: true,
    },
    stack_arguments: StackArguments { intrinsic: "llvm.addressofreturnaddress", takes_offset: false, offset: 8 },
    // `preserve_none` has twelve, but lazy binding and stack probes clobber the last two.
    jump: JumpConvention {
        llvm_convention: 21,
        integer_registers: 10,
        float_registers: 8,
        llvm_integer_registers: 12,
        least_area: 512,
        overwritten_registers: &[0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15],
        preserves_registers: false,
        boxes_floats: false,
        integer_call: None,
    },
    jmp_buf_size: 200,
    leave_frame: LeaveFrame {
        words: &[EntryWord::FramePointer],
        template: "movq $0, %rsp\n\tpopq %rbp\n\tretq",
        constraints: "r,~{memory}",
    },
    long_jump: None,
    assembly: &ASSEMBLY,
    macros: "\
#define __x86_64 1
#define __x86_64__ 1
#define __amd64 1
#define __amd64__ 1
#define __SIZEOF_FLOAT128__ 16
",
};

const ASSEMBLY: Syntax = Syntax {
    constraints: &[
        ("a", General("{ax}")),
        ("b", General("{bx}")),
        ("c", General("{cx}")),
        ("d", General("{dx}")),
        ("S", General("{si}")),
        ("D", General("{di}")),
        ("U", General("r")),
        ("q", General("q")),
        ("Q", General("Q")),
        ("R", General("R")),
        ("l", General("l")),
        ("A", General("A")),
        ("t", Special("{st}")),
        ("u", Special("{st(1)}")),
        ("f", Special("f")),
        ("x", Special("x")),
        ("v", Special("v")),
        ("y", Special("y")),
        ("k", Special("k")),
        ("Yz", Special("^Yz")),
        ("Yi", Special("^Yi")),
        ("Yt", Special("^Yt")),
        ("Y2", Special("^Y2")),
        ("Ym", Special("^Ym")),
        ("Yk", Special("^Yk")),
        ("Ws", Immediate("^Ws")),
        ("e", Immediate("e")),
        ("Z", Immediate("Z")),
        ("I", Immediate("I")),
        ("J", Immediate("J")),
        ("K", Immediate("K")),
        ("L", Immediate("L")),
        ("M", Immediate("M")),
        ("N", Immediate("N")),
        ("O", Immediate("O")),
        ("G", Immediate("G")),
        ("C", Immediate("C")),
    ],
    conditions: "a ae b be c e g ge l le o p s z na nae nb nbe nc ne ng nge nl nle no np ns nz",
    modifiers: "aAbcghHklnpPqtVwx",
    has_dialects: true,
    register,
    clobbered: &["dirflag", "fpsr", "flags"],
};

/// In the order of gcc's register numbers.
const GENERAL: [&str; 8] = ["ax", "dx", "cx", "bx", "si", "di", "bp", "sp"];

fn register(name: &str) -> Option<String> {
    let name = name.trim_start_matches(['%', '#']);
    if let Ok(number) = name.parse::<usize>() {
        return GENERAL.get(number).map(|&name| name.into());
    }
    let is_part_of = |whole: &&str| {
        let stem = whole.trim_end_matches('x');
        name.strip_prefix(['r', 'e']).unwrap_or(name) == *whole
            || name.strip_suffix('l') == Some(stem)
            || (stem.len() == 1 && name.strip_suffix('h') == Some(stem))
    };
    if let Some(whole) = GENERAL.into_iter().find(is_part_of) {
        return Some(whole.into());
    }
    let whole = name.strip_suffix(['d', 'w', 'b']).unwrap_or(name);
    if numbered(whole, "r", 16).is_some_and(|number| number >= 8) {
        return Some(whole.into());
    }
    let is_known = [("xmm", 32), ("ymm", 32), ("zmm", 32), ("mm", 8), ("k", 8), ("tmm", 8)]
        .into_iter()
        .any(|(prefix, count)| numbered(name, prefix, count).is_some())
        || name.strip_suffix(')').is_some_and(|open| numbered(open, "st(", 8).is_some())
        || ["st", "flags", "fpsr", "fpcr", "dirflag"].contains(&name);
    is_known.then(|| if name == "st(0)" { "st".into() } else { name.into() })
}
