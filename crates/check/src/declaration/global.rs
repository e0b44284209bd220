//! Declares functions and the objects that outlive frames, and merges declarations of one of them.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_ir::{Align, Effects, Heat, Inline, Keep, Linkage, TlsModel, Visibility};
use cbcc_source::{Span, Symbol};
use cbcc_syntax::{Name, StorageClass};
use cbcc_types::{Kind, Length, Type};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::linkage::Pragmas;
use super::{Declared, Forwarders};
use crate::attribute::{Attribute, AttributeKind, Flag};
use crate::checker::Checker;
use crate::scope::Meaning;
use crate::typed::{Builtin, Definition, FunctionAttributes, Global, GlobalId, Image};

#[derive(Default)]
pub(crate) struct Linker {
    /// Every name with linkage, in whatever scope it was declared.
    pub by_name: FxHashMap<Symbol, GlobalId>,
    pub states: SecondaryMap<GlobalId, GlobalState>,
    pub notices: FxHashMap<GlobalId, AttributeKind>,
    pub(super) aliases: Vec<(GlobalId, Attribute)>,
    pub(super) pragmas: Pragmas,
    pub forwarders: Forwarders,
}

/// What is known of a global that matters only until the file ends.
#[derive(Clone, Default)]
pub(crate) struct GlobalState {
    pub is_used: bool,
    pub is_weak: bool,
    pub is_alias: bool,
    pub is_tentative: bool,
    pub is_constexpr: bool,
    pub is_implicit: bool,
    /// A string or a compound literal.
    pub is_literal: bool,
    pub is_common: Option<bool>,
    pub visibility: Option<Visibility>,
    pub must_use: bool,
    /// It is deprecated or unavailable.
    pub has_notice: bool,
    /// What a call does, for a function of the C library that the compiler knows.
    pub builtin: Option<Builtin>,
    pub has_gnu_inline: bool,
    /// At file scope there was a declaration with `extern`, or without `inline`.
    pub had_plain_declaration: bool,
    /// There was a declaration with `inline` and no `extern`, or a definition without `inline`.
    pub had_gnu_definition: bool,
}

