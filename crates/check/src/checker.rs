//! The state that every rule shares, and the walk over a file's items.

use cbcc_diagnostics::{Diagnostic, Diagnostics, catalogue::check as says};
use cbcc_source::{Location, Names, Sources, Span, Standard, Symbol};
use cbcc_syntax::{self as syntax, Item, Tree};
use cbcc_types::{Kind, Type, Types};
use rustc_hash::FxHashSet;

use crate::Options;
use crate::builtin::Builtins;
use crate::declaration::{Body, Linker, Tags};
use crate::meta::Metas;
use crate::scope::{Meaning, Scopes};
use crate::segment::Segments;
use crate::typed::{Arguments, Expr, ExprId, ExprKind, Local, LocalId, Program};

pub(crate) struct Checker<'a> {
    pub tree: &'a Tree,
    pub names: &'a mut Names,
    pub sources: &'a Sources,
    pub options: &'a Options,
    diagnostics: &'a mut Diagnostics,
    pub program: Program,
    pub scopes: Scopes,
    pub tags: Tags,
    pub linker: Linker,
    pub segments: Segments,
    pub builtins: Builtins,
    pub metas: Metas,
    /// The function whose body is being checked.
    pub body: Option<Body>,
    /// What types have left to compute: each length of a variable-length array, stored in its hidden variable.
    pub pending_sizes: Vec<ExprId>,
    pub context: Context,
    /// The code at hand is not evaluated, or a constant condition keeps it from running.
    pub is_dead: bool,
    pub keeps_meanings: bool,
    /// Each `?:` or `if` of which neither arm can complete.
    pub diverging_choices: FxHashSet<ExprId>,
    /// How many operators enclose the expression at hand.
    pub depth: usize,
    pub has_been_too_deep: bool,
}

/// Where the expression or declarator at hand stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Context {
    /// File scope, or the initialiser of a static object.
    Static,
    /// The parameters of a declaration that is not a definition.
    Prototype,
    /// A function's parameters or body.
    Running,
}

