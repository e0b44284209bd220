//! Variables in a frame.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Span, Symbol};
use cbcc_syntax::{self as syntax, Name, StorageClass};
use cbcc_types::Type;

use super::{Declared, Start};
use crate::attribute::AttributeKind;
use crate::checker::Checker;
use crate::scope::Meaning;
use crate::statement::Barrier;
use crate::typed::{ExprKind, GlobalId, Initializer, LocalId, StmtKind};

impl Checker<'_> {
    pub fn declare_parameter(&mut self, name: Name, mut ty: Type, storage: Option<StorageClass>) -> LocalId {
        self.limit_passing(ty, name.span);
        if !self.require_complete(ty, "this parameter", name.span) {
            ty = Type::ERROR;
        }
        let local = self.new_local(name.symbol, ty, name.span.start);
        if name.symbol != Symbol::EMPTY {
            self.declare_once(name, Meaning::Local { local, is_register: storage == Some(StorageClass::Register) });
        }
        local
    }

    pub fn declare_local(&mut self, declared: &Declared) {
        let (Name { symbol, span }, mut ty) = (declared.name, declared.ty);
        let is_register = declared.specifiers.storage == Some(StorageClass::Register);
        if declared.specifiers.is_thread_local {
            self.report(says::misplaced(span, "`_Thread_local`", "inside a block without `static` or `extern`"));
        }
        if declared.initializer.is_none() && !self.require_complete(ty, "this variable", span) {
            ty = Type::ERROR;
        }
        let local = self.new_local(symbol, ty, span.start);
        if let Some(asked) = self.asked_alignment(declared.specifiers, &declared.attributes, ty) {
            self.program.locals[local].align = self.program[local].align.max(asked);
        }
        if let Some(register) = declared.link_name.as_ref().filter(|_| is_register) {
            self.program.locals[local].register = Some(self.names.intern(register.as_bytes()));
        }
        self.declare_once(declared.name, Meaning::Local { local, is_register });
        let has_variable_size = self.types().has_variable_size(ty);
        let statement = match has_variable_size {
            true => self.variable_length_declaration(local, declared.initializer, span),
            false => self.fixed_declaration(local, declared.initializer, span),
        };
        self.emit(statement, span);
        self.warn_of_strays(&declared.attributes, "a local variable", |kind| matches!(kind, AttributeKind::Cleanup(_)));
        for attribute in &declared.attributes {
            if let AttributeKind::Cleanup(function) = attribute.kind {
                self.attach_cleanup(local, function, attribute.name.span);
            }
        }
        match has_variable_size || self.program[local].cleanup.is_some() {
            true => self.raise_barrier(Barrier::Variable(local), span),
            false => self.guard_variable_type(ty, span),
        }
    }

    fn fixed_declaration(&mut self, local: LocalId, start: Option<Start>, span: Span) -> StmtKind {
        let Some(start) = start else { return StmtKind::Declare { local, initializer: None } };
        let (ty, initializer) = self.local_initializer(self.program[local].ty, start, span);
        self.program.locals[local].ty = ty;
        if self.is_read_only(ty)
            && let (Initializer::Value(value), Some(body)) = (&self.program[initializer], &mut self.body)
        {
            body.constants.insert(local, *value);
        }
        StmtKind::Declare { local, initializer: Some(initializer) }
    }

    fn variable_length_declaration(&mut self, local: LocalId, start: Option<Start>, span: Span) -> StmtKind {
        let is_zeroed =
            matches!(start, Some(Start::Written(syntax::Initializer::List(list))) if self.tree[list].items.is_empty());
        if start.is_some() && !is_zeroed {
            self.report(says::misplaced(span, "an initialiser other than `{}`", "on a variable-length array"));
        }
        StmtKind::DeclareVariable { local, size: self.size_of(self.program[local].ty, span), is_zeroed }
    }

    fn attach_cleanup(&mut self, local: LocalId, function: GlobalId, span: Span) {
        let variable = self.make(ExprKind::Local(local), self.program[local].ty, span);
        let address = self.address_of(variable, span);
        let callee = self.make(ExprKind::Global(function), self.program[function].ty, span);
        let callee = self.decay(callee);
        // The call is built only to be checked.
        self.apply(callee, &[address], span);
        self.program.locals[local].cleanup = Some(function);
    }

    /// Runs what the types since `mark` have left to compute, as statements.
    pub fn compute_sizes(&mut self, mark: usize) {
        if self.pending_sizes.len() > mark {
            for size in self.pending_sizes.split_off(mark) {
                self.emit(StmtKind::Evaluate(size), self.span(size));
            }
        }
    }
}
