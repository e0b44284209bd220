//! Input that is far longer or deeper than people write. It must compile, or be refused for the limit that it passes.

/// How many links the long inputs have at full size.
pub const FULL_SIZE: usize = 200_000;

const DEEPEST_TYPE: usize = 4000;

pub struct Extreme {
    pub name: &'static str,
    /// Part of the error, or `None` if it compiles. The text may include itself as `extreme.c`.
    pub refusal: Option<&'static str>,
    pub text: String,
}

/// `pattern` for each number from 1, with that for `#` and the one before for `@`.
fn series(pattern: &str, count: usize) -> String {
    let pattern = pattern.replace("#define", "%:define");
    (1..=count).map(|at| pattern.replace('#', &at.to_string()).replace('@', &(at - 1).to_string())).collect()
}

fn body(statements: String) -> String {
    format!("int g(int);\nint f(int x) {{\n{statements}\n}}\n")
}

fn nest(open: &str, middle: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + middle + &close.repeat(depth)
}

/// Defines the type `last`, by applying `declarator` to `int` so many times.
fn typedefs(declarator: &str, count: usize) -> String {
    format!("typedef int t0; {} typedef t{count} last;\n", series(&format!("typedef t@ {declarator};\n"), count))
}

/// Defines the macro `last`, by doubling `text` so many times.
fn doubled(text: &str, times: u32) -> String {
    format!("#define m0 {text}\n{}#define last m{times}\n", series("#define m# m@ m@\n", times as usize))
}

pub fn extremes(size: usize) -> Vec<Extreme> {
    let flat = flat(size).into_iter().chain(doubling()).map(|(name, text)| Extreme { name, refusal: None, text });
    let refused = refused(size).into_iter().map(|(name, part, text)| Extreme { name, refusal: Some(part), text });
    flat.chain(refused).collect()
}

