//! What a type can be.

use cbcc_source::{Location, Symbol};
use cranelift_entity::entity_impl;

use crate::{EnumId, RecordId};

/// An entry of [`crate::Types`] with its qualifiers. Equal values are the same type, but a typedef has an entry
/// of its own, so compare with [`crate::Types::compatible`] or after [`crate::Types::bare`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Qualifiers(u8);

impl Qualifiers {
    pub const NONE: Self = Self(0);
    pub const CONST: Self = Self(1);
    pub const VOLATILE: Self = Self(2);
    pub const RESTRICT: Self = Self(4);
    pub const ATOMIC: Self = Self(8);
    pub const DATA: Self = Self(16);
    pub const OUT: Self = Self(32);
    /// `__data` and `__out`, of which a type has at most one.
    pub const ACCESS: Self = Self(Self::DATA.0 | Self::OUT.0);
    const BITS: u32 = 6;

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl std::ops::BitOr for Qualifiers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

macro_rules! basic_types {
    ($($name:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Basic { $($name),* }

        impl Type {
            $(pub const $name: Self = Self::at(Basic::$name as usize);)*
        }
    };
}

basic_types! {
    ERROR VOID NULL_POINTER BOOL CHAR SIGNED_CHAR UNSIGNED_CHAR SHORT UNSIGNED_SHORT INT UNSIGNED LONG UNSIGNED_LONG
    LONG_LONG UNSIGNED_LONG_LONG INT128 UNSIGNED_INT128 FLOAT16 FLOAT FLOAT32 FLOAT32X DOUBLE FLOAT64 FLOAT64X
    LONG_DOUBLE FLOAT128 VOID_POINTER
}

impl Type {
    pub const SIZE: Self = Self::UNSIGNED_LONG;
    pub const POINTER_DIFFERENCE: Self = Self::LONG;

    pub(crate) const fn at(index: usize) -> Self {
        Self((index as u32) << Qualifiers::BITS)
    }

    /// Numbers unqualified types densely.
    #[inline]
    pub fn index(self) -> usize {
        (self.0 >> Qualifiers::BITS) as usize
    }

    /// An array has none: its elements carry them.
    #[inline]
    pub fn qualifiers(self) -> Qualifiers {
        Qualifiers((self.0 & ((1 << Qualifiers::BITS) - 1)) as u8)
    }

    #[inline]
    pub fn unqualified(self) -> Self {
        Self::at(self.index())
    }

    /// Not for arrays, which need [`crate::Types::qualified`].
    #[inline]
    pub fn with(self, qualifiers: Qualifiers) -> Self {
        Self(self.0 | u32::from(qualifiers.0))
    }

    pub fn is_const(self) -> bool {
        self.qualifiers().contains(Qualifiers::CONST)
    }

    pub fn is_volatile(self) -> bool {
        self.qualifiers().contains(Qualifiers::VOLATILE)
    }

    /// It is the contents of a data segment.
    #[inline]
    pub fn is_data(self) -> bool {
        self.qualifiers().0 & Qualifiers::ACCESS.0 != 0
    }

    pub fn is_atomic(self) -> bool {
        self.qualifiers().contains(Qualifiers::ATOMIC)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Stands where an error has been reported, and suits every use.
    Error,
    Void,
    /// `nullptr_t`.
    NullPointer,
    Integer(Integer),
    Float(Float),
    /// Of a floating or an integer type.
    Complex(Type),
    Pointer(Type),
    Array {
        element: Type,
        length: Length,
    },
    Vector {
        element: Type,
        lanes: u16,
    },
    Function(FunctionId),
    Record(RecordId),
    Enum(EnumId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Integer {
    pub rank: Rank,
    pub is_signed: bool,
    /// The bits that hold its value: one for `bool`.
    pub bits: u8,
}

/// Orders integers of one width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    Bool,
    BitInt,
    PlainChar,
    Char,
    Short,
    Int,
    Long,
    LongLong,
    Int128,
}

impl Integer {
    /// Wraps `value` into this type's range. The largest unsigned values come out negative.
    #[inline]
    pub fn wrap(self, value: i128) -> i128 {
        let spare = 128 - u32::from(self.bits);
        if self.is_signed { (value << spare) >> spare } else { ((value << spare) as u128 >> spare) as i128 }
    }

    pub fn size(self) -> u64 {
        u64::from(self.bits).div_ceil(8).next_power_of_two()
    }
}

/// In the order that the usual arithmetic conversions prefer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Float {
    Float16,
    Float,
    Float32,
    Float32x,
    Double,
    Float64,
    Float64x,
    LongDouble,
    Float128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Half,
    Single,
    Double,
    X87,
    Quad,
}

impl Format {
    pub fn size(self) -> u64 {
        match self {
            Self::Half => 2,
            Self::Single => 4,
            Self::Double => 8,
            Self::X87 | Self::Quad => 16,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Fixed(u64),
    Unknown,
    /// Known when the program runs. The number is the checker's, for the variable that holds it.
    Variable(u32),
    /// Variable, in a prototype, where nothing computes it.
    Unspecified,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FunctionId(u32);
entity_impl!(FunctionId, "function");

/// Through `__rectype`, the parameters of a segment may lead back to its own type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FunctionType {
    /// `void` for a segment.
    pub result: Type,
    /// Adjusted, and with no qualifier but `_Atomic`.
    pub parameters: Vec<Type>,
    pub has_prototype: bool,
    pub is_variadic: bool,
    pub is_segment: bool,
}

/// A typedef, or with no name a type that only attributes set apart.
#[derive(Clone, Copy, Debug)]
pub struct Alias {
    pub name: Option<Symbol>,
    pub ty: Type,
    pub location: Location,
    /// Replaces the alignment of `ty`, even with a smaller one.
    pub align: Option<u64>,
    pub may_alias: bool,
    pub is_transparent_union: bool,
}
