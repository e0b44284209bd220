//! Definitions of functions and segments.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Span, Standard, Symbol};
use cbcc_syntax::{self as syntax, DerivationKind, Name, Parameters, StorageClass};
use cbcc_types::{FunctionType, Type};
use rustc_hash::FxHashMap;

use super::Declared;
use super::declarator::Purpose;
use crate::checker::{Checker, Context};
use crate::scope::Meaning;
use crate::statement::Control;
use crate::typed::{Definition, ExprId, Function, GlobalId, LocalId, StmtKind};

/// The function whose body is being checked.
pub(crate) struct Body {
    pub function: GlobalId,
    pub result: Type,
    pub is_segment: bool,
    pub is_variadic: bool,
    pub has_environment: bool,
    /// The array that `__func__` names.
    pub name: Option<ExprId>,
    /// The first values of `const` variables.
    pub constants: FxHashMap<LocalId, ExprId>,
    /// The parameters that `__builtin_va_arg_pack()` stands for.
    pub pack: Vec<LocalId>,
    pub uses_pack: bool,
    pub control: Control,
}

/// A definition whose declarator has been checked. The scope of its parameters is open.
pub(super) struct Head<'a> {
    pub declared: Declared<'a>,
    pub parameters: Vec<(LocalId, Type)>,
    first_local: usize,
}

