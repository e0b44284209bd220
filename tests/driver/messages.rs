use crate::project::Project;

/// The first lines of the messages for `source`, cut after the severity.
fn heads(source: &str, options: &str) -> Vec<String> {
    let project = Project::with(&[("a.c", source), ("system/s.h", "#define S 1\n#define S 2\n")]);
    let outcome = project.run(&format!("cbcc -fsyntax-only -fno-diagnostics-show-caret {options} a.c"));
    assert_eq!(outcome.status.success(), !outcome.stderr.contains(": error: "), "{outcome}");
    outcome.stderr.lines().map(|line| line.split(": ").take(2).collect::<Vec<_>>().join(": ")).collect()
}

#[test]
fn options_set_the_severity() {
    let (warning, relaxable) = ("#warning w\n", "int f(void) { return g(); }\n");
    for (source, options, expected) in [
        (warning, "", Some("warning")),
        (warning, "-w -Werror", None),
        (warning, "-Wno-cpp", None),
        (warning, "-Werror", Some("error")),
        (warning, "-Werror=cpp", Some("error")),
        (warning, "-Wno-error=cpp -Werror", Some("warning")),
        (relaxable, "", Some("error")),
        (relaxable, "-fpermissive", Some("warning")),
        (relaxable, "-Wno-error=implicit-function-declaration", Some("warning")),
        (relaxable, "-Wno-implicit", None),
    ] {
        assert_eq!(heads(source, options).first().and_then(|head| head.rsplit(' ').next()), expected, "{options}");
    }
}

#[test]
fn pragmas_hold_until_they_are_popped() {
    let source = "#pragma GCC diagnostic error \"-Wcpp\"\n#pragma GCC diagnostic push\n\
        #pragma GCC diagnostic ignored \"-Wcpp\"\n#warning a\n#pragma GCC diagnostic pop\n#warning b\n";
    assert!(matches!(&heads(source, "")[..], [only] if only.starts_with("a.c:6:") && only.ends_with("error")));
}

#[test]
fn system_headers_are_silent() {
    assert_eq!(heads("#include <s.h>\n", "-isystem system").len(), 0);
    assert_eq!(heads("#include <s.h>\n", "-I system").len(), 1);
}

#[test]
fn messages_come_in_source_order_up_to_a_limit() {
    let source = "int a = x;\nint b = ;\n#error c\n";
    let lines: Vec<_> = heads(source, "").iter().map(|head| head[..5].to_owned()).collect();
    assert_eq!(lines, ["a.c:1", "a.c:2", "a.c:3"]);
    assert_eq!(heads(source, "-fmax-errors=1")[1], "cbcc: note");
}

#[test]
fn columns_are_those_of_a_terminal() {
    assert_eq!(heads("\tint a = ;\n", ""), ["a.c:1:17: error"]);
    assert_eq!(heads("\u{feff}/*日本*/int a = ;\r\n", ""), ["a.c:1:17: error"]);
}

#[test]
fn any_line_can_be_quoted() {
    let project = Project::with(&[]);
    project.write("a.c", [b"/* \xc6\xfc\xcb\xdc \x1b[2J", &[b'x'; 100_000][..], b"\xff */ int a = ;"].concat());
    let shown = project.run("cbcc -fsyntax-only a.c").stderr;
    let lines: Vec<&str> = shown.lines().collect();
    let column = |line: &str, mark| line.chars().position(|character| character == mark);
    assert!(shown.len() < 1000 && !shown.contains('\x1b'), "{shown}");
    assert_eq!(column(lines[2], ';').unwrap(), column(lines[3], '^').unwrap(), "{shown}");
}

#[test]
fn macros_and_inclusions_are_traced() {
    let project = Project::with(&[("a.c", "\n#include \"a.h\"\n"), ("a.h", "#define BAD (1 + )\nint a = BAD;\n")]);
    let shown = project.run("cbcc -fsyntax-only a.c").stderr;
    assert!(shown.starts_with("a.h:2:9: error: "), "{shown}");
    assert!(shown.contains("expanded from `BAD`") && shown.contains("included from a.c:2"), "{shown}");
    assert!(project.run("cbcc -fsyntax-only -fdiagnostics-color=always a.c").stderr.contains('\x1b'));
}

#[test]
fn optional_warnings_heed_groups_and_system_headers() {
    let project = Project::with(&[
        ("a.c", "#include <s.h>\nint f(int spare, int n) { int idle; return BELOW(n, 1u); }\n"),
        ("system/s.h", "#define BELOW(a, b) ((a) < (b))\nstatic int g(void) { int idle; }\n"),
    ]);
    for (options, expected) in [
        ("", &[][..]),
        ("-Wall", &["unused-variable"]),
        ("-Wall -Wextra", &["unused-parameter", "unused-variable"]),
        ("-Wno-unused-variable -Wall -Wextra", &["unused-parameter"]),
        ("-Wall -Wno-unused", &[]),
        ("-Wunused", &["unused-variable"]),
    ] {
        let shown = project.succeed(&format!("cbcc -fsyntax-only -isystem system {options} a.c 2>&1"));
        let names: Vec<&str> = shown.lines().filter_map(|line| line.split_once("[-W")?.1.strip_suffix(']')).collect();
        assert_eq!(names, expected, "{options}");
    }
    project.fail("cbcc -c -isystem system -Werror=unused-variable a.c", "error: `idle` is never used");
    assert_eq!(project.files(), ["a.c", "system"]);
}

#[test]
fn a_giant_function_is_not_optimised_and_says_so() {
    let cases: String = (0..25_000).map(|at| format!("case {at}: return {};\n", at % 100)).collect();
    let source =
        format!("int f(int n) {{ switch (n) {{ {cases} }} return 0; }}\nint main(int n) {{ return f(n + 24041); }}");
    let outcome = Project::with(&[("a.c", &source)]).run("cbcc -O2 a.c && ./a.out");
    assert!(outcome.status.code() == Some(42) && outcome.stderr.contains("`f` has more than"), "{outcome}");
}

#[test]
fn a_function_that_is_too_large_for_a_pass_is_named() {
    let branches = format!("int g(int); int many(int x) {{ {} return x; }}", "if (x) x = g(x);".repeat(13_000));
    let frames = "void g(char *); static void huge(long n) { char a[n]; g(a); }\n\
        void caller(void) { huge(1L << 40); }\nvoid small(void) { char a[100]; g(a); }";
    let project = Project::with(&[("branches.c", &branches), ("frames.c", frames)]);
    assert!(project.succeed("cbcc -O2 -c branches.c 2>&1").contains("`many` has more than 24000 blocks"));
    let said = project.succeed("cbcc -O2 -c -fsanitize=address frames.c 2>&1");
    assert!(said.contains("has a frame of more than 64 MiB") && !said.contains("`small`"), "{said}");
}

#[test]
fn atomic_void_has_debug_information() {
    Project::with(&[("a.c", "const _Atomic void *pointer;")]).succeed("cbcc -g -c a.c && grep -q pointer a.o");
}

#[test]
fn an_error_that_llvm_does_not_survive_is_still_the_users() {
    let source = r#"void f(void) { int a, b; __asm__ goto("" : "=r"(a), "=r"(b) : "I"(1 << 20) : : out); out:; }"#;
    let outcome = Project::with(&[("a.c", source)]).run("cbcc -c a.c");
    assert!(outcome.status.code() == Some(1) && outcome.stderr.contains("constraint 'I'"), "{outcome}");
}
