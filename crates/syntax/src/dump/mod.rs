//! Prints the tree for people: a line for each node, with its children indented below it.
//!
//! Invariant: time and output are linear in the tree, so nothing recurses and indentation has a bound.

mod declaration;
mod expression;
mod statement;

use std::borrow::Cow;
use std::fmt::{Display, Write};

use cbcc_source::{Names, Symbol};

use crate::tree::*;

/// Lines deeper than this start with their depth as a number.
const DEEPEST_INDENT: usize = 40;

/// Prints `tree` as `--emit=ast` shows it.
pub fn dump(tree: &Tree, names: &Names) -> String {
    let mut printer = Printer { tree, names, text: String::new(), children: Vec::new() };
    let mut pending: Vec<_> = tree.items.iter().rev().map(|&item| (0, "", Part::Item(item))).collect();
    while let Some((depth, role, part)) = pending.pop() {
        printer.text.extend(std::iter::repeat_n("  ", depth.min(DEEPEST_INDENT)));
        if depth > DEEPEST_INDENT {
            printer.word(format_args!("[{depth}]"));
        }
        if !role.is_empty() {
            printer.word(format_args!("{role}:"));
        }
        printer.part(part);
        printer.text.pop();
        printer.text.push('\n');
        pending.extend(printer.children.drain(..).rev().map(|(role, child)| (depth + 1, role, child)));
    }
    printer.text
}

struct Printer<'a> {
    tree: &'a Tree,
    names: &'a Names,
    text: String,
    /// Those of the line being written, each with its role.
    children: Vec<(&'static str, Part)>,
}

/// Declares what gets a line, and the method that writes it.
macro_rules! parts {
    ($($variant:ident($payload:ty) => $method:ident,)*) => {
        enum Part {
            $($variant($payload),)*
        }

        $(impl From<$payload> for Part {
            fn from(payload: $payload) -> Self {
                Self::$variant(payload)
            }
        })*

        impl Printer<'_> {
            fn part(&mut self, part: Part) {
                match part {
                    $(Part::$variant(payload) => self.$method(payload),)*
                }
            }
        }
    };
}

parts! {
    Item(Item) => item,
    Declaration(DeclarationId) => declaration,
    StaticAssert(StaticAssertId) => static_assert,
    Specifiers(SpecifiersId) => specifiers,
    TypeName(TypeNameId) => type_name,
    Member(Member) => member,
    Field(Field) => field,
    Enumerator(Enumerator) => enumerator,
    InitDeclarator(InitDeclarator) => init_declarator,
    Declarator(Declarator) => declarator,
    Derivation(Derivation) => derivation,
    Parameter(Parameter) => parameter,
    Attribute(Attribute) => attribute,
    Initializer(Initializer) => initializer,
    InitItem(InitItem) => init_item,
    Designator(Designator) => designator,
    Expr(ExprId) => expr,
    Operand(Operand) => operand,
    Association(Association) => association,
    Stmt(StmtId) => stmt,
    Label(Label) => label,
    AsmOperand(AsmOperand) => asm_operand,
    Strings(Strings) => strings,
}

impl<'a> Printer<'a> {
    /// Adds to the current line.
    fn word(&mut self, word: impl Display) {
        _ = write!(self.text, "{word} ");
    }

    fn words_if<const N: usize>(&mut self, words: [(bool, &str); N]) {
        for (_, word) in words.into_iter().filter(|&(applies, _)| applies) {
            self.word(word);
        }
    }

    fn spelling(&self, symbol: Symbol) -> Cow<'a, str> {
        self.names.text(symbol)
    }

    /// Adds a heading, then each name.
    fn named(&mut self, heading: &str, names: impl IntoIterator<Item = Name>) {
        self.word(heading);
        for name in names {
            self.word(self.spelling(name.symbol));
        }
    }

    fn strings(&mut self, strings: Strings) {
        for &piece in &self.tree[strings.pieces] {
            self.word(self.spelling(piece));
        }
    }

    fn children<T: Into<Part>>(&mut self, role: &'static str, children: impl IntoIterator<Item = T>) {
        self.children.extend(children.into_iter().map(|child| (role, child.into())));
    }

    fn child(&mut self, role: &'static str, child: impl Into<Part>) {
        self.children(role, [child]);
    }

    fn list<T: Copy + Into<Part>>(&mut self, role: &'static str, list: List<T>)
    where
        Tree: std::ops::Index<List<T>, Output = [T]>,
    {
        self.children(role, self.tree[list].iter().copied());
    }

    /// Adds a heading, with children that need no role.
    fn node<T: Into<Part>>(&mut self, heading: impl Display, children: impl IntoIterator<Item = T>) {
        self.word(heading);
        self.children("", children);
    }
}
