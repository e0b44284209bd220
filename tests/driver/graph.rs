use serde_json::Value;

use crate::project::Project;

fn json(files: &[(&str, &str)]) -> Value {
    let names: Vec<&str> = files.iter().map(|file| file.0).collect();
    serde_json::from_str(&Project::with(files).succeed(&format!("cbcc graph --format=json {}", names.join(" "))))
        .unwrap()
}

/// A line for each goto: its kind, its source and its targets.
fn gotos(files: &[(&str, &str)]) -> Vec<String> {
    let graph = json(files);
    let name = |id: &Value| {
        let node = &graph["nodes"][id.as_u64().unwrap() as usize];
        format!("{}{}", if node["kind"] == "return" { "return:" } else { "" }, node["name"].as_str().unwrap())
    };
    let line = |goto: &Value| {
        let mut targets: Vec<String> = goto["to"].as_array().unwrap().iter().map(name).collect();
        targets.sort();
        format!("{} {} {}", goto["kind"].as_str().unwrap(), name(&goto["from"]), targets.join(","))
    };
    let mut lines: Vec<String> = graph["gotos"].as_array().unwrap().iter().map(line).collect();
    lines.sort();
    lines
}

#[test]
fn ways_in_and_out_are_shown() {
    let source = "#include <assert.h>\n#include <stdlib.h>\n\
        __code a(int n, __code (*k)(int, void *), void *e) { assert(n); if (n) goto b(n); goto k(n, e); }\n\
        __code b(int n) { if (n == 1) abort(); if (n == 2) goto exit(n); if (n == 3) goto b(0); }\n\
        int main(void) { b(1); goto a(1, __return, __environment); }\n";
    let expected =
        ["exit b abort", "exit b exit", "jump a b", "jump a return:main", "jump b b", "start main a", "start main b"];
    assert_eq!(gotos(&[("a.cbc", source)]), expected);
    let graph = json(&[("a.cbc", source)]);
    let enders = graph["nodes"].as_array().unwrap().iter().filter(|node| node["ends_chain"] == true);
    assert_eq!(
        enders.map(|node| (&node["name"], &node["position"]["line"])).collect::<Vec<_>>(),
        [(&"b".into(), &4.into())]
    );
}

#[test]
fn pointers_are_followed_through_every_kind_of_place() {
    let source = "typedef __code (*next)(int);\n\
        __code a(int n) {} __code b(int n) {} __code c(int n) {} __code d(int n) {} __code e(int n) {}\n\
        __code other(double x) {}\n\
        struct pair { int n; next first, second; } pairs[] = {{0, a, b}, {1, a, c}};\n\
        next table[] = {d, e};\n\
        next pick(int n) { return n ? a : e; }\n\
        next foreign(void);\n\
        __code by_member(int n) { goto pairs[n].second(n); }\n\
        __code by_table(int n) { goto (*table[n])(n); }\n\
        __code by_result(int n) { goto pick(n)(n); }\n\
        __code by_foreign(int n) { goto foreign()(n); }\n\
        __code by_memory(next *slot) { *slot = c; goto slot[1](0); }\n\
        __code by_void(int n) { void *k = n ? (void *)d : (void *)other; goto ((next)k)(n); }\n\
        __code by_argument(next k) { goto k(1); }\n\
        __code passes(void) { __code (*k)(next) = by_argument; goto k(b); }\n";
    let expected = [
        "jump by_argument b",
        "jump by_foreign ?",
        "jump by_member b,c",
        "jump by_memory c",
        "jump by_result a,e",
        "jump by_table d,e",
        "jump by_void d",
        "jump passes by_argument",
    ];
    assert_eq!(gotos(&[("a.cbc", source)]), expected);
}

#[test]
fn files_are_joined_by_their_external_names() {
    let shared = "typedef struct { __code (*k)(void); } box; __code open(box);\n";
    let first = format!("{shared}static __code own(void) {{}} int main(void) {{ goto open((box){{own}}); }}");
    let second = format!("{shared}static __code own(void) {{}} __code open(box b) {{ goto b.k(); }}");
    let graph = json(&[("a.cbc", &first), ("b.cbc", &second)]);
    let target = graph["gotos"][1]["to"].as_array().unwrap();
    assert_eq!(target.len(), 1);
    assert_eq!(graph["nodes"][target[0].as_u64().unwrap() as usize]["position"]["file"], "a.cbc");
    assert_eq!(graph["nodes"].as_array().unwrap().len(), 4);
}

