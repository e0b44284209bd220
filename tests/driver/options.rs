use crate::project::{EMPTY_MAIN, Project};

fn macros(options: &str) -> String {
    Project::with(&[]).succeed(&format!("cbcc {options} -dM -E - </dev/null"))
}

#[test]
fn mistakes_and_missing_features_are_errors() {
    let project = Project::with(&[("a.c", EMPTY_MAIN)]);
    for (option, complaint) in [
        ("-fno-strict-aliasign", "did you mean `-fno-strict-aliasing`?"),
        ("-Wshadwo", "did you mean `-Wshadow`?"),
        ("-Werror=nonsense", "unknown option"),
        ("-mnonsense", "unknown option"),
        ("-march=nonsense", "no known processor"),
        ("-std=c++17", "does not take `c++17`"),
        ("-fopenmp", "not supported"),
        ("-m32", "not supported"),
        ("--coverage", "not supported"),
        ("-fshort-wchar", "not supported"),
        ("-ftree-parallelize-loops=2", "not supported"),
        ("b.cpp", "is not C"),
        ("-I", "needs a value"),
    ] {
        project.fail(&format!("cbcc -c a.c {option}"), complaint);
    }
    assert_eq!(project.files(), ["a.c"]);
}

#[test]
fn the_flags_of_distributions_are_taken() {
    Project::with(&[("a.c", EMPTY_MAIN)]).succeed(
        "cbcc -g -O2 -pipe -m64 -mtune=generic -ffile-prefix-map=$PWD=. -fstack-protector-strong -fcf-protection \
         -fstack-clash-protection -Wformat -Werror=format-security -Wdate-time -Wp,-D_FORTIFY_SOURCE=2 -fexceptions \
         -flto=auto -ffat-lto-objects -grecord-gcc-switches --param ssp-buffer-size=4 -fno-sanitize=all -Wno-nonsense \
         -fasynchronous-unwind-tables -Wl,-z,relro -z now a.c && ./a.out",
    );
}

#[test]
fn options_define_their_macros() {
    for (options, present, absent) in [
        ("", "__PIE__ 2", "__OPTIMIZE__"),
        ("-Os", "__OPTIMIZE_SIZE__ 1", "__NO_INLINE__"),
        ("-fPIC", "__PIC__ 2", "__PIE__"),
        ("-fno-pie", "__SSE2__ 1", "__PIC__"),
        ("-march=haswell", "__SSE2__ 1", "__AVX"),
        ("-mno-sse2", "__SSE__ 1", "__SSE2__"),
        ("-Ofast", "__FAST_MATH__ 1", "__GCC_IEC_559 2"),
        ("-std=c89", "__GNUC_GNU_INLINE__ 1", "__GNUC_STDC_INLINE__"),
        ("-ffreestanding -funsigned-char", "__CHAR_UNSIGNED__ 1", "__STDC_HOSTED__ 1"),
        ("-DA=1 -D B -UA", "define B 1", "define A "),
    ] {
        let macros = macros(options);
        assert!(macros.contains(present) && !macros.contains(absent), "{options}:\n{macros}");
    }
}

#[test]
fn verbose_output_tells_scripts_that_gcc_options_work() {
    assert!(Project::with(&[]).succeed("cbcc -v 2>&1").contains("\ngcc version 12."));
}

#[test]
fn the_version_of_gcc_agrees_with_the_macros() {
    let (version, macros) = (Project::with(&[]).succeed("cbcc -dumpfullversion"), macros(""));
    for (name, number) in ["__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"].iter().zip(version.trim().split('.')) {
        assert!(macros.contains(&format!("#define {name} {number}\n")), "{name}");
    }
}

#[test]
fn queries_are_answered() {
    let project = Project::with(&[]);
    assert!(project.succeed("cbcc --version").lines().next().unwrap().contains("(LLVM 22."));
    assert_eq!(project.succeed("cbcc -dumpmachine"), "x86_64-linux-gnu\n");
    assert!(project.succeed("cbcc -print-search-dirs").contains("libraries: ="));
    assert!(project.succeed("cbcc -xc -E -v - 2>&1").contains(" /usr/include\nEnd of search list."));
    let help = project.succeed("cbcc --help");
    assert!(help.lines().count() <= 24 && help.lines().all(|line| line.len() <= 80));
}

#[test]
fn response_files_nest_and_quote() {
    let project =
        Project::with(&[("outer", "-E -P\r\n@inner 'a b.c'"), ("inner", r#""-DX=\"1 #2\"""#), ("a b.c", "X")]);
    assert_eq!(project.succeed("cbcc @outer").trim(), "\"1 #2\"");
    project.fail("echo @loop >loop; cbcc @loop", "includes itself");
}

#[test]
fn headers_are_found_through_the_sysroot_and_the_environment() {
    let project = Project::with(&[
        ("a.c", "#include <a.h>\n#include <b.h>\n#include <c.h>\n#include <d.h>\n"),
        ("root/usr/include/x86_64-linux-gnu/a.h", "1"),
        ("root/opt/b.h", "2"),
        ("one/c.h", "3"),
        ("two/d.h", "4"),
    ]);
    let text = project.succeed("CPATH=one C_INCLUDE_PATH=two cbcc --sysroot root -I=/opt -E -P a.c");
    assert_eq!(text.split_whitespace().collect::<String>(), "1234");
}
