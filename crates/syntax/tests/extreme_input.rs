//! Input that is too long, or too broken, to be a test file.

use cbcc_diagnostics::Diagnostics;
use cbcc_preprocess::{Context, Input, Options};
use cbcc_source::{Dialect, Names, Sources};
use cbcc_syntax::{NESTING_LIMIT, dump, parse};

/// The printed tree, and the name of each error.
fn parse_text(text: &str) -> (String, Vec<&'static str>) {
    let (mut names, mut sources, mut diagnostics) = (Names::default(), Sources::default(), Diagnostics::default());
    let target = &cbcc_target::X86_64_LINUX;
    let context = Context { target, names: &mut names, sources: &mut sources, diagnostics: &mut diagnostics };
    let tokens =
        cbcc_preprocess::tokens(Input { path: "test.c".into(), text: text.into() }, &Options::default(), context);
    let tree = parse(&tokens.value, &mut names, Dialect::default(), &mut diagnostics);
    let errors = diagnostics.take().into_iter().filter(|reported| reported.class == cbcc_diagnostics::Class::Error);
    (dump(&tree, &names), errors.map(|error| error.name).collect())
}

fn with_stack(megabytes: usize, test: fn()) {
    std::thread::Builder::new().stack_size(megabytes << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn long_flat_input_needs_no_stack() {
    with_stack(1, || {
        let length = 50_000;
        let links = [
            "x + ",
            "x, ",
            "x = ",
            "x ? 1 : ",
            "if (x) ; else ",
            "case x: ",
            "if (x) { 1; } else ",
            "x; ",
            "[x]",
            "(x)",
        ];
        for link in links {
            let (head, tail) = match link {
                "if (x) { 1; } else " => ("return", "{ 2; }"),
                "[x]" | "(x)" => ("a", ""),
                _ => ("", "0"),
            };
            let (tree, errors) = parse_text(&format!("int f() {{ {head} {} {tail}; }}", link.repeat(length)));
            assert!(errors.is_empty(), "{link}: {errors:?}");
            assert_eq!(tree.matches(" x\n").count(), length, "{link}");
            assert!(tree.len() < length * 400, "{link}");
        }
    });
}

#[test]
fn nesting_is_accepted_up_to_the_limit_and_refused_once_past_it() {
    with_stack(128, || {
        let shapes = [
            ("int a =", "(", "1", ")", ";"),
            ("int a =", "f(", "1", ")", ";"),
            ("int a =", "a[", "1", "]", ";"),
            ("int a =", "a ?", "1", ": 0", ";"),
            ("int a =", "(int)", "1", "", ";"),
            ("int a =", "{", "1", "}", ";"),
            ("void f()", "{", "", "}", ""),
            ("void f() {", "if (1)", ";", "", "}"),
            ("void f() {", "while (1) {", "", "}", "}"),
            ("", "struct {", "int a;", "} a;", ""),
            ("", "typeof(", "int", ")", "a;"),
            ("int", "(", "a", ")", ";"),
            ("int", "*", "a", "", ";"),
            ("int f", "(int f", "", ")", ";"),
        ];
        for (head, open, middle, close, tail) in shapes {
            let errors_at = |depth: u32| {
                let (opens, closes) = (open.repeat(depth as usize), close.repeat(depth as usize));
                parse_text(&format!("{head} {opens} {middle} {closes} {tail}")).1
            };
            assert_eq!(errors_at(NESTING_LIMIT - 1), [""; 0], "{open}");
            assert_eq!(errors_at(NESTING_LIMIT + 1), ["nesting_limit"], "{open}");
        }
    });
}

const PROGRAM: &str = "typedef struct s { int a : 3 , * b [ 2 ] ; } t ; enum e : long { A = 1 , B } ; \
    int old ( a , b ) int a ; t b ; { return a ? : b . a ; } \
    __code step ( t v , __code ( * k ) ( int , ... ) ) { __label__ l ; [ [ gnu :: unused ] ] t w = { . a = 1 } ; \
    for ( int i = 0 ; i < sizeof ( t ) ; i ++ ) switch ( i ) { case 1 ... 2 : l : break ; default : goto * && l ; } \
    do w . a = if ( A ) { 1 ; } else { ( { 2 ; } ) ; } ; while ( _Generic ( v , t : 0 , default : 1 ) ) ; \
    asm goto ( \"\" : : \"r\" ( k ) : : l ) ; if ( k ) goto k ( ( t ) { 0 } . a ) ; else return ; }";

#[test]
fn damaged_programs_leave_error_nodes_only_with_a_message() {
    assert_eq!(parse_text(PROGRAM).1, [""; 0]);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let mut tokens: Vec<&str> = PROGRAM.split(' ').collect();
        for _ in 0..random.usize(1..4) {
            let (here, there) = (random.usize(..tokens.len()), random.usize(..tokens.len()));
            match random.u8(..8) {
                0..3 => _ = tokens.remove(here),
                3..5 => tokens.insert(here, tokens[there]),
                5..7 => tokens.swap(here, there),
                _ => tokens.truncate(here + 4),
            }
        }
        let text = tokens.join(" ");
        let (tree, errors) = parse_text(&text);
        assert!(!tree.contains("error") || !errors.is_empty(), "{text}");
    }
}
