//! The lines for declarations, types and pragmas.

use super::*;

impl Printer<'_> {
    pub(super) fn item(&mut self, item: Item) {
        match item {
            Item::Declaration(declaration) => self.declaration(declaration),
            Item::StaticAssert(assertion) => self.static_assert(assertion),
            Item::Asm { text, .. } => self.node("asm", [text]),
            Item::Pragma(pragma) => self.pragma(pragma.kind),
            Item::Function(id) => {
                let function = self.tree[id];
                self.node::<Part>("definition", [function.specifiers.into(), function.declarator.into()]);
                self.list("", function.parameter_declarations);
                self.child("", function.body);
            }
        }
    }

    fn pragma(&mut self, kind: PragmaKind) {
        self.word("pragma");
        match kind {
            PragmaKind::Weak { name, target } => self.named("weak", [name].into_iter().chain(target)),
            PragmaKind::RedefineExtname { name, symbol } => self.named("redefine_extname", [name, symbol]),
            PragmaKind::PushVisibility(visibility) => {
                self.word(format!("visibility push {visibility:?}").to_lowercase())
            }
            PragmaKind::PopVisibility => self.word("visibility pop"),
            PragmaKind::Target(options) => self.node("target", self.tree[options].iter().copied()),
            PragmaKind::PushOptions => self.word("push_options"),
            PragmaKind::PopOptions => self.word("pop_options"),
            PragmaKind::ResetOptions => self.word("reset_options"),
        }
    }

    pub(super) fn declaration(&mut self, id: DeclarationId) {
        self.node("declaration", [self.tree[id].specifiers]);
        self.list("", self.tree[id].declarators);
    }

    pub(super) fn static_assert(&mut self, id: StaticAssertId) {
        self.node("static_assert", [self.tree[id].condition]);
        self.children("", self.tree[id].message);
    }

    pub(super) fn specifiers(&mut self, id: SpecifiersId) {
        let specifiers = self.tree[id];
        if let Some(storage) = specifiers.storage {
            self.word(format!("{storage:?}").to_lowercase());
        }
        self.words_if([
            (specifiers.is_thread_local, "thread_local"),
            (specifiers.is_constexpr, "constexpr"),
            (specifiers.is_inline, "inline"),
            (specifiers.is_noreturn, "_Noreturn"),
        ]);
        self.qualifiers(specifiers.qualifiers);
        self.list("alignas", specifiers.alignments);
        self.list("", specifiers.attributes);
        self.base_type(specifiers.base);
    }

    fn qualifiers(&mut self, qualifiers: Qualifiers) {
        self.words_if([
            (qualifiers.contains(Qualifiers::CONST), "const"),
            (qualifiers.contains(Qualifiers::VOLATILE), "volatile"),
            (qualifiers.contains(Qualifiers::RESTRICT), "restrict"),
            (qualifiers.contains(Qualifiers::ATOMIC), "_Atomic"),
            (qualifiers.contains(Qualifiers::DATA), "__data"),
            (qualifiers.contains(Qualifiers::OUT), "__out"),
        ]);
    }

    fn base_type(&mut self, base: BaseType) {
        match base {
            BaseType::Error => self.word("error"),
            BaseType::Missing { has_auto } => self.word(if has_auto { "(inferred)" } else { "(implicit int)" }),
            BaseType::Basic { basic, is_complex } => {
                self.words_if([(is_complex, "_Complex"), (true, basic.spelling())])
            }
            BaseType::Typedef(name) => self.word(self.spelling(name.symbol)),
            BaseType::Record(id) => {
                let record = self.tree[id];
                self.named(if record.is_union { "union" } else { "struct" }, record.tag);
                self.words_if([(record.members.is_some(), "{}")]);
                if let Some(bytes) = record.pack {
                    self.word(format_args!("pack({bytes})"));
                }
                self.list("record", record.attributes);
                self.list("", record.members.unwrap_or_default());
            }
            BaseType::Enum(id) => {
                let enumeration = self.tree[id];
                self.named("enum", enumeration.tag);
                self.words_if([(enumeration.enumerators.is_some(), "{}")]);
                self.list("enum", enumeration.attributes);
                self.children("underlying", enumeration.underlying);
                self.list("", enumeration.enumerators.unwrap_or_default());
            }
            BaseType::Typeof { operand, is_unqualified } => {
                self.node(if is_unqualified { "typeof_unqual" } else { "typeof" }, [operand]);
            }
            BaseType::Atomic(of) => self.node("_Atomic", [of]),
            BaseType::BitInt { width, is_signed } => {
                self.node(if is_signed { "_BitInt" } else { "unsigned _BitInt" }, [width]);
            }
            BaseType::AutoType => self.word("__auto_type"),
            BaseType::Code => self.word("__code"),
            BaseType::Rectype => self.word("__rectype"),
        }
    }

    pub(super) fn type_name(&mut self, id: TypeNameId) {
        self.node("type", [self.tree[id].specifiers]);
        self.list("", self.tree[id].derivations);
    }

    pub(super) fn member(&mut self, member: Member) {
        match member {
            Member::StaticAssert(assertion) => self.static_assert(assertion),
            Member::Fields { specifiers, fields, .. } => {
                self.node("member", [specifiers]);
                self.list("", fields);
            }
        }
    }

    pub(super) fn field(&mut self, field: Field) {
        self.declarator(field.declarator);
        self.children("width", field.width);
    }

    pub(super) fn enumerator(&mut self, enumerator: Enumerator) {
        self.named("enumerator", [enumerator.name]);
        self.list("", enumerator.attributes);
        self.children("value", enumerator.value);
    }

    pub(super) fn init_declarator(&mut self, declared: InitDeclarator) {
        self.declarator(declared.declarator);
        self.children("asm", declared.asm_label);
        self.children("value", declared.initializer);
    }

    pub(super) fn declarator(&mut self, declarator: Declarator) {
        self.named("declarator", declarator.name);
        self.list("", declarator.derivations);
        self.list("", declarator.attributes);
    }

    pub(super) fn derivation(&mut self, derivation: Derivation) {
        let tree = self.tree;
        match derivation.kind {
            DerivationKind::Pointer(qualifiers) => {
                self.word("pointer");
                self.qualifiers(qualifiers);
            }
            DerivationKind::Array { size, qualifiers, is_static } => {
                self.words_if([(true, "array"), (is_static, "static"), (matches!(size, ArraySize::Star), "*")]);
                self.qualifiers(qualifiers);
                if let ArraySize::Expr(size) = size {
                    self.child("", size);
                }
            }
            DerivationKind::Function(Parameters::Empty) => self.word("function"),
            DerivationKind::Function(Parameters::Prototype { parameters, is_variadic }) => {
                self.node(if is_variadic { "variadic function" } else { "function" }, tree[parameters].iter().copied());
            }
            DerivationKind::Function(Parameters::Identifiers(names)) => {
                self.named("function of", tree[names].iter().copied());
            }
            DerivationKind::Attributes(attributes) => self.node("attributes", tree[attributes].iter().copied()),
        }
    }

    pub(super) fn parameter(&mut self, Parameter { specifiers, declarator, .. }: Parameter) {
        self.named("parameter", declarator.name);
        self.child("", specifiers);
        self.list("", declarator.derivations);
        self.list("", declarator.attributes);
    }

    pub(super) fn attribute(&mut self, attribute: Attribute) {
        let name = self.spelling(attribute.name.symbol);
        match attribute.syntax {
            AttributeSyntax::Gnu => self.word(format_args!("__attribute__(({name}))")),
            AttributeSyntax::Standard => self.word(format_args!("[[{name}]]")),
            AttributeSyntax::Vendor(vendor) => self.word(format_args!("[[{}::{name}]]", self.spelling(vendor))),
        }
        self.list("", attribute.arguments);
    }
}
