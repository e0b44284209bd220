//! The type that a run of specifiers names.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Span, Standard};
use cbcc_syntax::{self as syntax, BaseType, BasicType, Operand};
use cbcc_target::LongDouble;
use cbcc_types::{Integer, Kind, Qualifiers, Rank, Type};

use crate::attribute::{Attribute, greatest_alignment};
use crate::checker::{Checker, Context};
use crate::scope::Meaning;

pub(crate) struct Base {
    pub ty: Type,
    /// It is `__code`, and `ty` is `void`.
    pub is_code: bool,
    /// The initialiser gives it.
    pub is_inferred: bool,
    pub attributes: Vec<Attribute>,
    pub span: Span,
}

fn basic_type(basic: BasicType) -> Type {
    match basic {
        BasicType::Void => Type::VOID,
        BasicType::Bool => Type::BOOL,
        BasicType::Char => Type::CHAR,
        BasicType::SignedChar => Type::SIGNED_CHAR,
        BasicType::UnsignedChar => Type::UNSIGNED_CHAR,
        BasicType::Short => Type::SHORT,
        BasicType::UnsignedShort => Type::UNSIGNED_SHORT,
        BasicType::Int => Type::INT,
        BasicType::UnsignedInt => Type::UNSIGNED,
        BasicType::Long => Type::LONG,
        BasicType::UnsignedLong => Type::UNSIGNED_LONG,
        BasicType::LongLong => Type::LONG_LONG,
        BasicType::UnsignedLongLong => Type::UNSIGNED_LONG_LONG,
        BasicType::Int128 => Type::INT128,
        BasicType::UnsignedInt128 => Type::UNSIGNED_INT128,
        BasicType::Float => Type::FLOAT,
        BasicType::Double => Type::DOUBLE,
        BasicType::LongDouble | BasicType::Float80 => Type::LONG_DOUBLE,
        BasicType::Float16 => Type::FLOAT16,
        BasicType::Float32 => Type::FLOAT32,
        BasicType::Float64 => Type::FLOAT64,
        BasicType::Float128 => Type::FLOAT128,
        BasicType::Float32x => Type::FLOAT32X,
        BasicType::Float64x => Type::FLOAT64X,
    }
}

