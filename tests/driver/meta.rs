use crate::project::Project;

const MAIN: &str = "__code far(int count, __code back(const char *));\n__code (*secret(void))(int, __code (*)(const char *));\n\
    __code near(int n) {\n  goto (n ? far : secret())(n, done);\n}\n\
    __code done(const char *word) { goto rest(); }\n__code rest(void) {}\n\
    int main(void) {\n  goto near(1);\n  near(0);\n}\n";
const OTHER: &str = "__code far(int steps, __code back(const char *)) { goto back(\"far\"); }\n\
    static __code inner(int depth, __code back(const char *)) { goto back(0); }\n\
    __code (*secret(void))(int, __code (*)(const char *)) { return inner; }\n";
const TRACE: &str = "main.cbc:9: main -> near(n=1)\nmain.cbc:4: near -> far(steps=1, back=done)\n\
    other.cbc:1: far -> done(word=\"far\")\nmain.cbc:6: done -> rest()\n\
    main.cbc:10: main -> near(n=0)\nmain.cbc:4: near -> inner(depth=0, back=done)\n\
    other.cbc:2: inner -> done(word=NULL)\nmain.cbc:6: done -> rest()\n";

fn project() -> Project {
    Project::with(&[("main.cbc", MAIN), ("other.cbc", OTHER)])
}

#[test]
fn a_trace_is_the_same_however_the_program_is_built() {
    let project = project();
    for options in ["-O0", "-O2 -g", "-O2 -flto", "-Os -static -s", "-O1 -no-pie -fno-pie -Wl,--gc-sections"] {
        assert_eq!(
            project.succeed(&format!("cbcc -ftrace {options} main.cbc other.cbc; ./a.out 2>&1")),
            TRACE,
            "{options}"
        );
    }
    project.succeed("cbcc -ftrace -O2 -fPIC -shared -s other.cbc -o libother.so; cbcc -ftrace main.cbc ./libother.so");
    assert_eq!(project.succeed("./a.out 2>&1"), TRACE);
}

#[test]
fn a_file_that_is_not_traced_lends_its_symbols() {
    let project = project();
    let trace =
        project.succeed("cbcc -c other.cbc; cbcc -ftrace main.cbc other.o; CBC_TRACE_ONLY=far,inner ./a.out 2>&1");
    assert_eq!(trace, "main.cbc:4: near -> far(1, done)\nmain.cbc:4: near -> inner(0, done)\n");
    assert!(project.succeed("cbcc -s -ftrace main.cbc other.o; ./a.out 2>&1").contains("near -> 0x"));
}

#[test]
fn the_environment_filters_a_trace() {
    let project = project();
    project.succeed("cbcc -ftrace main.cbc other.cbc");
    let filters: [(&str, &[usize]); 5] =
        [("", &[]), ("rest", &[3, 7]), ("f*r, *nn*", &[1, 2, 5, 6]), ("-near", &[2, 3, 6, 7]), ("done,-rest", &[2, 6])];
    for (filter, kept) in filters {
        let lines: Vec<&str> = TRACE.split_inclusive('\n').collect();
        let expected: String = kept.iter().map(|&line| lines[line]).collect();
        assert_eq!(project.succeed(&format!("CBC_TRACE_ONLY='{filter}' ./a.out 2>&1")), expected, "{filter}");
    }
}

#[test]
fn a_meta_segment_that_only_resumes_leaves_the_code_as_it_was() {
    let idle = "#include <cbc/meta.h>\nstatic __code pass(struct cbc_jump *jump) { goto cbc_resume(jump); }\n\
        static __code idle(struct cbc_jump *jump) { struct cbc_jump *same = jump; if (0) cbc_jump_hash(jump); goto pass(same); }\n\
        static __code busy(struct cbc_jump *jump) { cbc_jump_hash(jump); goto pass(jump); }\n";
    let project = Project::with(&[("idle.h", idle), ("frames.cbc", include_str!("../../benches/frames.cbc"))]);
    let code = |options: &str| project.succeed(&format!("cbcc -O2 {options} frames.cbc; objdump -d a.out"));
    let plain = code("");
    assert!(code("-include cbc/meta.h -fmeta=idle -fno-meta") == plain);
    assert!(code("-include idle.h -fmeta=idle") == plain);
    assert!(code("-include idle.h -fmeta=busy").contains(".room"));
}

#[test]
fn a_meta_segment_serves_files_that_are_joined_at_the_link() {
    let project = project();
    let watch = "#include <cbc/meta.h>\n#include <stdio.h>\n\
        __code watch(struct cbc_jump *jump) { printf(\"%s \", cbc_jump_to(jump)); goto cbc_resume(jump); }\n";
    project.write("watch.cbc", watch);
    let build = "cbcc -v -O2 -flto -fmeta=watch main.cbc other.cbc watch.cbc 2>&1";
    assert!(project.succeed(build).contains("-lto.o"));
    assert_eq!(project.succeed("./a.out"), "far done rest inner done rest ");
    project.fail("cbcc -fmeta=a,b main.cbc", "one segment's name");
}

#[test]
fn the_traces_in_the_docs_are_real() {
    let project = Project::with(&[("examples/hello.cbc", include_str!("../../examples/hello.cbc"))]);
    let sessions: Vec<&str> = include_str!("../../docs/meta.md").split("```console\n$ ").skip(1).collect();
    assert!(!sessions.is_empty());
    for session in sessions {
        let (command, trace) = session.split("```").next().unwrap().split_once('\n').unwrap();
        assert_eq!(project.run(command).stderr, trace);
    }
}

#[test]
fn a_par_goto_is_traced_but_not_intercepted() {
    let source = "#include <cbc/data.h>\n#include <cbc/meta.h>\n#include <stdio.h>\n\
        __code watch(struct cbc_jump *jump) { puts(cbc_jump_to(jump)); goto cbc_resume(jump); }\n\
        __code parent(void) { par goto child(2); }\n__code child(int n) { goto last(__exit); }\n__code last(__code next()) { goto next(); }\n\
        int main(void) { goto parent(); cbc_wait_all(); }\n";
    let outcome =
        Project::with(&[("tasks.cbc", source)]).run("CBC_TRACE_ONLY=parent cbcc run -ftrace -fmeta=watch tasks.cbc");
    assert_eq!(outcome.stdout, "last\n__exit\n");
    assert_eq!(outcome.stderr, "tasks.cbc:8: main -> parent()\ntasks.cbc:5: parent -> par child(n=2)\n");
}

#[test]
fn a_freestanding_meta_segment_needs_no_runtime() {
    let source = "#include <cbc/meta.h>\nint puts(const char *);\n\
        __code watch(struct cbc_jump *jump) { puts(cbc_jump_to(jump)); puts(cbc_jump_argument(jump, 0).name); goto cbc_resume(jump); }\n\
        __code first(__code next(int)) { goto next(1); }\n__code second(int count) {}\n\
        int main(void) { goto first(second); return 0; }\n";
    let project = Project::with(&[("bare.cbc", source)]);
    let script = "cbcc -std=c89 -pedantic-errors -ffreestanding -fmeta=watch -c bare.cbc; cc bare.o; ./a.out";
    assert_eq!(project.succeed(script), "second\ncount\n");
}