/// Those that make a branch or a function of each link are a tenth as long.
fn flat(size: usize) -> Vec<(&'static str, String)> {
    let tenth = size / 10;
    let value = |link: &str, count: usize| body(format!("return {}x;", series(link, count)));
    vec![
        ("sum", value("x + ", size)),
        ("sum of constants", format!("long a = {}0;", series("# + ", size))),
        ("a test of a sum", body(format!("return __builtin_constant_p({}x);", "x + ".repeat(size * 5 - 100)))),
        ("commas", value("x++, ", size)),
        ("assignments", body(format!("int y; y = {}x; return y;", "x = ".repeat(size)))),
        ("and", value("g(#) && ", tenth)),
        ("conditionals", value("x == # ? g(@) : ", tenth)),
        ("else if", body(series("if (x == #) x = g(@); else ", tenth) + "x = 0; return x;")),
        ("else if as a value", body(format!("return {}{{ 0; }};", series("if (x == #) { g(@); } else ", tenth)))),
        (
            "else if that leaves",
            body(format!("(void)({}{{ return 0; }});", series("if (x == #) { return @; } else ", tenth))),
        ),
        (
            "arrows",
            format!("struct s {{ struct s *n; }};\nvoid *f(struct s *p) {{ return p{}; }}", "->n".repeat(tenth)),
        ),
        ("cases", body(format!("switch (x) {{ {} }} return 0;", series("case #: return @;\n", size / 2)))),
        ("labels", body(series("goto l#; l#: x ^= #;\n", tenth) + "return x;")),
        ("locals", body(format!("int v0 = x; {} return x;", series("int v#; v# = v@ + 1;\n", size / 2)))),
        (
            "cleanups",
            format!(
                "void c(int *);\n{}",
                body(series("[[gnu::cleanup(c)]] int v# = 0; if (g(#)) return @;\n", tenth / 10) + "return 0;")
            ),
        ),
        ("calls", body("g(x);".repeat(size / 2) + "return 0;")),
        ("arguments", format!("int g(int, ...);\nint f(void) {{ return g({}0); }}", series("#, ", tenth))),
        ("parameters", format!("int f({}int x) {{ return x; }}", series("int p#, ", tenth - 1))),
        ("narrow parameters", format!("int f({}int x) {{ return x; }}", series("char p#, ", tenth - 1))),
        (
            "old parameters",
            format!("int f({}x) {} int x; {{ return x; }}", series("p#, ", tenth), series("int p#; ", tenth)),
        ),
        ("functions", "int f0(void);\n".to_owned() + &series("int f#(void) { return f@() + 1; }\n", tenth / 2)),
        ("segments", "__code s0(int);\n".to_owned() + &series("__code s#(int x) { goto s@(x + 1); }\n", tenth / 4)),
        (
            "enumerators",
            format!(
                "enum e {{ {} }};\nvoid f(enum e e) {{ {} }}",
                series("e#, ", size),
                series("switch (e) { case e#: break; }\n", tenth / 4)
            ),
        ),
        ("members", format!("struct s {{ {} }} a = {{ {} }};", series("int m#; ", size), series(".m# = 1, ", size))),
        ("elements", format!("int a[] = {{ {} }};", series("#, ", size * 5))),
        ("associations", format!("int a = _Generic(0, {}default: 0);", series("int (*)[#]: 1, ", tenth / 4))),
        ("strings", format!("char *a = {};", "\"text\" ".repeat(size))),
        (
            "format",
            format!(
                "int printf(const char *, ...);\nvoid f(void) {{ printf(\"{}\"{}); }}",
                "%s".repeat(tenth),
                ", 1".repeat(tenth)
            ),
        ),
        ("name", format!("int {} = 1;", "a".repeat(size * 50))),
        ("typedefs", format!("typedef int t0; {} t{size} a;", series("typedef t@ t#;\n", size))),
        ("typedefs of pointers", typedefs("*t#", DEEPEST_TYPE) + "last a; extern last a;"),
        ("typedefs of arrays", typedefs("t#[1]", DEEPEST_TYPE) + "const last a = {1};"),
        (
            "structs in structs",
            format!(
                "struct s0 {{ int m; }}; {} struct s{tenth} f(struct s{tenth} a) {{ return a; }}",
                series("struct s# { struct s@ m; };\n", tenth)
            ),
        ),
        ("macros", format!("#define m0 1\n{}int a = m{size};", series("#define m# m@\n", size))),
        (
            "mistakes deep in macros",
            format!(
                "#define m0 {}\n{}{}",
                "x;".repeat(size),
                series("#define m# m@\n", size),
                body(format!("m{size} return x;"))
            ),
        ),
        ("nested #if", nest("#if 1\n", "int a;\n", "#endif\n", size)),
        ("warnings", body(series("int v#;\n", size) + "return x;")),
        ("warnings on one line", body(series("int v#; ", size) + "return x;")),
        ("nesting at the limit", body(format!("return {};", nest("({ if (x) ", "x++", "; x; })", 600)))),
        ("many values from a macro", doubled("1,", size.ilog2() + 3) + "int a[] = { last };"),
        ("zeros", "char a[1L << 40];".to_owned()),
        ("one far element", "char a[] = {[1 << 28] = 1};".to_owned()),
        ("a range of elements", "int a[] = {[0 ... 1 << 24] = 1};".to_owned()),
        ("a large local", "void g(char *); void f(void) { char a[1 << 30] = {1}; g(a); }".to_owned()),
    ]
}

/// Short texts that stand for trees with 2^60 leaves.
fn doubling() -> Vec<(&'static str, String)> {
    let types = |name: &str| {
        format!("typedef int {name}0; {}", series(&format!("typedef void (*{name}#)({name}@, {name}@);\n"), 60))
    };
    vec![
        ("doubling types", types("a") + &types("b") + "a60 x; b60 x;"),
        (
            "doubling empty structs",
            format!(
                "struct s0 {{}}; {} struct s60 f(struct s60 a) {{ return a; }}",
                series("struct s# { struct s@ a, b; };\n", 60)
            ),
        ),
        (
            "doubling constants",
            body(format!(
                "const long c0 = 1; {} return __builtin_constant_p(c60) + x;",
                series("const long c# = c@ + c@;\n", 60)
            )),
        ),
    ]
}

