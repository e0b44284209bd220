//! Describes a type to the running program, as a `struct cbc_type`.

use cbcc_types::{Format, Kind, Length, Rank, RecordId, Type};

use super::constants::{NULL, Word};
use crate::checker::Checker;
use crate::typed::GlobalId;

/// `enum cbc_kind`.
#[derive(Clone, Copy)]
enum Class {
    Signed,
    Unsigned,
    Bool,
    Character,
    Float,
    Complex,
    Pointer,
    String,
    Code,
    Array,
    Struct,
    Union,
}

#[derive(Clone, Copy)]
pub(crate) struct Description {
    pub object: GlobalId,
    /// It has no padding.
    pub is_dense: bool,
}

/// What depends on the kind of type.
struct Details {
    class: Class,
    bits: u32,
    is_dense: bool,
    count: u64,
    element: Word,
    members: Word,
}

impl Checker<'_> {
    pub fn describe_type(&mut self, ty: Type) -> Description {
        if let Some(&known) = self.metas.types.get(&ty) {
            return known;
        }
        let Details { class, bits, is_dense, count, element, members } = self.details(ty);
        let name = self.text_word(self.show(ty).as_bytes());
        let (size, kind) = (Word::Number(self.types().size(ty)), Word::Halves(class as u32, bits));
        let words = [name, size, kind, Word::Number(count), element, members, Word::Number(is_dense.into())];
        let description = Description { object: self.object_of_words(&words), is_dense };
        self.metas.types.insert(ty, description);
        description
    }

    fn details(&mut self, ty: Type) -> Details {
        let types = self.types();
        let size = types.size(ty);
        let scalar = |class: Class, bits: u32| Details {
            class,
            bits,
            is_dense: u64::from(bits) == 8 * size,
            count: 0,
            element: NULL,
            members: NULL,
        };
        let signed = |is_signed: bool| if is_signed { Class::Signed } else { Class::Unsigned };
        match types.kind(ty) {
            Kind::Integer(integer) if integer.rank == Rank::Bool => scalar(Class::Bool, 8),
            Kind::Integer(integer) if integer.rank == Rank::PlainChar => scalar(Class::Character, 8),
            Kind::Integer(integer) => scalar(signed(integer.is_signed), integer.bits.into()),
            Kind::Enum(id) => {
                let class = signed(types.integer(ty).is_some_and(|integer| integer.is_signed));
                let (constants, mut words) = (types.enums[id].constants.clone(), Vec::new());
                for &(name, value) in &constants {
                    words.extend([self.name_word(Some(name)), NULL, NULL, NULL, Word::Number(value as u64)]);
                }
                let members = self.list_word(&words);
                Details { count: constants.len() as u64, members, ..scalar(class, 8 * size as u32) }
            }
            Kind::Float(_) if types.format(ty) == Some(Format::X87) => scalar(Class::Float, 80),
            Kind::Float(_) => scalar(Class::Float, 8 * size as u32),
            Kind::Pointer(to) if types.function(to).is_some() => scalar(Class::Code, 64),
            Kind::Pointer(to) if types.bare(to) == Type::CHAR && !to.is_volatile() => scalar(Class::String, 64),
            Kind::Complex(part) => self.row_details(Class::Complex, part, 2, size),
            Kind::Vector { element, lanes } => self.row_details(Class::Array, element, lanes.into(), size),
            Kind::Array { element, length } => {
                self.row_details(Class::Array, element, if let Length::Fixed(count) = length { count } else { 0 }, size)
            }
            Kind::Record(id) => self.record_details(id, size),
            _ => scalar(Class::Pointer, 8 * size as u32),
        }
    }

    fn row_details(&mut self, class: Class, element: Type, count: u64, size: u64) -> Details {
        let Description { object, is_dense } = self.describe_type(element);
        let is_dense = size == 0 || is_dense && self.types().size(element) * count == size;
        Details { class, bits: 0, is_dense, count, element: Word::Address(object), members: NULL }
    }

    fn record_details(&mut self, id: RecordId, size: u64) -> Details {
        let record = &self.types().records[id];
        let (is_union, fields) = (record.is_union, record.fields());
        let (mut words, mut count, mut used_bits) = (Vec::new(), 0, 0);
        for field in fields {
            let field = self.types().fields[field];
            if field.is_padding() {
                continue;
            }
            let Description { object, is_dense } = self.describe_type(field.ty);
            let (shift, width) = field.bits.map_or((0, 0), |bits| (bits.shift.into(), bits.width.into()));
            let whole = if is_dense { 8 * u128::from(self.types().size(field.ty)) } else { 0 };
            let bits = if width == 0 { whole } else { u128::from(width) };
            used_bits = if is_union { used_bits.max(bits) } else { used_bits + bits };
            let name = self.name_word(field.name);
            words.extend([name, Word::Address(object), Word::Number(field.offset), Word::Halves(shift, width), NULL]);
            count += 1;
        }
        let (class, members) = (if is_union { Class::Union } else { Class::Struct }, self.list_word(&words));
        Details { class, bits: 0, is_dense: used_bits == 8 * u128::from(size), count, element: NULL, members }
    }
}
