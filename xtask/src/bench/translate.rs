//! Turns CbC into the C that a C compiler's user would write instead, for the peers to compile.
//!
//! A segment is a `void` function with the attributes in the macro `SEGMENT`, a goto is a tail call, and the
//! environment is `__builtin_setjmp`. Only tokens are read, so segments must be declared before they are used,
//! and macros must not hide CbC's words.

use regex_lite::Regex;
use std::sync::LazyLock;

const PRELUDE: &str = "#ifndef SEGMENT\n#define SEGMENT\n#endif\n#define __code SEGMENT void\n";

/// A token and the blanks, comments and directives before it.
struct Token<'a> {
    space: &'a str,
    text: &'a str,
}

pub fn to_c(source: &str) -> String {
    let tokens = tokens(source);
    let mut out = PRELUDE.to_owned();
    let (mut start, mut body, mut depth) = (0, 0, 0);
    for (at, token) in tokens.iter().enumerate() {
        match (token.text, depth) {
            ("{", 0) => (body, depth) = (at, 1),
            ("{", _) => depth += 1,
            ("}", 1) if body > start && tokens[body - 1].text == ")" => {
                function(&tokens[start..body], &tokens[body..=at], &mut out);
                (start, depth) = (at + 1, 0);
            }
            ("}", _) => depth -= 1,
            (";", 0) => {
                copy(&tokens[start..=at], &mut out);
                start = at + 1;
            }
            _ => {}
        }
    }
    out + "\n"
}

fn tokens(source: &str) -> Vec<Token<'_>> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let space = r"(?:\s|//[^\n]*|/\*.*?\*/|#(?:\\\n|[^\n])*)*";
        let text = r#"\w+|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|.|$"#;
        Regex::new(&format!("(?s)({space})({text})")).expect("a valid pattern")
    });
    TOKEN.captures_iter(source).map(|found| found.extract().1).map(|[space, text]| Token { space, text }).collect()
}

fn copy(tokens: &[Token], out: &mut String) {
    out.extend(tokens.iter().flat_map(|token| [token.space, token.text]));
}

fn function(head: &[Token], body: &[Token], out: &mut String) {
    let words = head.iter().map(|token| token.text).take_while(|&text| text != "(");
    let mut words: Vec<&str> = words.filter(|word| !["static", "extern", "inline"].contains(word)).collect();
    let (name, result) = (words.pop().unwrap_or_default(), words.join(" "));
    let has_environment = body.iter().any(|token| token.text == "__environment");
    let record = format!("struct {name}_environment");

    out.push_str(head[0].space);
    if has_environment {
        out.push_str(&format!(
            "{record} {{ void *registers[5]; {result} volatile result; }};\n\
             static __code {name}_leave({result} result, void *pointer) {{\n  {record} *environment = pointer;\n  \
             environment->result = result;\n  __builtin_longjmp(environment->registers, 1);\n}}\n"
        ));
    }
    out.push_str(head[0].text);
    copy(&head[1..], out);
    for (at, token) in body.iter().enumerate() {
        out.push_str(token.space);
        match token.text {
            "{" if at == 0 && has_environment => out.push_str(&format!("{{ {record} activation;")),
            "__return" => out.push_str(&format!("{name}_leave")),
            "__environment" => out.push_str(
                "({ if (__builtin_setjmp(activation.registers)) return activation.result; (void *)&activation; })",
            ),
            "goto" if body[at + 1].text == "*" || body[at + 2].text == ";" => out.push_str("goto"),
            "goto" if result == "__code" => out.push_str("return"),
            "goto" => {}
            text => out.push_str(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{PRELUDE, to_c};

    #[test]
    fn only_gotos_to_segments_change() {
        let source = "__code a(int n) { again: goto again; goto *p; goto a(n); /* goto b(); */ }\n\
                      int main(void) { puts(\"goto {\"); goto a(1); }";
        let expected = "__code a(int n) { again: goto again; goto *p; return a(n); /* goto b(); */ }\n\
                        int main(void) { puts(\"goto {\");  a(1); }\n";
        assert_eq!(to_c(source).strip_prefix(PRELUDE), Some(expected));
    }
}