impl<'a> Checker<'a> {
    pub fn new(
        tree: &'a Tree,
        names: &'a mut Names,
        sources: &'a Sources,
        options: &'a Options,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let mut checker = Self {
            tree,
            scopes: Scopes::new(names.count()),
            segments: Segments::new(names),
            names,
            sources,
            options,
            diagnostics,
            program: Program::new(Types::new(&options.target)),
            tags: Tags::default(),
            linker: Linker::default(),
            builtins: Builtins::default(),
            metas: Metas::default(),
            body: None,
            pending_sizes: Vec::new(),
            context: Context::Static,
            is_dead: false,
            keeps_meanings: options.wanted.has_optional(),
            diverging_choices: FxHashSet::default(),
            depth: 0,
            has_been_too_deep: false,
        };
        let types = [checker.declare_va_list(), Type::INT128, Type::UNSIGNED_INT128];
        for (name, ty) in syntax::PREDECLARED_TYPEDEFS.into_iter().zip(types) {
            let name = checker.names.intern(name.as_bytes());
            checker.scopes.declare(name, Meaning::Typedef(ty), Location::NOWHERE);
        }
        checker.declare_environment_tag();
        checker
    }

    pub fn translation_unit(mut self) -> Program {
        for (index, item) in self.tree.items.iter().enumerate() {
            self.segments.current_item = index;
            match *item {
                Item::Declaration(_) if self.was_declared_early(index) => {}
                Item::Declaration(declaration) => self.declaration(declaration),
                Item::Function(function) => self.function_definition(function),
                Item::StaticAssert(assertion) => self.static_assertion(assertion),
                Item::Asm { text, .. } => {
                    let text = self.narrow_text(text);
                    self.program.assembly.push(text);
                }
                Item::Pragma(pragma) => self.pragma(pragma),
            }
        }
        self.instantiate_forwarders();
        self.settle_jumps();
        self.settle_globals();
        self.program
    }

    pub fn static_assertion(&mut self, id: syntax::StaticAssertId) {
        let assertion = self.tree[id];
        if self.integer_constant(assertion.condition) == Some(0) {
            let message = assertion.message.map(|message| format!(": {}", self.message_text(message)));
            self.report(says::assertion_failed(self.tree[assertion.condition].span, message.unwrap_or_default()));
        }
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.report(diagnostic);
    }

    /// Reports a fault, and gives an expression to stand in its place.
    pub fn fail(&mut self, diagnostic: Diagnostic) -> ExprId {
        let span = diagnostic.span;
        self.report(diagnostic);
        self.error(span)
    }

    pub fn error(&mut self, span: Span) -> ExprId {
        self.make(ExprKind::Error, Type::ERROR, span)
    }

    #[inline]
    pub fn make(&mut self, kind: ExprKind, ty: Type, span: Span) -> ExprId {
        self.program.expressions.push(Expr { kind, ty, span })
    }

    pub fn argument_list(&mut self, arguments: &[ExprId]) -> Arguments {
        let start = self.program.arguments.len() as u32;
        self.program.arguments.extend_from_slice(arguments);
        Arguments { start, end: self.program.arguments.len() as u32 }
    }

    pub fn new_local(&mut self, name: Symbol, ty: Type, location: Location) -> LocalId {
        let (align, is_addressed) = (self.types().align(ty), self.types().is_array(ty));
        let (may_be_bypassed, cleanup, register) = (false, None, None);
        self.program.locals.push(Local { name, ty, align, location, is_addressed, may_be_bypassed, cleanup, register })
    }

    pub fn in_context<T>(&mut self, context: Context, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = check(self);
        self.context = outer;
        result
    }

    #[inline]
    pub fn types(&self) -> &Types {
        &self.program.types
    }

    #[inline]
    pub fn ty(&self, expression: ExprId) -> Type {
        self.program[expression].ty
    }

    #[inline]
    pub fn kind_of(&self, expression: ExprId) -> Kind {
        self.types().kind(self.ty(expression))
    }

    #[inline]
    pub fn span(&self, expression: ExprId) -> Span {
        self.program[expression].span
    }

    #[inline]
    pub fn is_error(&self, expression: ExprId) -> bool {
        self.types().is_error(self.ty(expression))
    }

    pub fn since(&self, standard: Standard) -> bool {
        self.options.dialect.since(standard)
    }

    pub fn show(&self, ty: Type) -> String {
        self.types().display(ty, self.names)
    }

    pub fn spell(&self, name: Symbol) -> String {
        self.names.text(name).into_owned()
    }

    /// The span of a name that starts at `location`.
    pub fn name_span(&self, name: Symbol, location: Location) -> Span {
        Span { start: location, end: location.plus(self.names.bytes(name).len() as u32) }
    }

    /// Adds the candidate that `name` is most likely a slip for.
    pub fn suggest(
        &self,
        diagnostic: Diagnostic,
        name: Symbol,
        candidates: impl Iterator<Item = Symbol>,
    ) -> Diagnostic {
        // Nobody reads further than this, and each search visits every name.
        const MOST_SEARCHES: usize = 50;
        if self.diagnostics.error_count() > MOST_SEARCHES {
            return diagnostic;
        }
        let name = self.names.text(name);
        let limit = name.len().clamp(3, 24) / 3;
        let near =
            candidates.map(|symbol| self.names.text(symbol)).filter(|text| text.len().abs_diff(name.len()) <= limit);
        let scored = near.map(|text| (strsim::osa_distance(&name, &text), text));
        match scored.filter(|&(distance, _)| (1..=limit).contains(&distance) && distance < name.len()).min() {
            Some((_, text)) => diagnostic.help(format_args!("did you mean `{text}`?")),
            None => diagnostic,
        }
    }

    /// Points to the earlier declaration that `diagnostic` clashes with.
    pub fn report_clash(&mut self, diagnostic: Diagnostic, name: Symbol, earlier: Location) {
        let diagnostic = match earlier {
            Location::NOWHERE => diagnostic,
            _ => diagnostic.label(self.name_span(name, earlier), "first declared here"),
        };
        self.report(diagnostic);
    }

    /// Whether `ty` is a complete object type, which is reported if it is not.
    pub fn require_complete(&mut self, ty: Type, what: &str, span: Span) -> bool {
        let is_complete = self.types().is_complete(ty);
        if !is_complete {
            self.report(says::incomplete(span, what, self.show(ty)));
        }
        is_complete
    }
}
