//! The syntax tree: flat arrays of small `Copy` nodes. `tree[id]` is a node, and `tree[list]` a slice.
//!
//! Invariants: an `Error` node stands only where an error was reported. Nesting is bounded by [`NESTING_LIMIT`],
//! except along the left operands of binary and postfix operators, the right operands of assignments, and the last
//! operands of `?:`, which are as long as the source makes them.

mod declaration;
mod expression;
mod pragma;
mod specifiers;
mod statement;
mod storage;

use cbcc_source::{Span, Symbol};
pub use declaration::*;
pub use expression::*;
pub use pragma::*;
pub use specifiers::*;
pub use statement::*;
pub use storage::*;

/// How deep expressions, statements, declarators, initialisers and types may nest.
pub const NESTING_LIMIT: u32 = 4000;

/// The ordinary typedef names that need no declaration. `__code` and `__rectype` are [`BaseType`]s of their own.
pub const PREDECLARED_TYPEDEFS: [&str; 3] = ["__builtin_va_list", "__int128_t", "__uint128_t"];

/// One translation unit.
#[derive(Default)]
pub struct Tree {
    /// What stands at file scope, in order.
    pub items: Vec<Item>,
    /// In the order of the source.
    pub diagnostic_pragmas: Vec<DiagnosticPragma>,
    /// The names passed over after a syntax error, which may have been declared there.
    pub skipped_names: rustc_hash::FxHashSet<Symbol>,
    pub(crate) nodes: Nodes,
    pub(crate) lists: Lists,
}

#[derive(Clone, Copy, Debug)]
pub enum Item {
    Declaration(DeclarationId),
    Function(FunctionId),
    StaticAssert(StaticAssertId),
    Asm {
        text: Strings,
        span: Span,
    },
    /// One that is written inside another item comes just after that item.
    Pragma(Pragma),
}

/// One occurrence of an identifier.
#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

/// Adjacent string literals, each spelled with its prefix and quotes.
#[derive(Clone, Copy, Debug)]
pub struct Strings {
    pub pieces: List<Symbol>,
    pub span: Span,
}

impl Tree {
    /// The derivation that says what kind of thing `declarator` declares: the last one, attributes aside.
    pub fn outermost(&self, declarator: &Declarator) -> Option<&Derivation> {
        self[declarator.derivations].iter().rfind(|step| !matches!(step.kind, DerivationKind::Attributes(_)))
    }

    pub fn without_parentheses(&self, mut expr: ExprId) -> ExprId {
        while let ExprKind::Paren(inner) = self[expr].kind {
            expr = inner;
        }
        expr
    }
}