impl Checker<'_> {
    pub fn new_global(&mut self, name: Symbol, ty: Type, linkage: Linkage, span: Span) -> GlobalId {
        self.program.globals.push(Global {
            name,
            link_name: None,
            ty,
            linkage,
            visibility: Visibility::Default,
            section: None,
            keep: Keep::IfUsed,
            align: 1,
            thread_local: None,
            owner: None,
            attributes: None,
            definition: Definition::Elsewhere,
            span,
        })
    }

    /// An object with no name, made by a literal.
    pub fn literal_object(&mut self, ty: Type, image: Image, is_constant: bool, span: Span) -> GlobalId {
        let global =
            self.new_global(Symbol::EMPTY, ty, if is_constant { Linkage::Anonymous } else { Linkage::Internal }, span);
        self.program.globals[global].align = self.types().align(ty);
        self.program.globals[global].definition = Definition::Object { image, is_constant };
        self.linker.states[global].is_literal = true;
        global
    }

    /// The first declaration of a name with linkage.
    pub fn new_linked(&mut self, name: Name, ty: Type, linkage: Linkage) -> GlobalId {
        let global = self.new_global(name.symbol, ty, linkage, name.span);
        self.linker.by_name.insert(name.symbol, global);
        self.linker.states[global].visibility = self.linker.pragmas.visibilities.last().copied();
        if linkage == Linkage::External && self.types().function(ty).is_some_and(|function| !function.is_segment) {
            self.recognise_library_function(global);
        }
        global
    }

    /// The global that this declaration is one of, which is new if it is the first.
    fn link(&mut self, declared: &Declared, is_function: bool) -> GlobalId {
        let Name { symbol, span } = declared.name;
        let is_static = declared.specifiers.storage == Some(StorageClass::Static) || declared.specifiers.is_constexpr;
        let earlier = self.linker.by_name.get(&symbol).copied();
        if let Some(binding) = self.scopes.find_here(symbol)
            && !matches!(binding.meaning, Meaning::Global(global) if Some(global) == earlier)
        {
            self.report_clash(says::different_kind(span, self.spell(symbol)), symbol, binding.location);
        }
        let global =
            earlier.filter(|&global| self.redeclare(global, declared, is_function, is_static)).unwrap_or_else(|| {
                let global = self.new_linked(
                    declared.name,
                    declared.ty,
                    if is_static { Linkage::Internal } else { Linkage::External },
                );
                self.program.globals[global].thread_local =
                    declared.specifiers.is_thread_local.then_some(TlsModel::General);
                global
            });
        if declared.link_name.is_some() {
            self.program.globals[global].link_name.clone_from(&declared.link_name);
        }
        self.scopes.declare(symbol, Meaning::Global(global), span.start);
        global
    }

    /// Merges a later declaration into `id`, or reports why it declares something else.
    fn redeclare(&mut self, id: GlobalId, declared: &Declared, is_function: bool, is_static: bool) -> bool {
        let (Name { symbol, span }, global) = (declared.name, &self.program[id]);
        let (old, was_static) = (global.ty, global.linkage == Linkage::Internal);
        let inherits = is_function || declared.specifiers.storage == Some(StorageClass::Extern);
        let is_implicit = self.linker.states[id].is_implicit;
        let complaint = if self.types().is_error(old) || self.types().is_error(declared.ty) {
            return false;
        } else if self.types().function(old).is_some() != is_function {
            says::different_kind(span, self.spell(symbol))
        } else if !(self.types().compatible(old, declared.ty)
            || is_implicit && self.may_replace_implicit(id, declared.ty))
        {
            says::conflicting_types(span, self.spell(symbol), self.show(declared.ty), self.show(old))
        } else if is_static != was_static && (is_static || !inherits) && !self.may_become_static(id) {
            says::conflicting_linkage(span, self.spell(symbol))
        } else if global.thread_local.is_some() != declared.specifiers.is_thread_local {
            says::conflicting_threading(span, self.spell(symbol))
        } else {
            let ty = if is_implicit { declared.ty } else { self.program.types.composite(old, declared.ty) };
            self.program.globals[id].ty = ty;
            self.linker.states[id].is_implicit = false;
            if is_static {
                self.program.globals[id].linkage = Linkage::Internal;
            }
            if is_static || is_implicit {
                self.linker.states[id].builtin = None;
            }
            return true;
        };
        self.report_clash(complaint, symbol, global.span.start);
        false
    }

    /// Old programs call a function and only then declare it, as `void` or in their own version of the library's.
    fn may_replace_implicit(&self, id: GlobalId, ty: Type) -> bool {
        self.types().function(ty).is_some_and(|function| !function.is_segment && self.types().is_void(function.result))
            || self.types().function(self.program[id].ty).is_some_and(|function| function.has_prototype)
    }

    /// A GNU `extern inline` function only stands in for a definition, and that may be static.
    fn may_become_static(&self, id: GlobalId) -> bool {
        matches!(self.program[id].definition, Definition::Function(_)) && self.is_gnu_stand_in(id)
    }

    pub fn declare_function(&mut self, declared: &Declared, is_definition: bool) -> GlobalId {
        let (specifiers, span) = (declared.specifiers, declared.name.span);
        self.refuse_object_specifiers(specifiers, span);
        match specifiers.storage {
            _ if specifiers.is_constexpr => self.report(says::misplaced(span, "`constexpr`", "on a function")),
            Some(StorageClass::Auto | StorageClass::Register) => {
                self.report(says::misplaced(span, "this storage class", "on a function"));
            }
            Some(StorageClass::Static) if !self.scopes.is_file_scope() => {
                self.report(says::misplaced(span, "a `static` function", "inside a block"));
            }
            _ => {}
        }
        if self.types().is_segment(declared.ty) && self.names.bytes(declared.name.symbol) == b"main" {
            self.report(says::main_segment(span));
        }
        let global = self.link(declared, true);
        if is_definition
            && !matches!(self.program[global].definition, Definition::Elsewhere)
            && !self.is_gnu_stand_in(global)
        {
            self.report_redefinition(global, span);
        }
        let (state, is_extern) = (&mut self.linker.states[global], specifiers.storage == Some(StorageClass::Extern));
        state.had_plain_declaration |= self.scopes.is_file_scope() && (is_extern || !specifiers.is_inline);
        state.had_gnu_definition |= if specifiers.is_inline { !is_extern } else { is_definition };
        if specifiers.is_inline && self.function_attributes(global).machine.inline == Inline::Unsaid {
            self.function_attributes(global).machine.inline = Inline::Hint;
        }
        if specifiers.is_noreturn {
            self.function_attributes(global).machine.no_return = true;
        }
        if is_definition && !self.linker.pragmas.target.is_empty() {
            let target = self.linker.pragmas.target.clone();
            self.function_attributes(global).machine.target.extend(target);
        }
        for attribute in &declared.attributes {
            if let AttributeKind::Meta(meta) = attribute.kind {
                self.choose_meta(global, meta, attribute.name.span);
            } else if !self.apply_to_function(global, &attribute.kind) && !self.apply_to_global(global, attribute) {
                self.warn_of_strays(std::slice::from_ref(attribute), "a function", |_| false);
            }
        }
        global
    }

    fn report_redefinition(&mut self, global: GlobalId, span: Span) {
        let Global { name, span: earlier, .. } = self.program[global];
        self.report_clash(says::redefinition(span, self.spell(name)), name, earlier.start);
    }

    pub fn declare_linked_object(&mut self, declared: &Declared) {
        let (storage, span) = (declared.specifiers.storage, declared.name.span);
        match storage {
            Some(StorageClass::Register) if declared.link_name.is_some() => {
                self.report(says::unsupported(span, "a global register variable"));
            }
            Some(StorageClass::Auto | StorageClass::Register) => {
                self.report(says::misplaced(span, "this storage class", "outside a function"));
            }
            _ => {}
        }
        if self.types().is_variably_modified(declared.ty) {
            self.report(says::variable_type(span, "in an `extern` declaration"));
        }
        if !self.scopes.is_file_scope() && declared.initializer.is_some() {
            self.report(says::misplaced(span, "an initialiser", "on an `extern` declaration inside a block"));
        }
        let global = self.link(declared, false);
        self.linker.states[global].is_tentative |= storage != Some(StorageClass::Extern);
        self.describe_object(global, declared);
    }

    pub fn declare_static_local(&mut self, declared: &Declared) {
        let (Name { symbol, span }, mut ty) = (declared.name, declared.ty);
        if self.types().has_variable_size(ty) {
            self.report(says::variable_type(span, "in a `static` object"));
            ty = Type::ERROR;
        } else if declared.initializer.is_none() && !self.require_complete(ty, "this variable", span) {
            ty = Type::ERROR;
        }
        self.guard_variable_type(ty, span);
        let id = self.new_global(symbol, ty, Linkage::Internal, span);
        let global = &mut self.program.globals[id];
        global.owner = self.body.as_ref().map(|body| body.function);
        global.link_name.clone_from(&declared.link_name);
        global.thread_local = declared.specifiers.is_thread_local.then_some(TlsModel::General);
        self.linker.states[id].is_tentative = true;
        self.declare_once(declared.name, Meaning::Global(id));
        self.describe_object(id, declared);
    }

    fn describe_object(&mut self, global: GlobalId, declared: &Declared) {
        let asked = self.asked_alignment(declared.specifiers, &declared.attributes, declared.ty);
        self.program.globals[global].align = self.program[global].align.max(asked.unwrap_or(1));
        for attribute in &declared.attributes {
            match attribute.kind {
                AttributeKind::TlsModel(model) if declared.specifiers.is_thread_local => {
                    self.program.globals[global].thread_local = Some(model);
                }
                AttributeKind::Flag(flag @ (Flag::Common | Flag::NoCommon)) => {
                    self.linker.states[global].is_common = Some(flag == Flag::Common);
                }
                _ if self.apply_to_global(global, attribute) => {}
                _ => self.warn_of_strays(std::slice::from_ref(attribute), "this variable", |_| false),
            }
        }
        let Some(start) = declared.initializer else { return };
        if !matches!(self.program[global].definition, Definition::Elsewhere) {
            self.report_redefinition(global, declared.name.span);
        }
        let is_constexpr = declared.specifiers.is_constexpr;
        let (ty, image) = self.static_initializer(self.program[global].ty, start, is_constexpr, declared.name.span);
        self.linker.states[global].is_constexpr = is_constexpr;
        self.program.globals[global].span = declared.name.span;
        self.define_object(global, ty, image);
    }

    pub fn is_read_only(&self, ty: Type) -> bool {
        let element = self.types().innermost(ty);
        element.is_const() && !element.is_volatile() && !element.is_atomic()
    }

    fn define_object(&mut self, global: GlobalId, ty: Type, image: Image) {
        self.program.globals[global].ty = ty;
        self.program.globals[global].definition = Definition::Object { image, is_constant: self.is_read_only(ty) };
    }

    /// Gives zeros to an object that was declared and never initialised.
    pub(super) fn define_tentative(&mut self, global: GlobalId) {
        let Global { mut ty, span, .. } = self.program[global];
        if let Kind::Array { element, length: Length::Unknown } = self.types().kind(ty) {
            ty = self.program.types.array(element, Length::Fixed(1));
        }
        self.require_complete(ty, "this variable", span);
        self.define_object(global, ty, Image { size: self.types().size(ty), ..Image::default() });
    }

    /// Says whether the attribute suits functions and objects alike.
    fn apply_to_global(&mut self, id: GlobalId, attribute: &Attribute) -> bool {
        let (global, state) = (&mut self.program.globals[id], &mut self.linker.states[id]);
        match &attribute.kind {
            AttributeKind::Flag(Flag::Weak) => state.is_weak = true,
            AttributeKind::Flag(Flag::Used) => global.keep = global.keep.max(Keep::InObject),
            AttributeKind::Flag(Flag::Retain) => global.keep = Keep::InProgram,
            AttributeKind::Section(section) => global.section = Some(section.clone()),
            AttributeKind::Visibility(visibility) => state.visibility = Some(*visibility),
            AttributeKind::Deprecated(_) | AttributeKind::Unavailable(_) => {
                state.has_notice = true;
                self.linker.notices.insert(id, attribute.kind.clone());
            }
            AttributeKind::Alias(_) | AttributeKind::WeakReference(_) | AttributeKind::Resolver(_) => {
                state.is_alias = true;
                state.is_weak |= matches!(attribute.kind, AttributeKind::WeakReference(_));
                self.linker.aliases.push((id, attribute.clone()));
            }
            AttributeKind::SymbolVersion(_) => self.linker.aliases.push((id, attribute.clone())),
            _ => return false,
        }
        true
    }

    pub fn function_attributes(&mut self, global: GlobalId) -> &mut FunctionAttributes {
        self.program.globals[global].attributes.get_or_insert_default()
    }

    /// Says whether the attribute is one of those that only functions have.
    fn apply_to_function(&mut self, id: GlobalId, attribute: &AttributeKind) -> bool {
        let (types, global, state) = (&self.program.types, &mut self.program.globals[id], &mut self.linker.states[id]);
        let parameters = types.function(global.ty).map_or(&[][..], |function| &function.parameters);
        let own = global.attributes.get_or_insert_default();
        let machine = &mut own.machine;
        match *attribute {
            // What a segment does includes the rest of its chain.
            AttributeKind::Flag(Flag::Pure | Flag::Const | Flag::NoReturn) if types.is_segment(global.ty) => {}
            AttributeKind::Flag(Flag::NoReturn) => machine.no_return = true,
            AttributeKind::Flag(Flag::NoInline) => machine.inline = Inline::Never,
            AttributeKind::Flag(Flag::AlwaysInline) if machine.inline == Inline::Never => {}
            AttributeKind::Flag(Flag::AlwaysInline) => machine.inline = Inline::Always,
            AttributeKind::Flag(Flag::GnuInline) => state.has_gnu_inline = true,
            AttributeKind::Flag(Flag::Pure) => machine.effects = Effects::Pure,
            AttributeKind::Flag(Flag::Const) => machine.effects = Effects::Const,
            AttributeKind::Flag(Flag::Hot) => machine.heat = Heat::Hot,
            AttributeKind::Flag(Flag::Cold) => machine.heat = Heat::Cold,
            AttributeKind::Flag(Flag::Malloc) => own.returns_fresh_memory = true,
            AttributeKind::Flag(Flag::ReturnsTwice) => machine.returns_twice = true,
            AttributeKind::Flag(Flag::ReturnsNonnull) => own.returns_nonnull = true,
            AttributeKind::Flag(Flag::Naked) => machine.naked = true,
            AttributeKind::Flag(Flag::Flatten) => machine.flatten = true,
            AttributeKind::Flag(Flag::NoStackProtector) => machine.no_stack_protector = true,
            AttributeKind::Flag(Flag::MustUse) => state.must_use = true,
            AttributeKind::Aligned(align) => machine.align = machine.align.max(Some(Align::new(align))),
            AttributeKind::Constructor(_) | AttributeKind::Destructor(_) if types.is_segment(global.ty) => {
                return false;
            }
            AttributeKind::Constructor(priority) => machine.constructor = Some(priority),
            AttributeKind::Destructor(priority) => machine.destructor = Some(priority),
            AttributeKind::Target(ref options) => machine.target.push(options.clone()),
            AttributeKind::Unsanitized(ref sanitizers) => machine.unsanitized.extend(sanitizers),
            AttributeKind::Forbidden(ref message) => machine.forbidden = Some(message.clone()),
            AttributeKind::Nonnull(ref named) => {
                let pointers = (0u32..).zip(parameters).filter(|&(_, &ty)| types.pointee(ty).is_some());
                own.nonnull
                    .extend(pointers.map(|(index, _)| index).filter(|index| named.is_empty() || named.contains(index)));
            }
            AttributeKind::AllocationSize(size, count) => {
                let is_integer =
                    |index: u32| parameters.get(index as usize).is_some_and(|&ty| types.integer(ty).is_some());
                if is_integer(size) && count.is_none_or(is_integer) {
                    machine.allocation_size = Some((size, count));
                }
            }
            _ => return false,
        }
        true
    }
}
