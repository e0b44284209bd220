//! Declaration specifiers, with the records and enumerations that they define.

use std::ops::{BitOr, BitOrAssign};

use cbcc_source::Span;

use super::{
    Attribute, Declarator, EnumId, ExprId, List, Name, Operand, RecordId, SpecifiersId, StaticAssertId, TypeNameId,
};

/// A run of specifiers, folded. The parser reports those that clash with each other, and a storage class or function
/// specifier on a member, a parameter or a type name that cannot have it.
#[derive(Clone, Copy, Debug)]
pub struct Specifiers {
    pub base: BaseType,
    pub storage: Option<StorageClass>,
    pub qualifiers: Qualifiers,
    pub is_thread_local: bool,
    pub is_constexpr: bool,
    pub is_inline: bool,
    pub is_noreturn: bool,
    /// They stand under an `__extension__`.
    pub is_extension: bool,
    /// The operand of each `_Alignas`.
    pub alignments: List<Operand>,
    /// Those before, among and after the specifiers, except the ones that belong to a record or enumeration.
    pub attributes: List<Attribute>,
    /// Empty when there are no specifiers at all, as in `main() {}`.
    pub span: Span,
}

const _: () = assert!(size_of::<Specifiers>() <= 48);

impl Specifiers {
    /// A type and nothing else.
    pub fn of(base: BaseType, span: Span) -> Self {
        Self {
            base,
            storage: None,
            qualifiers: Qualifiers::NONE,
            is_thread_local: false,
            is_constexpr: false,
            is_inline: false,
            is_noreturn: false,
            is_extension: false,
            alignments: List::EMPTY,
            attributes: List::EMPTY,
            span,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageClass {
    Typedef,
    Extern,
    Static,
    Auto,
    Register,
}

#[derive(Clone, Copy, Debug)]
pub enum BaseType {
    Error,
    /// Implicit `int`, which the parser does not report. Under C23 with `has_auto`, the type is inferred instead,
    /// and `auto` may then stand beside another storage class, which is the one in `storage`.
    Missing {
        has_auto: bool,
    },
    /// `_Complex` alone is a complex `double`.
    Basic {
        basic: BasicType,
        is_complex: bool,
    },
    Typedef(Name),
    Record(RecordId),
    Enum(EnumId),
    Typeof {
        operand: Operand,
        is_unqualified: bool,
    },
    /// `_Atomic(T)`
    Atomic(TypeNameId),
    BitInt {
        width: ExprId,
        is_signed: bool,
    },
    /// `__auto_type`
    AutoType,
    /// `__code`
    Code,
    /// `__rectype`
    Rectype,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BasicType {
    Void,
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Int128,
    UnsignedInt128,
    Float,
    Double,
    LongDouble,
    Float16,
    Float32,
    Float64,
    /// `_Float128` and `__float128`
    Float128,
    Float32x,
    Float64x,
    /// `__float80`
    Float80,
}

impl BasicType {
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Void => "void",
            Self::Bool => "_Bool",
            Self::Char => "char",
            Self::SignedChar => "signed char",
            Self::UnsignedChar => "unsigned char",
            Self::Short => "short",
            Self::UnsignedShort => "unsigned short",
            Self::Int => "int",
            Self::UnsignedInt => "unsigned int",
            Self::Long => "long",
            Self::UnsignedLong => "unsigned long",
            Self::LongLong => "long long",
            Self::UnsignedLongLong => "unsigned long long",
            Self::Int128 => "__int128",
            Self::UnsignedInt128 => "unsigned __int128",
            Self::Float => "float",
            Self::Double => "double",
            Self::LongDouble => "long double",
            Self::Float16 => "_Float16",
            Self::Float32 => "_Float32",
            Self::Float64 => "_Float64",
            Self::Float128 => "_Float128",
            Self::Float32x => "_Float32x",
            Self::Float64x => "_Float64x",
            Self::Float80 => "__float80",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Qualifiers(u8);

impl Qualifiers {
    pub const NONE: Self = Self(0);
    pub const CONST: Self = Self(1);
    pub const VOLATILE: Self = Self(2);
    pub const RESTRICT: Self = Self(4);
    pub const ATOMIC: Self = Self(8);
    pub const DATA: Self = Self(16);
    pub const OUT: Self = Self(32);

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn bits(self) -> u8 {
        self.0
    }
}

impl BitOr for Qualifiers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Qualifiers {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// A `struct` or `union` specifier. It has a tag, members or both.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub is_union: bool,
    pub tag: Option<Name>,
    /// `None` when there are no braces.
    pub members: Option<List<Member>>,
    /// Those after the keyword, and GNU ones just after the closing brace.
    pub attributes: List<Attribute>,
    /// The greatest alignment of a member, in bytes, that `#pragma pack` allows at the closing brace.
    pub pack: Option<u8>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Member {
    /// `fields` is empty for an anonymous struct or union.
    Fields {
        specifiers: SpecifiersId,
        fields: List<Field>,
        span: Span,
    },
    StaticAssert(StaticAssertId),
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Only that of a bit-field may lack a name. Its attributes include those after the width.
    pub declarator: Declarator,
    pub width: Option<ExprId>,
}

/// An `enum` specifier. It has a tag, enumerators or both.
#[derive(Clone, Copy, Debug)]
pub struct Enum {
    pub tag: Option<Name>,
    /// The fixed type of `enum e : T`.
    pub underlying: Option<TypeNameId>,
    /// `None` when there are no braces.
    pub enumerators: Option<List<Enumerator>>,
    /// Those after the keyword, and GNU ones just after the closing brace.
    pub attributes: List<Attribute>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Enumerator {
    pub name: Name,
    pub attributes: List<Attribute>,
    pub value: Option<ExprId>,
}