impl Checker<'_> {
    pub fn specifiers(&mut self, specifiers: &syntax::Specifiers) -> Base {
        let span = specifiers.span;
        cbcc_source::progress::reach(span.start);
        let mut is_inferred = false;
        let ty = match specifiers.base {
            BaseType::Error => Type::ERROR,
            BaseType::Basic { basic: BasicType::Float80, .. } if self.options.target.long_double != LongDouble::X87 => {
                self.report(says::unsupported(span, "`__float80` on this target"));
                Type::ERROR
            }
            BaseType::Basic { basic, is_complex: false } => basic_type(basic),
            BaseType::Basic { basic, is_complex: true } => self.program.types.intern(Kind::Complex(basic_type(basic))),
            BaseType::Typedef(name) => match self.scopes.find(name.symbol).map(|binding| binding.meaning) {
                Some(Meaning::Typedef(ty)) => ty,
                _ => {
                    self.report(says::not_a_type(name.span, self.spell(name.symbol)));
                    Type::ERROR
                }
            },
            BaseType::Record(record) => self.record_specifier(record, false),
            BaseType::Enum(enumeration) => self.enum_specifier(enumeration),
            BaseType::Typeof { operand, is_unqualified: false } => self.type_of(operand),
            BaseType::Typeof { operand, is_unqualified: true } => {
                let ty = self.type_of(operand);
                self.program.types.unqualified(ty)
            }
            BaseType::Atomic(name) => {
                let ty = self.type_name(name);
                self.qualify(ty, syntax::Qualifiers::ATOMIC, span)
            }
            BaseType::BitInt { width, is_signed } => self.bit_int(width, is_signed),
            BaseType::Missing { has_auto: false } => self.implicit_int(span),
            BaseType::Missing { .. } | BaseType::AutoType => {
                is_inferred = true;
                Type::ERROR
            }
            BaseType::Code => Type::VOID,
            BaseType::Rectype => self.rectype(span),
        };
        let mut attributes = Vec::new();
        self.read_attributes(specifiers.attributes, &mut attributes);
        let (ty, is_code) = (self.qualify(ty, specifiers.qualifiers, span), matches!(specifiers.base, BaseType::Code));
        Base { ty, is_code, is_inferred, attributes, span }
    }

    pub fn implicit_int(&mut self, span: Span) -> Type {
        if self.since(Standard::C99) {
            self.report(says::implicit_int(span));
        }
        Type::INT
    }

    #[inline]
    pub fn qualify(&mut self, ty: Type, written: syntax::Qualifiers, span: Span) -> Type {
        if written.is_empty() {
            return ty;
        }
        let is_pointer = matches!(self.types().kind(self.types().innermost(ty)), Kind::Pointer(_) | Kind::Error);
        let is_function = self.types().function(ty).is_some();
        let mut qualifiers = Qualifiers::NONE;
        for (word, qualifier, spelling, is_valid) in [
            (syntax::Qualifiers::CONST, Qualifiers::CONST, "const", true),
            (syntax::Qualifiers::VOLATILE, Qualifiers::VOLATILE, "volatile", true),
            (syntax::Qualifiers::RESTRICT, Qualifiers::RESTRICT, "restrict", is_pointer),
            (syntax::Qualifiers::ATOMIC, Qualifiers::ATOMIC, "_Atomic", !is_function && !self.types().is_array(ty)),
            (syntax::Qualifiers::DATA, Qualifiers::DATA, "__data", !is_function),
            (syntax::Qualifiers::OUT, Qualifiers::OUT, "__out", !is_function),
        ] {
            match written.contains(word) {
                true if !is_valid => self.report(says::invalid_qualifier(span, spelling, self.show(ty))),
                true if !is_function => qualifiers = qualifiers | qualifier,
                _ => {}
            }
        }
        let all = self.types().innermost(ty).qualifiers() | qualifiers;
        if all.contains(Qualifiers::OUT) {
            if qualifiers.contains(Qualifiers::OUT) && all.contains(Qualifiers::CONST) {
                self.report(cbcc_diagnostics::catalogue::task::read_only_out(span));
            }
            let plain = self.program.types.without_access(ty);
            return self.program.types.qualified(plain, all.without(Qualifiers::DATA));
        }
        self.program.types.qualified(ty, qualifiers)
    }

    fn type_of(&mut self, operand: Operand) -> Type {
        let expression = match operand {
            Operand::Type(name) => return self.type_name(name),
            Operand::Expr(expression) => self.unevaluated(expression),
        };
        self.refuse_bit_field(expression, "typeof");
        let ty = self.ty(expression);
        if self.context == Context::Running && self.types().is_variably_modified(ty) {
            let effects = self.decay(expression);
            self.pending_sizes.push(effects);
        }
        ty
    }

    fn bit_int(&mut self, width: syntax::ExprId, is_signed: bool) -> Type {
        let least = 1 + i128::from(is_signed);
        match self.integer_constant(width) {
            Some(bits) if (least..=128).contains(&bits) => {
                return self.program.types.intern(Kind::Integer(Integer {
                    rank: Rank::BitInt,
                    is_signed,
                    bits: bits as u8,
                }));
            }
            Some(_) => self.report(says::bit_int_width(self.tree[width].span, least)),
            None => {}
        }
        Type::ERROR
    }

    pub fn type_name(&mut self, id: syntax::TypeNameId) -> Type {
        let tree = self.tree;
        let name = &tree[id];
        let mut base = self.specifiers(&tree[name.specifiers]);
        if base.is_inferred {
            self.report(says::misplaced(base.span, "an inferred type", "without a variable to initialise"));
        }
        let mut attributes = std::mem::take(&mut base.attributes);
        let ty = self.derive(&base, name.derivations, &mut attributes);
        if attributes.is_empty() { ty } else { self.alias(None, ty, &attributes, name.span.start) }
    }

    /// The greatest alignment that `_Alignas` and `aligned` ask of an object or a member of type `ty`.
    pub fn asked_alignment(
        &mut self,
        specifiers: &syntax::Specifiers,
        attributes: &[Attribute],
        ty: Type,
    ) -> Option<u64> {
        let tree = self.tree;
        let operand = |&operand: &Operand| match operand {
            Operand::Expr(align) => self.alignment(align),
            Operand::Type(name) => {
                let like = self.type_name(name);
                Some(self.types().align(like))
            }
        };
        let standard = tree[specifiers.alignments].iter().filter_map(operand).max();
        if standard.is_some_and(|align| align < self.types().align(ty)) {
            self.report(says::weaker_alignment(specifiers.span, self.show(ty)));
        }
        standard.max(greatest_alignment(attributes))
    }
}
