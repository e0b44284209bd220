//! The rules of data segments and `par goto`.
//!
//! Invariant: a pointer that says `__data` or `__out` points to the start of a data segment, or is null.

use cbcc_diagnostics::catalogue::task as says;
use cbcc_ir::Linkage;
use cbcc_source::{Span, Symbol};
use cbcc_syntax::{self as syntax, ExprKind as Written};
use cbcc_types::{Access, FunctionType, Type};

use crate::checker::Checker;
use crate::typed::{Definition, ExprId, ExprKind, Function, GlobalId, Spawn, Stmt, StmtKind};

const MOST_EXTENTS: usize = 3;

impl Checker<'_> {
    pub fn par_goto(&mut self, call: syntax::ExprId) -> Option<StmtKind> {
        let tree = self.tree;
        let syntax::Expr { kind: Written::Call { callee: written, arguments }, span } = tree[call] else { return None };
        let callee = self.task_target(written);
        let (mut values, mut extents, mut iterate) = (Vec::new(), Vec::new(), None);
        for (index, &argument) in tree[arguments].iter().enumerate() {
            match self.written_extents(argument) {
                None => values.push(self.value(argument)),
                Some(_) if index + 1 < arguments.len() => {
                    values.push(self.fail(says::iterate_not_last(tree[argument].span)))
                }
                Some(list) => {
                    (extents, iterate) = (self.extents(&tree[list], tree[argument].span), Some(tree[argument].span))
                }
            }
        }
        let ty = self.types().function(self.types().pointee(self.ty(callee))?)?.clone();
        for (index, &value) in values.iter().enumerate() {
            self.check_task_argument(value, &ty, index);
        }
        if let Some(span) = iterate {
            values.push(self.index_argument(&ty, span)?);
        }
        let call = self.apply(callee, &values, span);
        let ExprKind::Call { callee, mut arguments } = self.program[call].kind else { return None };
        arguments.end -= u32::from(iterate.is_some());
        let access = |index: usize| self.types().access(*ty.parameters.get(index)?);
        let accesses = (0..self.program[arguments].len()).map(access).collect();
        let (extents, name, place) = (self.argument_list(&extents), self.target_name(written), self.place_text(span));
        Some(StmtKind::Spawn(Box::new(Spawn { callee, arguments, accesses, extents, name, place })))
    }

    /// A pointer to a segment, or an error.
    fn task_target(&mut self, written: syntax::ExprId) -> ExprId {
        let callee = self.value(written);
        self.require(callee, "a segment", |checker, ty| {
            checker.types().pointee(ty).is_some_and(|to| checker.types().is_segment(to))
        })
    }

    /// The operands of `iterate(...)`.
    fn written_extents(&self, argument: syntax::ExprId) -> Option<syntax::List<syntax::ExprId>> {
        let Written::Call { callee, arguments } = self.tree[argument].kind else { return None };
        matches!(self.tree[callee].kind, Written::Name(name) if self.names.bytes(name) == b"iterate")
            .then_some(arguments)
    }

    fn extents(&mut self, written: &[syntax::ExprId], span: Span) -> Vec<ExprId> {
        if !(1..=MOST_EXTENTS).contains(&written.len()) {
            self.report(says::extent_count(span, written.len()));
        }
        let extent = |&written: &syntax::ExprId| {
            let value = self.integer_value(written)?;
            Some(self.convert(value, Type::LONG))
        };
        written.iter().filter_map(extent).collect()
    }

    /// Stands for the index while the call is checked.
    fn index_argument(&mut self, segment: &FunctionType, span: Span) -> Option<ExprId> {
        let is_index = |&ty: &Type| {
            self.types().record(ty).is_some_and(|record| {
                record.tag.is_some_and(|tag| self.names.bytes(tag) == b"cbc_index")
                    && record.fields().map(|field| self.types().fields[field].ty).eq([Type::LONG; MOST_EXTENTS])
            })
        };
        let Some(ty) = segment.parameters.last().copied().filter(is_index) else {
            self.report(says::iterate_needs_index(span));
            return None;
        };
        Some(self.make(ExprKind::Operand, ty, span))
    }

    fn check_task_argument(&mut self, value: ExprId, segment: &FunctionType, index: usize) {
        let (span, types) = (self.span(value), self.types());
        let is_data = types.access(self.ty(value)).is_some();
        let is_plain_pointer = |&ty: &Type| types.pointee(ty).is_some() && types.access(ty).is_none();
        if self.is_environment(value) {
            self.report(says::environment_to_task(span));
        } else if is_data && !segment.has_prototype {
            self.report(says::data_without_prototype(span));
        } else if is_data && let Some(plain) = segment.parameters.get(index).copied().filter(is_plain_pointer) {
            self.report(says::data_not_held(span, self.show(plain)));
        }
    }

    /// What types and spelling show. The analysis of flow finds the rest.
    fn is_environment(&self, mut value: ExprId) -> bool {
        loop {
            match self.program[value].kind {
                ExprKind::Environment | ExprKind::ReturnSegment => return true,
                _ if self.points_to_environment_tag(self.ty(value)) => return !self.is_null_constant(value),
                ExprKind::Convert(inner) if self.types().pointee(self.ty(value)).is_some() => value = inner,
                _ => return false,
            }
        }
    }

    /// The segment, or the variable, member or table that it comes from.
    fn target_name(&self, mut written: syntax::ExprId) -> String {
        loop {
            written = match self.tree[written].kind {
                Written::Name(name) | Written::Member { member: name, .. } => return self.spell(name),
                Written::Paren(inner)
                | Written::Index { base: inner, .. }
                | Written::Unary { operand: inner, .. }
                | Written::Cast { operand: inner, .. } => inner,
                _ => return "task".into(),
            };
        }
    }

    fn place_text(&self, span: Span) -> String {
        let Some(position) = self.sources.position(span.start) else { return String::new() };
        format!("{}:{}", position.path.file_name().unwrap_or_default().display(), position.line)
    }

    /// Whether a conversion would forge a data segment or gain access to one, which is reported.
    #[inline]
    pub fn refuses_data_conversion(&mut self, value: ExprId, to: Type) -> bool {
        let Some(wanted) = self.types().access(to) else { return false };
        let from = self.ty(value);
        let complaint = match self.types().access(from) {
            Some(Access::Read) if wanted != Access::Read => says::more_access_than_held,
            None if !self.is_null_constant(value) && !self.is_error(value) => says::not_a_data_segment,
            _ => return false,
        };
        self.report(complaint(self.span(value), self.show(from), self.show(to)));
        true
    }

    /// Reports `__data` or `__out` on an object itself.
    #[inline]
    pub fn refuse_data_object(&mut self, ty: Type, span: Span) {
        if self.types().innermost(ty).is_data() {
            self.report(says::data_object(span));
        }
    }

    /// `__exit`. It is weak, so that it has one address in a whole program.
    pub fn exit_segment(&mut self, name: Symbol, span: Span) -> Option<GlobalId> {
        if self.names.bytes(name) != b"__exit" {
            return None;
        }
        if self.segments.exit.is_none() {
            let ty = FunctionType { has_prototype: false, ..crate::segment::segment_type(Vec::new()) };
            let ty = self.program.types.intern_function(ty);
            let id = self.new_global(name, ty, Linkage::External, span);
            let body = self.program.statements.push(Stmt { kind: StmtKind::Block([].into()), span });
            let function =
                Function { parameters: Vec::new(), body, locals: 0..0, labels: 0..0, has_environment: false };
            let global = &mut self.program.globals[id];
            global.link_name = Some("__exit.segment".into());
            global.definition = Definition::Function(Box::new(function));
            let state = &mut self.linker.states[id];
            (state.is_weak, state.had_plain_declaration) = (true, true);
            self.segments.exit = Some(id);
        }
        self.segments.exit
    }
}
