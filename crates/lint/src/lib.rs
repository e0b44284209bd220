//! The optional warnings, found by reading what was written beside what the checker made of it.
//!
//! Invariants: it runs only on a file without errors, and changes nothing. Where it is in doubt, it says nothing.
//! Its time is linear: it scans the arrays of the two trees, and looks only a few levels down from each node.

mod call;
mod comparison;
mod conversion;
mod declaration;
mod enumeration;
mod flow;
mod format;
mod hints;
mod layout;
mod operator;
mod range;
mod sequence;
mod statement;
mod usage;

use std::borrow::Cow;
use std::cell::RefCell;

use cbcc_check::Options;
use cbcc_check::typed::{Expr, ExprId, ExprKind, GlobalId, Program};
use cbcc_diagnostics::{Diagnostic, Wanted};
use cbcc_source::{Location, Names, Sources, Span, Symbol};
use cbcc_syntax::{self as syntax, Tree};
use cbcc_types::{Type, Types};

pub fn lint(tree: &Tree, program: &Program, names: &Names, sources: &Sources, options: &Options) -> Vec<Diagnostic> {
    let linter = Linter {
        tree,
        program,
        types: &program.types,
        names,
        sources,
        options,
        wanted: options.wanted,
        hints: hints::Hints::new(tree, names),
        enumerators: enumeration::Enumerators::default(),
        constants: range::constants(program),
        found: RefCell::default(),
    };
    linter.check_expressions();
    linter.check_statements();
    linter.check_switches();
    linter.check_declarations();
    linter.check_conversions();
    linter.check_usage();
    linter.check_flow();
    linter.found.into_inner()
}

struct Linter<'a> {
    tree: &'a Tree,
    program: &'a Program,
    types: &'a Types,
    names: &'a Names,
    sources: &'a Sources,
    options: &'a Options,
    wanted: Wanted,
    hints: hints::Hints,
    enumerators: enumeration::Enumerators,
    constants: range::Constants,
    found: RefCell<Vec<Diagnostic>>,
}

impl Linter<'_> {
    /// Each rule gives `None` as soon as it is plain that it does not apply.
    fn report(&self, diagnostic: Diagnostic) -> Option<()> {
        self.found.borrow_mut().push(diagnostic);
        Some(())
    }

    /// What a written expression became. It may be a place.
    fn meaning(&self, written: syntax::ExprId) -> Option<ExprId> {
        self.program.meanings[written].expand()
    }

    fn typed(&self, written: syntax::ExprId) -> Option<&Expr> {
        Some(&self.program[self.meaning(written)?])
    }

    fn bare(&self, written: syntax::ExprId) -> &syntax::Expr {
        &self.tree[self.tree.without_parentheses(written)]
    }

    /// The operand of a conversion that is not a cast.
    fn converted(&self, value: ExprId) -> Option<ExprId> {
        let ExprKind::Convert(operand) = self.program[value].kind else { return None };
        (self.program[operand].span == self.program[value].span).then_some(operand)
    }

    fn without_casts(&self, mut value: ExprId) -> ExprId {
        while let ExprKind::Convert(operand) = self.program[value].kind {
            value = operand;
        }
        value
    }

    fn integer_constant(&self, value: ExprId) -> Option<i128> {
        let bits = self.program.constant_bits(value)?;
        Some(self.types.integer(self.program[value].ty)?.wrap(bits))
    }

    /// The global that a pointer names outright.
    fn named_global(&self, pointer: ExprId) -> Option<GlobalId> {
        let ExprKind::Address(place) = self.program[pointer].kind else { return None };
        if let ExprKind::Global(global) = self.program[place].kind { Some(global) } else { None }
    }

    /// Whether two expressions without side effects are sure to be the same.
    fn are_same(&self, left: ExprId, right: ExprId, depth: u32) -> bool {
        use ExprKind::*;
        let same = |left, right| depth > 0 && self.are_same(left, right, depth - 1);
        match (self.program[left].kind, self.program[right].kind) {
            _ if self.program[left].ty != self.program[right].ty || self.program[left].ty.is_volatile() => false,
            (Local(a), Local(b)) => a == b,
            (Global(a), Global(b)) => a == b,
            (Small(_), Small(_)) => {
                self.program[left].span.start.is_expanded() == self.program[right].span.start.is_expanded()
                    && self.program.constant_bits(left) == self.program.constant_bits(right)
            }
            (Load(a), Load(b)) | (Address(a), Address(b)) => same(a, b) && !self.program[a].ty.is_atomic(),
            (Dereference(a), Dereference(b)) | (Convert(a), Convert(b)) => same(a, b),
            (Member { record: a, field: f }, Member { record: b, field: g }) => f == g && same(a, b),
            (Advance { pointer: a, index: i }, Advance { pointer: b, index: j }) => same(a, b) && same(i, j),
            _ => false,
        }
    }

    fn show(&self, ty: Type) -> String {
        self.types.display(ty, self.names)
    }

    fn spell(&self, name: Symbol) -> Cow<'_, str> {
        self.names.text(name)
    }

    fn name_span(&self, name: Symbol, start: Location) -> Span {
        token(start, self.names.bytes(name).len())
    }
}

fn token(start: Location, length: usize) -> Span {
    Span { start, end: start.plus(length as u32) }
}

/// What a macro writes is often meant for other arguments or another configuration.
fn touches_macro(span: Span) -> bool {
    span.start.is_expanded() || span.end.is_expanded()
}