impl<'a> Checker<'a> {
    fn declared_function(&mut self, written: &syntax::Function, purpose: Purpose) -> Option<Declared<'a>> {
        let tree = self.tree;
        let (name, specifiers) = (written.declarator.name?, &tree[written.specifiers]);
        let base = self.specifiers(specifiers);
        if base.is_inferred || specifiers.storage == Some(StorageClass::Typedef) {
            self.report(says::misplaced(base.span, "`typedef` or an inferred type", "on a function's definition"));
        }
        let mut attributes = base.attributes.clone();
        self.read_attributes(written.declarator.attributes, &mut attributes);
        let ty = self.derive_for(purpose, &base, written.declarator.derivations, &mut attributes);
        Some(Declared { name, ty, specifiers, attributes, link_name: None, initializer: None })
    }

    /// Declares what a definition defines, and leaves its attributes and its body for later.
    pub fn prototype_of_definition(&mut self, id: syntax::FunctionId) -> Option<GlobalId> {
        let declared = self.declared_function(&self.tree[id], Purpose::Ordinary)?;
        Some(self.declare_function(&Declared { attributes: Vec::new(), ..declared }, false))
    }

    pub fn function_definition(&mut self, id: syntax::FunctionId) {
        let Some(mut head) = self.head(id) else { return };
        let parameters = self.scopes.suspend();
        self.adopt_prototype(&mut head);
        let global = self.declare_function(&head.declared, true);
        self.scopes.resume(parameters);
        self.program.globals[global].span = head.declared.name.span;
        if self.function_body(global, id, head, Vec::new()) {
            self.make_forwarder(global, id);
        }
    }

    pub(super) fn head(&mut self, id: syntax::FunctionId) -> Option<Head<'a>> {
        let tree = self.tree;
        let (written, first_local) = (&tree[id], self.program.locals.len());
        let DerivationKind::Function(list) = tree.outermost(&written.declarator)?.kind else { return None };
        let mut variables = Vec::new();
        let declared = self.declared_function(written, Purpose::Definition(&mut variables))?;
        let parameters = match list {
            Parameters::Identifiers(names) => {
                if self.types().is_segment(declared.ty) {
                    self.report(says::old_style_segment(written.declarator.span));
                }
                self.in_context(Context::Running, |checker| checker.old_style_parameters(written, &tree[names]))
            }
            _ => variables.into_iter().map(|local| (local, self.program[local].ty.unqualified())).collect(),
        };
        Some(Head { declared, parameters, first_local })
    }

    fn old_style_parameters(&mut self, written: &syntax::Function, names: &[Name]) -> Vec<(LocalId, Type)> {
        let tree = self.tree;
        for &declaration in &tree[written.parameter_declarations] {
            let specifiers = &tree[tree[declaration].specifiers];
            let base = self.specifiers(specifiers);
            for item in &tree[tree[declaration].declarators] {
                let Some(name) = item.declarator.name else { continue };
                if !names.iter().any(|listed| listed.symbol == name.symbol) {
                    self.report(says::not_a_parameter(name.span, self.spell(name.symbol)));
                }
                if item.initializer.is_some() {
                    self.report(says::misplaced(name.span, "an initialiser", "on a parameter"));
                }
                let ty = self.parameter_type(&base, &item.declarator);
                self.declare_parameter(name, ty, specifiers.storage);
            }
        }
        let mut parameters: Vec<(LocalId, Type)> = Vec::new();
        for &name in names {
            let local = match self.scopes.find_here(name.symbol).map(|binding| binding.meaning) {
                Some(Meaning::Local { local, .. }) if parameters.iter().all(|&(other, _)| other != local) => local,
                _ => {
                    let ty = self.implicit_int(name.span);
                    self.declare_parameter(name, ty, None)
                }
            };
            parameters.push((local, self.types().promoted_argument(self.program[local].ty.unqualified())));
        }
        parameters
    }

    /// An old-style definition takes its arguments as an earlier prototype says, if the two agree.
    fn adopt_prototype(&mut self, head: &mut Head) {
        let types = self.types();
        let earlier =
            self.linker.by_name.get(&head.declared.name.symbol).filter(|&&id| !self.linker.states[id].is_implicit);
        let prototype = earlier.and_then(|&id| types.function(self.program[id].ty)).filter(|ty| ty.has_prototype);
        let own = types.function(head.declared.ty).filter(|ty| !ty.has_prototype);
        let (Some(prototype), Some(own)) = (prototype, own) else { return };
        for ((local, arrives), &promised) in head.parameters.iter_mut().zip(&prototype.parameters) {
            if types.compatible_unqualified(self.program[*local].ty, promised) {
                *arrives = promised;
            }
        }
        let parameters = head.parameters.iter().map(|&(_, ty)| ty).collect();
        let adopted = FunctionType { parameters, has_prototype: true, is_variadic: prototype.is_variadic, ..*own };
        head.declared.ty = self.program.types.intern_function(adopted);
    }

    /// Defines `global`, and says whether its body forwards its variadic arguments.
    pub(super) fn function_body(
        &mut self,
        global: GlobalId,
        id: syntax::FunctionId,
        head: Head,
        pack: Vec<LocalId>,
    ) -> bool {
        let Name { symbol, span } = head.declared.name;
        let ty = self.types().function(head.declared.ty);
        let (mut result, is_segment, is_variadic) =
            ty.map_or((Type::ERROR, false, false), |ty| (ty.result, ty.is_segment, ty.is_variadic));
        if !self.types().is_void(result) && !self.require_complete(result, "this function's result", span) {
            result = Type::ERROR;
        }
        let first_label = self.program.labels.len();
        self.body = Some(Body {
            function: global,
            result,
            is_segment,
            is_variadic,
            has_environment: false,
            name: None,
            constants: FxHashMap::default(),
            pack,
            uses_pack: false,
            control: Control::default(),
        });
        let written = self.tree[id].body;
        let (body, ()) = self.in_context(Context::Running, |checker| {
            checker.block_in_open_scope(checker.tree[written].span, |checker| {
                checker.compute_sizes(0);
                checker.items_of(written);
                checker.finish_main(symbol, result, written);
            })
        });
        self.check_jumps();
        let (has_environment, uses_pack) =
            self.body.take().map_or((false, false), |body| (body.has_environment, body.uses_pack));
        let (locals, labels) = (head.first_local..self.program.locals.len(), first_label..self.program.labels.len());
        let function = Function { parameters: head.parameters, body, locals, labels, has_environment };
        self.program.globals[global].definition = Definition::Function(Box::new(function));
        uses_pack
    }

    fn finish_main(&mut self, name: Symbol, result: Type, body: syntax::StmtId) {
        let returns_zero = self.options.hosted && (self.since(Standard::C99) || self.options.dialect.gnu);
        if self.names.bytes(name) == b"main" && self.types().bare(result) == Type::INT && returns_zero {
            let end = self.tree[body].span.end;
            let brace = Span { start: cbcc_source::Location(end.0 - 1), end };
            let zero = self.constant(result, 0, brace);
            self.emit(StmtKind::Return(Some(zero)), brace);
        }
    }
}
