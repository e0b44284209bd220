//! Structs, unions and enumerations.

use cbcc_source::{Location, Symbol};
use cranelift_entity::{EntityRef, entity_impl};

use crate::Type;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RecordId(u32);
entity_impl!(RecordId, "record");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldId(u32);
entity_impl!(FieldId, "field");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct EnumId(u32);
entity_impl!(EnumId, "enum");

#[derive(Clone, Debug)]
pub struct Record {
    pub tag: Option<Symbol>,
    pub is_union: bool,
    pub is_complete: bool,
    pub may_alias: bool,
    pub is_transparent_union: bool,
    /// A member is `const`, at some depth.
    pub has_const: bool,
    pub size: u64,
    pub align: u64,
    pub location: Location,
    pub(crate) fields: std::ops::Range<usize>,
}

impl Record {
    pub fn fields(&self) -> impl DoubleEndedIterator<Item = FieldId> + ExactSizeIterator + Clone + use<> {
        self.fields.clone().map(FieldId::new)
    }

    pub fn field(&self, number: usize) -> Option<FieldId> {
        self.fields.clone().nth(number).map(FieldId::new)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// `None` for an anonymous struct or union, and for a bit-field that only pads.
    pub name: Option<Symbol>,
    pub ty: Type,
    pub record: RecordId,
    /// In bytes. For a bit-field, that of its unit.
    pub offset: u64,
    /// What it is aligned to when its record is.
    pub align: u64,
    pub bits: Option<BitField>,
    pub location: Location,
}

/// Bits of a unit, which is read and written as one integer and holds nothing but bit-fields and padding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitField {
    /// In bytes, at most 17.
    pub unit_size: u8,
    pub shift: u8,
    pub width: u8,
}

impl Field {
    pub fn is_padding(&self) -> bool {
        self.name.is_none() && self.bits.is_some()
    }
}

#[derive(Clone, Debug)]
pub struct Enum {
    pub tag: Option<Symbol>,
    /// `None` while it is incomplete.
    pub underlying: Option<Type>,
    pub constants: Vec<(Symbol, i128)>,
    pub location: Location,
}