#[test]
fn tasks_are_shown_with_their_data() {
    let source = "#include <cbc/data.h>\n#include <cbc/meta.h>\n\
        __code add(const __data int *a, __data int *b, __out int *c, __code next()) { goto next(); }\n\
        __code each(__data int *cells, struct cbc_index at) {}\n\
        void start(__data int *x[]) { par goto add(x[0], x[1], x[2], __exit); par goto each(*x, iterate(9)); }\n";
    assert_eq!(gotos(&[("a.cbc", source)]), ["jump add __exit", "parallel start add", "parallel start each"]);
    let dot = Project::with(&[("a.cbc", source)]).succeed("cbcc graph a.cbc");
    assert!(dot.contains(r#""reads x[0]\nupdates x[1]\nproduces x[2]""#) && !dot.contains("cbc_resume"), "{dot}");
}

#[test]
fn source_text_stays_text() {
    let source = "__code a(void) {} __code b(void) {} __code (*t[])(void) = {a, b};\n\
        __code c(int n) { goto t[n < \"\\\"&\"[0]](); }\n";
    let project = Project::with(&[("<é \"x>.cbc", source)]);
    let svg = project.succeed("cbcc graph *.cbc -o g.svg; cat g.svg");
    assert!(svg.contains(r#">t[n &#60; "\"&#38;"[0]]<"#) && svg.contains("<title>&#60;é \"x&#62;.cbc:2<"), "{svg}");
    assert!(project.succeed("cbcc graph *.cbc").contains(r#"label="t[n < &#34;\\&#34;&#38;&#34;[0]]""#));
    let mermaid = project.succeed("cbcc graph *.cbc --format mermaid");
    assert!(mermaid.contains(r#"{{"t#91;n #60; #34;#92;#34;#38;#34;#91;0#93;#93;"}}"#), "{mermaid}");
}

#[test]
fn a_crowd_keeps_few_arrows() {
    let each = |line: &dyn Fn(usize) -> String| (0..50).map(line).collect::<String>();
    let segments = each(&|n| format!("__code s{n}(int n) {{ if (n < 0) goto fail(); goto table[n](n); }}\n"));
    let table = each(&|n| format!("s{n}, "));
    let source = format!(
        "extern __code (*table[])(int); __code fail(void) {{}}\n{segments}__code (*table[])(int) = {{{table}}};"
    );
    let dot = Project::with(&[("a.cbc", &source)]).succeed("cbcc graph a.cbc -o a.svg; cbcc graph a.cbc");
    assert_eq!((dot.matches(" -> ").count(), dot.matches("→ fail").count()), (51, 49));
}

#[test]
fn what_has_no_picture_is_refused() {
    let long: String = (0..5000).map(|n| format!("__code s{n}(void) {{ goto s{}(); }}\n", (n + 1) % 5000)).collect();
    let project = Project::with(&[("long.cbc", &long), ("bad.cbc", "__code a(void) { goto b(); }"), ("none.c", "")]);
    project.fail("cbcc graph long.cbc -o g.svg", "too large");
    project.fail("cbcc graph bad.cbc -o g.svg", "bad.cbc:1:23: error");
    project.fail("cbcc graph none.c --format=png", "unknown format `png`");
    project.fail("cbcc graph none.c -o none.c", "would overwrite");
    project.fail("cbcc graph none.c a.o", "`a.o` is not C or CbC source");
    assert_eq!(project.files(), ["bad.cbc", "long.cbc", "none.c"]);
    assert!(project.succeed("cbcc graph none.c --format=svg").starts_with("<svg"));
}

#[test]
fn the_manual_shows_what_cbcc_draws() {
    let root = env!("CARGO_MANIFEST_DIR");
    let command = include_str!("../../docs/graph.md").split("```sh\n").nth(1).unwrap().split("```").next().unwrap();
    let project = Project::with(&[]);
    let svg = project.succeed(&format!("ln -s '{root}/benches' .; {command} cat graph.svg"));
    assert!(svg == include_str!("../../docs/graph.svg"), "docs/graph.svg is out of date");
}
