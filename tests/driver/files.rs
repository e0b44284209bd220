use crate::project::{EMPTY_MAIN, Project};

#[test]
fn an_input_is_never_overwritten() {
    let project = Project::with(&[("a.c", "#include \"a.h\"\n"), ("a.h", EMPTY_MAIN), ("b.s", "nop\n")]);
    for script in ["cbcc a.c -o ./a.c", "ln -s a.c l; cbcc -E a.c -o l", "cbcc -E a.c -o a.h", "cbcc -S b.s"] {
        project.fail(script, "would overwrite");
    }
    assert_eq!(project.succeed("cat a.c a.h"), format!("#include \"a.h\"\n{EMPTY_MAIN}"));
}

#[test]
fn failures_leave_nothing() {
    let project = Project::with(&[("a.c", EMPTY_MAIN), ("undefined.c", "int f(void); int main(void) { return f(); }")]);
    project.fail("cbcc missing.c", "cannot read `missing.c`");
    project.fail("cbcc -xc -c .", "cannot read `.`");
    project.fail("cbcc -E a.c -o missing/a.i", "cannot write `missing/a.i`");
    project.fail("cbcc -E a.c >/dev/full", "No space left");
    project.fail("ulimit -f 1; cbcc -E -include stdio.h a.c -o a.i", "too large");
    project.fail("cbcc undefined.c", "undefined");
    project.fail("PATH=$CBCC_FOLDER cbcc a.c", "install a C toolchain");
    assert_eq!(project.files(), ["a.c", "undefined.c"]);
}

#[test]
fn links_and_pipes_are_written_through() {
    let project = Project::with(&[("a.c", "word\n"), ("real", "")]);
    assert_eq!(project.succeed("ln -s real link; cbcc -E -P a.c -o link; cat real").trim(), "word");
    assert_eq!(project.succeed("mkfifo pipe; cbcc -E -P a.c -o pipe & cat pipe; test -p pipe").trim(), "word");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let project = Project::with(&[("a.c", &"int a;\n".repeat(100_000))]);
    assert_eq!(project.run("cbcc -E a.c | head -n 1").stderr, "");
}

#[test]
fn a_signal_during_the_link_leaves_nothing() {
    let project = Project::with(&[("a.c", EMPTY_MAIN)]);
    project.script("bin/cc", "echo partial >a.out; kill -TERM $PPID; sleep 1");
    assert_eq!(project.succeed("PATH=$PWD/bin:$PATH cbcc a.c || echo $?"), "143\n");
    assert_eq!(project.files(), ["a.c", "bin"]);
}

#[test]
fn a_crash_asks_for_a_report_and_leaves_nothing() {
    let project = Project::with(&[("a.c", EMPTY_MAIN)]);
    project.script("bin/cc", "echo partial >a.out; kill -SEGV $PPID; sleep 1");
    let outcome = project.run("PATH=$PWD/bin:$PATH cbcc a.c");
    assert_eq!(outcome.status.code(), Some(70), "{outcome}");
    assert!(outcome.stderr.contains("internal error") && outcome.stderr.contains("Please report it"), "{outcome}");
    assert_eq!(project.files(), ["a.c", "bin"]);
}

#[test]
fn a_dry_run_makes_nothing() {
    let project = Project::with(&[("a.c", EMPTY_MAIN)]);
    assert!(project.succeed("cbcc -### a.c -lm 2>&1").contains("-lm"));
    assert_eq!(project.files(), ["a.c"]);
}

#[test]
fn the_extension_of_cbc_has_any_case() {
    let project = Project::with(&[("a.CBC", EMPTY_MAIN), ("b.CbC", "__code step(void) {}")]);
    project.succeed("cbcc a.CBC b.CbC && ./a.out");
}
