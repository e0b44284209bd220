//! What other targets do without their tools. `cargo xtask cross` runs their programs.

use crate::project::{EMPTY_MAIN, Project};

const AARCH64: &str = "cbcc --target=aarch64-linux-gnu";
const RISCV64: &str = "cbcc --target=riscv64-linux-gnu";

#[test]
fn options_choose_the_macros() {
    let project = Project::with(&[]);
    for (command, present, absent) in [
        (format!("{AARCH64} -funsigned-char"), "__ARM_FP 14", "__x86_64__"),
        (format!("{AARCH64} -mgeneral-regs-only"), "__CHAR_UNSIGNED__ 1", "__ARM_FP "),
        (
            "cbcc -fsigned-char -march=armv9-a -target arm64-unknown-linux-gnu".into(),
            "__ARM_ARCH 9",
            "__CHAR_UNSIGNED__",
        ),
        (format!("{RISCV64} -march=rv64gc_zba"), "__riscv_zba 1000000", "__riscv_float_abi_soft"),
        (format!("{RISCV64} -march=rv64imac -mcpu=sifive-u74"), "__riscv_float_abi_soft 1", "__riscv_flen"),
        (format!("{RISCV64} -fno-pie"), "__riscv_cmodel_medlow 1", "__riscv_cmodel_medany"),
    ] {
        let macros = project.succeed(&format!("{command} -dM -E - </dev/null"));
        assert!(macros.contains(present) && !macros.contains(absent), "{command}:\n{macros}");
    }
}

#[test]
fn what_a_target_lacks_is_refused_by_name() {
    let project = Project::with(&[("a.c", EMPTY_MAIN), ("vectors.c", "#include <emmintrin.h>\n")]);
    project.fail("cbcc --target=mips64-linux-gnu -c a.c", "`mips64-linux-gnu` is not supported");
    project.fail("cbcc --target=aarch64-linux-musl -c a.c", "`aarch64-linux-musl` is not supported");
    project.fail("cbcc --target=aarch64-none-elf -c a.c", "use `--target=aarch64-linux-gnu -ffreestanding -nostdlib`");
    project.fail(&format!("{AARCH64} -msse2 -c a.c"), "`-msse2` is not an option for aarch64");
    project.fail(&format!("{AARCH64} -mcmodel=large -c a.c"), "needs `-fno-pie`");
    project.fail(&format!("{AARCH64} -fcf-protection -c a.c"), "`-mbranch-protection=`");
    project.fail(&format!("{AARCH64} -ffreestanding -c vectors.c"), "for x86-64 alone");
    project.fail(&format!("{RISCV64} -march=rv32gc -c a.c"), "no known version of riscv64");
    project.fail(&format!("{RISCV64} -march=rv64imac -mabi=lp64d -c a.c"), "needs the D extension");
    project.fail(&format!("{RISCV64} -mabi=lp64f -c a.c"), "it takes lp64d, lp64");
}

#[test]
fn a_missing_tool_names_its_package() {
    let project = Project::with(&[("a.c", EMPTY_MAIN), ("a.s", "nop\n"), ("io.c", "#include <stdio.h>\n")]);
    let bare = "PATH=\"$CBCC_FOLDER\"";
    project.fail(&format!("{bare} {AARCH64} a.c"), "apt install gcc-aarch64-linux-gnu");
    project.fail(&format!("{bare} {RISCV64} -c a.s"), "apt install gcc-riscv64-linux-gnu");
    project.fail(&format!("{RISCV64} --sysroot=. -c io.c"), "libc6-dev-riscv64-cross");
    assert_eq!(project.files(), ["a.c", "a.s", "io.c"]);
}

#[test]
fn tools_go_by_the_triple_and_so_may_cbcc() {
    let project = Project::with(&[("a.c", "#include <board.h>\n"), ("root/usr/include/board.h", EMPTY_MAIN)]);
    project.script("bin/aarch64-vendor-linux-gnu-gcc", "echo \"$@\"");
    project.succeed("ln -s \"$CBCC_FOLDER/cbcc\" bin/aarch64-vendor-linux-gnu-cbcc");
    let printed = project.succeed("PATH=\"$PWD/bin\" aarch64-vendor-linux-gnu-cbcc --sysroot=root a.c");
    assert!(printed.contains("--sysroot=root"), "{printed}");
    assert_eq!(project.succeed("bin/aarch64-vendor-linux-gnu-cbcc -dumpmachine"), "aarch64-linux-gnu\n");
}
