//! The rules that CbC adds: use before definition, the environment, and conversions of segment pointers.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Location, Names, Span, Symbol};
use cbcc_syntax::{self as syntax, BaseType, Item, StorageClass};
use cbcc_types::{FunctionType, Kind, Type};
use rustc_hash::FxHashMap;

use crate::checker::{Checker, Context};
use crate::scope::Meaning;
use crate::typed::{ExprId, ExprKind, GlobalId};

pub(crate) struct Segments {
    /// The index of the item being checked.
    pub current_item: usize,
    /// The types that items before this one declare are known, because a later segment needed them.
    types_known_until: usize,
    /// The item that defines each segment, once a name has been missed.
    pub definitions: Option<FxHashMap<Symbol, usize>>,
    /// What `__rectype` means in each enclosing struct or segment. A segment's is made on first use.
    pub enclosing: Vec<Option<Type>>,
    environment_tag: Symbol,
    /// `__exit`, once it has been named.
    pub exit: Option<GlobalId>,
}

impl Segments {
    pub fn new(names: &mut Names) -> Self {
        let environment_tag = names.intern(b"__CbC_env");
        Self {
            current_item: 0,
            types_known_until: 0,
            definitions: None,
            enclosing: Vec::new(),
            environment_tag,
            exit: None,
        }
    }
}

pub(crate) fn segment_type(parameters: Vec<Type>) -> FunctionType {
    FunctionType { result: Type::VOID, parameters, has_prototype: true, is_variadic: false, is_segment: true }
}

impl Checker<'_> {
    /// Makes `struct __CbC_env` one type, even where a parameter list names it first.
    pub fn declare_environment_tag(&mut self) {
        let tag = self.segments.environment_tag;
        let ty = self.program.types.new_record(Some(tag), false, Location::NOWHERE);
        self.scopes.declare(tag, Meaning::Tag(ty), Location::NOWHERE);
    }

    pub fn rectype(&mut self, span: Span) -> Type {
        let Some(enclosing) = self.segments.enclosing.last_mut() else {
            self.report(says::misplaced_rectype(span));
            return Type::ERROR;
        };
        *enclosing.get_or_insert_with(|| self.program.types.unique_function(segment_type(Vec::new())))
    }

    /// Declares the segment of this name that the file defines further on, as its definition will.
    pub fn declare_later_segment(&mut self, name: Symbol) -> Option<GlobalId> {
        let tree = self.tree;
        let definitions = self.segments.definitions.get_or_insert_with(|| {
            let segment = |(index, item): (usize, &Item)| match *item {
                Item::Function(id) if matches!(tree[tree[id].specifiers].base, BaseType::Code) => {
                    Some((tree[id].declarator.name?.symbol, index))
                }
                _ => None,
            };
            tree.items.iter().enumerate().rev().filter_map(segment).collect()
        });
        // It is taken out, since a parameter's type could name the segment itself.
        let index = definitions.remove(&name).filter(|&index| index > self.segments.current_item)?;
        let Item::Function(function) = tree.items[index] else { return None };
        let (scopes, body) = (self.scopes.suspend(), self.body.take());
        let enclosing = std::mem::take(&mut self.segments.enclosing);
        let global = self.in_context(Context::Static, |checker| {
            checker.declare_types_before(index);
            checker.prototype_of_definition(function)
        });
        (self.body, self.segments.enclosing) = (body, enclosing);
        self.scopes.resume(scopes);
        global
    }

    /// The segment's parameters may have types that are declared between its use and its definition.
    fn declare_types_before(&mut self, end: usize) {
        loop {
            let index = self.segments.types_known_until.max(self.segments.current_item + 1);
            if index >= end {
                return;
            }
            self.segments.types_known_until = index + 1;
            match self.tree.items[index] {
                Item::Declaration(id) if self.declares_only_types(id) => self.declaration(id),
                Item::Declaration(id) => self.declare_tag_early(self.tree[id].specifiers),
                Item::Function(id) => self.declare_tag_early(self.tree[id].specifiers),
                _ => {}
            }
        }
    }

    fn declares_only_types(&self, id: syntax::DeclarationId) -> bool {
        let declaration = &self.tree[id];
        declaration.declarators.is_empty() || self.tree[declaration.specifiers].storage == Some(StorageClass::Typedef)
    }

    pub fn was_declared_early(&self, index: usize) -> bool {
        index < self.segments.types_known_until
            && matches!(self.tree.items[index], Item::Declaration(id) if self.declares_only_types(id))
    }

    /// `__return` or `__environment`, if `name` is one of them.
    pub fn environment_word(&mut self, name: Symbol, span: Span) -> Option<ExprId> {
        let is_return = match self.names.bytes(name) {
            b"__return" | b"_CbC_return" => true,
            b"__environment" | b"_CbC_environment" => false,
            _ => return None,
        };
        let Some(body) = self.body.as_mut().filter(|body| !body.is_segment) else {
            return Some(self.fail(says::environment_outside_function(span, self.spell(name))));
        };
        body.has_environment = true;
        let result = body.result;
        if !is_return {
            return Some(self.make(ExprKind::Environment, Type::VOID_POINTER, span));
        }
        let value = Some(result).filter(|&ty| !self.types().is_void(ty));
        let ty =
            self.program.types.intern_function(segment_type(value.into_iter().chain([Type::VOID_POINTER]).collect()));
        let ty = self.program.types.pointer(ty);
        Some(self.make(ExprKind::ReturnSegment, ty, span))
    }

    /// Judges a conversion between two pointers to code, at least one of which is a segment.
    pub fn check_segment_conversion(&mut self, from: Type, to: Type, span: Span) {
        let types = self.types();
        let code = |pointer: Type| types.function(types.pointee(pointer)?);
        let (Some(source), Some(target)) = (code(from), code(to)) else { return };
        let pairs = || source.parameters.iter().zip(&target.parameters);
        let complaint = if source.is_segment != target.is_segment {
            says::segment_and_function
        } else if !source.has_prototype || !target.has_prototype {
            return;
        } else if source.parameters.len() != target.parameters.len() || pairs().any(|(&a, &b)| !self.passed_alike(a, b))
        {
            says::segment_parameters
        } else if pairs().any(|(&a, &b)| types.access(a) != types.access(b)) {
            cbcc_diagnostics::catalogue::task::segment_access
        } else if pairs()
            .all(|(&a, &b)| types.compatible(a, b) || self.holds_environment(a) && self.holds_environment(b))
        {
            return;
        } else {
            says::segment_pointees
        };
        self.report(complaint(span, self.show(from), self.show(to)));
    }

    fn passed_alike(&self, left: Type, right: Type) -> bool {
        let types = self.types();
        let bits = |ty: Type| types.integer(ty).map(|integer| integer.bits);
        types.compatible(left, right)
            || matches!((types.kind(left), types.kind(right)), (Kind::Pointer(_), Kind::Pointer(_)))
            || bits(left).is_some() && bits(left) == bits(right)
            || types.format(left).is_some() && types.format(left) == types.format(right)
    }

    fn holds_environment(&self, ty: Type) -> bool {
        self.types().pointee(ty).is_some_and(|to| self.types().is_void(to)) || self.points_to_environment_tag(ty)
    }

    pub fn points_to_environment_tag(&self, ty: Type) -> bool {
        let record = self.types().pointee(ty).and_then(|to| self.types().record(to));
        record.is_some_and(|record| record.tag == Some(self.segments.environment_tag))
    }
}
