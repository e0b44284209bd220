use crate::project::{EMPTY_MAIN, Project};

const CALLER: &str = "int f(void);\nint main(void) { return f() != 7; }\n";

#[test]
fn every_kind_of_program_links() {
    let project = Project::with(&[("main.c", CALLER), ("f.c", "int n = 7; int f(void) { return n; }")]);
    for script in [
        "cbcc -c main.c f.c; cbcc main.o f.o",
        "cbcc -fno-pie main.c f.c",
        "cbcc -static main.c f.c",
        "cbcc -c f.c; ar rc libs.a f.o; cbcc main.c -L. -ls",
        "cbcc -fPIC -shared f.c -o libd.so; cbcc main.c -L . -l d -Wl,-rpath,$PWD",
        "cbcc -E f.c -o f.i; cbcc -x c - -x none f.i <main.c",
        "cbcc -S f.c; cbcc main.c f.s",
    ] {
        project.succeed(&format!("{script}; ./a.out; rm a.out"));
    }
}

#[test]
fn assembly_is_preprocessed_and_its_faults_are_placed() {
    let body = ".globl f\nf: mov $N, %eax\nret\n.section .note.GNU-stack,\"\",@progbits\n";
    let project = Project::with(&[("main.c", CALLER), ("f.S", &body.replace("$N", "$(N)")), ("bad.s", "nop\nwhat\n")]);
    project.succeed("cbcc -DN=7 main.c f.S; ./a.out");
    project.fail("cbcc -c bad.s", "bad.s:2:");
}

#[test]
fn cbcc_may_be_installed_as_cc() {
    let project = Project::with(&[("a.c", EMPTY_MAIN)]);
    project.script("wrapper/cc", "exec cbcc \"$@\"");
    project.succeed("mkdir link; ln -s $CBCC_FOLDER/cbcc link/cc; PATH=$PWD/link:$PWD/wrapper:$PATH cc a.c; ./a.out");
}

#[test]
fn an_empty_environment_is_enough() {
    let project = Project::with(&[("main.c", CALLER), ("f.c", "int f(void) { return 7; }")]);
    project.succeed("cbcc -S f.c; env -i \"$CBCC_FOLDER/cbcc\" run main.c f.s");
}

#[test]
fn wide_atomics_find_their_library() {
    let source = "struct s { long n[4]; }; _Atomic struct s a; int main(void) { struct s b = a; return b.n[3]; }";
    Project::with(&[("a.c", source)]).succeed("cbcc -c a.c; cbcc a.o; ./a.out");
}

#[test]
fn run_passes_on_arguments_status_and_signals() {
    let source = "#include <math.h>\n#include <signal.h>\n#include <stdio.h>\n\
        int main(int count, char **words) {\n\
          if (count == 1) raise(SIGTERM);\n\
          printf(\"%s %d\\n\", words[1], __OPTIMIZE__);\n\
          return lround(cbrt(count * 9));\n\
        }\n";
    let project = Project::with(&[("a.cbc", source)]);
    assert_eq!(project.succeed("cbcc run a.cbc -- -o @x || echo $?"), "-o 1\n3\n");
    assert_eq!(project.succeed("cbcc run a.cbc || echo $?"), "143\n");
    assert_eq!(project.files(), ["a.cbc"]);
}
