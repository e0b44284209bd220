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