fn refused(size: usize) -> Vec<(&'static str, &'static str, String)> {
    const NESTED: &str = "nested more than";
    let deep = FULL_SIZE;
    vec![
        ("parentheses", NESTED, format!("int a = {};", nest("(", "1", ")", deep))),
        ("unclosed parentheses", NESTED, format!("int a = {}", "(".repeat(deep))),
        ("blocks", NESTED, body(nest("{", "", "}", deep))),
        ("negations", NESTED, format!("int a = {}1;", "!".repeat(deep))),
        ("stars", NESTED, format!("int {}a;", "*".repeat(deep))),
        ("dimensions", NESTED, format!("int a{};", "[1]".repeat(deep))),
        ("parentheses in #if", NESTED, format!("#if {}\n#endif", nest("(", "1", ")", deep))),
        ("macro calls", NESTED, format!("#define f(x) x\nint a = {};", nest("f(", "1", ")", 2100))),
        ("more macro calls", "limit", format!("#define f(x) x\nint a = {};", nest("f(", "1", ")", deep))),
        ("doubling macros", "limit", doubled("1 +", 44) + "int a = last 1;"),
        ("doubling empty macros", "limit", doubled("", 44) + "last"),
        ("many uses of a large macro", "limit", doubled("x++;", 20) + &body("last ".repeat(32))),
        ("mistakes in a large macro", "limit", doubled("f(1, 2)", 18) + "#define f(x)\n" + &"last ".repeat(64)),
        ("errors from a macro", "no type", doubled("a;", size.ilog2() + 3) + "last"),
        ("a longer sum", "limit", doubled("x +", 20) + &body("return last x;".to_owned())),
        ("more commas", "limit", doubled("x++,", 20) + &body("return last x;".to_owned())),
        ("more arrows", "limit", doubled("->n", 20) + "struct s { struct s *n; } *p; void *f(void) { return p last; }"),
        ("more typedefs of arrays", NESTED, typedefs("t#[1]", deep)),
        ("typedefs of functions", NESTED, typedefs("(*t#)(void)", deep)),
        ("doubling arguments", "limit", format!("#define d(x) x x\n{}", nest("d(", "a", ")", 44))),
        ("doubling a name", "limit", format!("#define p(x) x##x\n#define d(x) p(x)\n{}", nest("d(", "a", ")", 44))),
        ("doubling a string", "limit", format!("#define p(x) #x\n#define d(x) p(x)\n{}", nest("d(", "a", ")", 44))),
        ("endless inclusion", NESTED, "#include \"extreme.c\"\n#include \"extreme.c\"\n".to_owned()),
        (
            "doubling inclusion",
            "limit",
            format!("#if __INCLUDE_LEVEL__ < 44\n{}#endif\n", "#include \"extreme.c\"\n".repeat(2)),
        ),
        (
            "doubling inclusion of code",
            "limit",
            format!(
                "#if __INCLUDE_LEVEL__ < 18\n{}{}#endif\n",
                "int a;\n".repeat(500),
                "#include \"extreme.c\"\n".repeat(2)
            ),
        ),
        (
            "doubling structs",
            "larger than any object",
            format!("struct s0 {{ int a; }}; {}", series("struct s# { struct s@ a, b; };\n", 70)),
        ),
        (
            "doubling unions",
            "limit",
            format!(
                "union s0 {{ int a; }}; {} union s60 f(union s60 a) {{ return a; }}",
                series("union s# { union s@ a, b; };\n", 60)
            ),
        ),
        (
            "doubling types that differ",
            "conflicting types",
            format!("typedef int a0; {} __typeof__(&*(a60)0) x; int x;", series("typedef void (*a#)(a@, a@);\n", 60)),
        ),
        (
            "doubling typeof",
            "conflicting types",
            format!("int a0; {} int a60;", series("void (*a#)(__typeof__(a@), __typeof__(a@));\n", 60)),
        ),
        ("a far element", "limit", "char a[] = {[1L << 40] = 1};".to_owned()),
        ("errors", "showing 100 of", series("int a# = b#;\n", size)),
    ]
}
