use crate::project::Project;

fn project() -> Project {
    let even = "#include <stdio.h>\n__code odd(long);\nstatic const char *word = \"even\";\n\
        __code even(long n) { if (n == 0) { puts(word); return; } goto odd(n - 1); }\n\
        int main(int count, char **words) { goto even(count * 1000001L); return 0; }\n";
    let odd = "#include <stdio.h>\n__code even(long);\nstatic const char *word = \"odd\";\n\
        __code odd(long n) { if (n == 0) { puts(word); return; } goto even(n - 1); }\n";
    Project::with(&[("even.cbc", even), ("odd.cbc", odd), ("extra.c", "int extra = 1;")])
}

fn joins(project: &Project, link: &str) -> bool {
    assert_eq!(project.succeed(&format!("cbcc {link}; ./a.out")), "odd\n");
    project.succeed(&format!("cbcc -v {link} 2>&1")).contains("-lto.o")
}

#[test]
fn objects_and_sources_are_compiled_together() {
    let project = project();
    project.succeed("cbcc -O2 -flto -c even.cbc odd.cbc extra.c");
    assert!(joins(&project, "-flto even.o extra.o odd.o"));
    assert!(joins(&project, "-O2 -flto even.o odd.cbc"));
    assert!(!joins(&project, "even.o odd.o"));
    assert!(!project.succeed("readelf -S a.out").contains(".cbcc.lto"));
}

#[test]
fn objects_that_differ_or_have_changed_stay_as_they_are() {
    let project = project();
    project.succeed("cbcc -O2 -flto -c even.cbc odd.cbc extra.c; ld -r odd.o extra.o -o both.o; ar rc odd.a odd.o");
    assert!(!joins(&project, "-flto even.o both.o"));
    assert!(!joins(&project, "-flto even.o odd.a"));
    assert!(!joins(&project, "-O2 -flto -fwrapv even.o odd.cbc"));
    project.fail("cbcc -flto even.o odd.o odd.o", "odd");
}
