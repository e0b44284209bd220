use crate::project::Project;

const CRASHES: &str = "#include <assert.h>\n#include <stdlib.h>\n\
    __code finish(int how);\n\
    static __code (*volatile next)(int) = finish;\n\
    static __code count(int n, int how) {\n\
      if (n > 0) goto count(n - 1, how);\n\
      if (how == 3) next = 0;\n\
      goto next(how);\n\
    }\n\
    int main(int argc, char **argv) { goto count(atoi(argv[1]), atoi(argv[2])); }\n";
const FINISH: &str = "#include <assert.h>\n\
    static int deep(volatile int *p) { volatile int more = *p; return deep(&more) + more; }\n\
    __code finish(int how) { assert(how != 1); if (how == 2) deep(&how); }\n";

#[test]
fn a_crash_prints_the_last_gotos_and_ends_as_it_would_have() {
    let project = Project::with(&[("a.cbc", CRASHES), ("b.cbc", FINISH)]);
    for flags in ["-O0", "-O2", "-O2 -flto", "-O2 -static"] {
        project.succeed(&format!("cbcc -w -ftrail {flags} a.cbc b.cbc"));
        let run = |arguments| project.succeed(&format!("ulimit -c 0; ./a.out {arguments} 2>&1 || echo status $?"));
        assert_eq!(run("3 0"), "");
        let gotos = "(5 of 5):\n  a.cbc:10: main -> count\n  a.cbc:6: count -> count (3 times)\n  a.cbc:8: count -> ";
        for (arguments, target, status) in [("3 1", "finish", 134), ("3 2", "finish", 139), ("3 3", "0x0", 139)] {
            let said = run(arguments);
            assert!(said.contains(&format!("{gotos}{target}\n")) && said.ends_with(&format!("{status}\n")), "{said}");
        }
        assert!(run("1000 1").contains("(64 of 1002):\n  a.cbc:6: count -> count (63 times)\n"));
    }
}

#[test]
fn each_thread_has_its_own_trail() {
    let source = "#include <cbc/trail.h>\n#include <pthread.h>\n\
        __code show(void) { cbc_trail_print(1); }\n\
        void *other(void *none) { goto show(); return none; }\n\
        __code spawn(pthread_t t) { pthread_create(&t, 0, other, 0); pthread_join(t, 0); goto show(); }\n\
        int main(void) { goto spawn(0); }\n";
    let shown = Project::with(&[("in/a.cbc", source)]).succeed("cbcc run -ftrail -ffile-prefix-map=in/= in/a.cbc");
    let gotos: Vec<&str> = shown.lines().map(|line| line.strip_prefix("  ").unwrap_or("")).collect();
    assert_eq!(gotos, ["", "a.cbc:4: other -> show", "", "a.cbc:6: main -> spawn", "a.cbc:5: spawn -> show"]);
}

#[test]
fn a_library_with_a_trail_may_be_unloaded() {
    let host = "#include <dlfcn.h>\n#include <stdlib.h>\n\
        __code end(void) { abort(); }\n\
        int main(void) { void *l = dlopen(\"./l.so\", RTLD_NOW); ((void (*)(void))dlsym(l, \"f\"))(); dlclose(l); goto end(); }\n";
    let project = Project::with(&[("a.cbc", host), ("l.cbc", "__code s(void) {}\nvoid f(void) { goto s(); }\n")]);
    project.succeed("cbcc -ftrail -fPIC -shared l.cbc -o l.so");
    let run = |flags| project.succeed(&format!("ulimit -c 0; cbcc run {flags} a.cbc 2>&1 || echo status $?"));
    assert!(run("").ends_with("status 134\n"));
    assert!(run("-ftrail -rdynamic").contains("has been unloaded)\n  a.cbc:4: main -> end\n"));
}

#[test]
fn a_trail_needs_the_c_library() {
    Project::with(&[("a.c", "")]).fail("cbcc -c -ftrail -ffreestanding a.c", "thread-local storage");
}
