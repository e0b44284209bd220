//! Declarations: their types, and the names that they introduce.

mod declarator;
mod enumeration;
mod forwarder;
mod function;
mod global;
mod linkage;
mod local;
mod record;
mod specifiers;

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::Span;
use cbcc_syntax::{self as syntax, BaseType, InitDeclarator, Initializer, Name, StorageClass};
use cbcc_types::{Qualifiers, Type};

use crate::attribute::{Attribute, AttributeKind, Flag};
use crate::checker::{Checker, Context};
use crate::scope::Meaning;
use crate::typed::ExprId;

pub(crate) use forwarder::Forwarders;
pub(crate) use function::Body;
pub(crate) use global::Linker;
pub(crate) use record::Tags;

/// One name that a declaration introduces.
pub(crate) struct Declared<'a> {
    pub name: Name,
    pub ty: Type,
    pub specifiers: &'a syntax::Specifiers,
    pub attributes: Vec<Attribute>,
    pub link_name: Option<String>,
    pub initializer: Option<Start>,
}

/// An initialiser, which is already checked if a type was inferred from it.
#[derive(Clone, Copy)]
pub(crate) enum Start {
    Written(Initializer),
    Checked(ExprId),
}

impl Checker<'_> {
    pub fn declaration(&mut self, id: syntax::DeclarationId) {
        let tree = self.tree;
        let declaration = &tree[id];
        let specifiers = &tree[declaration.specifiers];
        if declaration.declarators.is_empty() {
            return self.bare_specifiers(specifiers, declaration.span);
        }
        let sizes = self.pending_sizes.len();
        let base = self.specifiers(specifiers);
        for item in &tree[declaration.declarators] {
            let Some(name) = item.declarator.name else { continue };
            let mut attributes = base.attributes.clone();
            self.read_attributes(item.declarator.attributes, &mut attributes);
            let (mut ty, initializer) = match base.is_inferred {
                true => self.infer(item, specifiers),
                false => (
                    self.derive(&base, item.declarator.derivations, &mut attributes),
                    item.initializer.map(Start::Written),
                ),
            };
            if specifiers.is_constexpr {
                ty = self.program.types.qualified(ty, Qualifiers::CONST);
            }
            self.compute_sizes(sizes);
            let link_name = item.asm_label.map(|label| self.message_text(label));
            self.declare(Declared { name, ty, specifiers, attributes, link_name, initializer });
        }
    }

    fn bare_specifiers(&mut self, specifiers: &syntax::Specifiers, span: Span) {
        let sizes = self.pending_sizes.len();
        match specifiers.base {
            BaseType::Record(record) => _ = self.record_specifier(record, true),
            BaseType::Enum(enumeration) => _ = self.enum_specifier(enumeration),
            BaseType::Error => {}
            BaseType::Missing { .. } if !specifiers.attributes.is_empty() => {}
            _ => self.report(says::declares_nothing(span)),
        }
        self.compute_sizes(sizes);
    }

    /// `__auto_type`, and C23's `auto`.
    fn infer(&mut self, item: &InitDeclarator, specifiers: &syntax::Specifiers) -> (Type, Option<Start>) {
        let (Some(Initializer::Expr(value)), true) = (item.initializer, item.declarator.derivations.is_empty()) else {
            self.report(says::needs_initializer(item.declarator.span, "a plain name whose type is inferred"));
            return (Type::ERROR, None);
        };
        let is_static = specifiers.storage == Some(StorageClass::Static) || specifiers.is_constexpr;
        let value =
            self.in_context(if is_static { Context::Static } else { self.context }, |checker| checker.value(value));
        (self.qualify(self.ty(value), specifiers.qualifiers, specifiers.span), Some(Start::Checked(value)))
    }

    fn refuse_object_specifiers(&mut self, specifiers: &syntax::Specifiers, span: Span) {
        if !specifiers.alignments.is_empty() || specifiers.is_thread_local {
            self.report(says::misplaced(span, "`_Alignas` or `_Thread_local`", "on a function or a typedef"));
        }
    }

    fn declare(&mut self, declared: Declared) {
        let (specifiers, span) = (declared.specifiers, declared.name.span);
        let is_function = self.types().function(declared.ty).is_some();
        let is_typedef = specifiers.storage == Some(StorageClass::Typedef);
        if (is_function || is_typedef) && declared.initializer.is_some() {
            self.report(says::misplaced(span, "an initialiser", "on a function or a typedef"));
        }
        if is_typedef {
            self.refuse_object_specifiers(specifiers, span);
        }
        if (is_typedef || !is_function) && specifiers.is_inline && !self.types().is_error(declared.ty) {
            self.report(says::misplaced(span, "`inline`", "on anything but a function"));
        }
        if specifiers.is_constexpr && declared.initializer.is_none() {
            self.report(says::needs_initializer(span, "a `constexpr` object"));
        }
        if !is_typedef {
            self.refuse_data_object(declared.ty, span);
        }
        match specifiers.storage {
            _ if is_typedef => self.declare_typedef(&declared),
            _ if is_function => _ = self.declare_function(&declared, false),
            _ if self.scopes.is_file_scope() => self.declare_linked_object(&declared),
            Some(StorageClass::Extern) => self.declare_linked_object(&declared),
            Some(StorageClass::Static) => self.declare_static_local(&declared),
            _ if specifiers.is_constexpr => self.declare_static_local(&declared),
            _ => self.declare_local(&declared),
        }
    }

    fn declare_typedef(&mut self, declared: &Declared) {
        let Name { symbol, span } = declared.name;
        self.warn_of_strays(&declared.attributes, "a typedef", |kind| {
            matches!(kind, AttributeKind::Flag(Flag::TransparentUnion))
        });
        match self.scopes.find_here(symbol).map(|earlier| (earlier.meaning, earlier.location)) {
            Some((Meaning::Typedef(old), location)) if !self.types().compatible(old, declared.ty) => {
                let old = self.types().alias(old).map_or(old, |alias| alias.ty);
                let conflict =
                    says::conflicting_types(span, self.spell(symbol), self.show(declared.ty), self.show(old));
                self.report_clash(conflict, symbol, location);
            }
            None | Some((Meaning::Typedef(_), _)) => {}
            Some((_, location)) => self.report_clash(says::different_kind(span, self.spell(symbol)), symbol, location),
        }
        self.guard_variable_type(declared.ty, span);
        let ty = self.alias(Some(symbol), declared.ty, &declared.attributes, span.start);
        self.scopes.declare(symbol, Meaning::Typedef(ty), span.start);
    }

    /// Declares a name that cannot be declared twice in one scope.
    pub fn declare_once(&mut self, name: Name, meaning: Meaning) {
        if let Some(earlier) = self.scopes.find_here(name.symbol) {
            self.report_clash(says::redefinition(name.span, self.spell(name.symbol)), name.symbol, earlier.location);
        } else {
            self.warn_of_shadow(name, meaning);
        }
        self.scopes.declare(name.symbol, meaning, name.span.start);
    }
}
