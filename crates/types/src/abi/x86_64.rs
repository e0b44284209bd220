//! Where the System V x86-64 convention puts a value of each type.

use smallvec::{SmallVec, smallvec};

use crate::*;

pub const INTEGER_REGISTERS: u32 = 6;
pub const VECTOR_REGISTERS: u32 = 8;

/// Where a result goes, and an argument while registers last. An argument with an x87 piece goes in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Placement {
    /// An empty record has no pieces.
    Registers(SmallVec<[Piece; 2]>),
    Memory,
}

/// The bytes of a value that share a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub offset: u64,
    /// Without the padding at its end.
    pub size: u64,
    pub class: Class,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Integer,
    /// In an integer register, and exactly one pointer.
    Pointer,
    Vector,
    /// In a vector register, and nothing but `float`s.
    Singles,
    X87,
}

impl Class {
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Integer | Self::Pointer)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Eightbyte {
    Padding,
    Starts(Class),
    VectorUpper,
    X87Upper,
    Memory,
}

impl Eightbyte {
    fn merge(self, other: Self) -> Self {
        use Eightbyte::*;
        match (self, other) {
            _ if self == other => self,
            (Padding, only) | (only, Padding) => only,
            (Memory, _) | (_, Memory) => Memory,
            (Starts(class), _) | (_, Starts(class)) if class.is_integer() => Starts(Class::Integer),
            (Starts(Class::X87) | X87Upper, _) | (_, Starts(Class::X87) | X87Upper) => Memory,
            _ => Starts(Class::Vector),
        }
    }
}

const LARGEST_IN_REGISTERS: u64 = 64;

struct Classifier<'a> {
    types: &'a Types,
    widest_vector: u64,
    /// Each with the number of its bytes up to the last one that is used.
    words: [(Eightbyte, u64); 8],
}

impl Classifier<'_> {
    fn mark(&mut self, offset: u64, size: u64, first: Eightbyte, rest: Eightbyte) {
        let end = (offset + size).min(LARGEST_IN_REGISTERS);
        for index in offset / 8..end.div_ceil(8) {
            let (class, used) = &mut self.words[index as usize];
            *class = class.merge(if index == offset / 8 { first } else { rest });
            *used = (*used).max((end - 8 * index).min(8));
        }
    }

    fn visit(&mut self, ty: Type, offset: u64) {
        use Eightbyte::*;
        let types = self.types;
        let size = types.size(ty);
        let integer = Starts(Class::Integer);
        let (first, rest) = match types.kind(ty) {
            _ if size == 0 => return,
            Kind::Record(id) => {
                for field in types.records[id].fields().map(|field| &types.fields[field]) {
                    match field.bits {
                        None => self.visit(field.ty, offset + field.offset),
                        Some(BitField { width: 0, .. }) => {}
                        Some(BitField { shift, width, .. }) => {
                            let (start, end) =
                                (u64::from(shift) / 8, (u64::from(shift) + u64::from(width)).div_ceil(8));
                            self.mark(offset + field.offset + start, end - start, integer, integer);
                        }
                    }
                }
                return;
            }
            Kind::Array { element, .. } | Kind::Complex(element) => {
                return (0..size).step_by(types.size(element) as usize).for_each(|at| self.visit(element, offset + at));
            }
            _ if !offset.is_multiple_of(types.align(types.bare(ty))) => (Memory, Memory),
            Kind::Pointer(_) | Kind::NullPointer => (Starts(Class::Pointer), Padding),
            Kind::Float(_) => match types.format(ty) {
                Some(Format::X87) => (Starts(Class::X87), X87Upper),
                Some(Format::Single) => (Starts(Class::Singles), Padding),
                _ => (Starts(Class::Vector), VectorUpper),
            },
            Kind::Vector { element, lanes } => match types.format(element) {
                _ if size > self.widest_vector => (Memory, Memory),
                Some(format) if lanes == 1 || format.size() > 8 => (Memory, Memory),
                None if size < 8 => (integer, integer),
                _ => (Starts(Class::Vector), VectorUpper),
            },
            _ => (integer, integer),
        };
        self.mark(offset, size, first, rest);
    }
}

impl Types {
    /// `widest_vector` is the size of a vector register: 16, 32 or 64.
    pub fn placement(&self, ty: Type, widest_vector: u64) -> Placement {
        let size = self.size(ty);
        if matches!(self.kind(ty), Kind::Complex(part) if self.format(part) == Some(Format::X87)) {
            let piece = |offset: u64| Piece { offset, size: 16, class: Class::X87 };
            return Placement::Registers(smallvec![piece(0), piece(16)]);
        }
        if size > widest_vector {
            return Placement::Memory;
        }
        let mut classifier = Classifier { types: self, widest_vector, words: [(Eightbyte::Padding, 0); 8] };
        classifier.visit(ty, 0);
        let mut pieces: SmallVec<[Piece; 2]> = SmallVec::new();
        for (offset, (word, used)) in (0..size).step_by(8).zip(classifier.words) {
            let before = pieces.last_mut().filter(|piece| piece.offset + piece.size == offset);
            match (word, before) {
                (Eightbyte::Padding, _) => {}
                (Eightbyte::Starts(class), _) => pieces.push(Piece { offset, size: used, class }),
                (Eightbyte::X87Upper, Some(piece)) if piece.class == Class::X87 => piece.size += 8,
                (Eightbyte::VectorUpper, Some(piece)) if matches!(piece.class, Class::Vector | Class::Singles) => {
                    (piece.size, piece.class) = (piece.size + 8, Class::Vector);
                }
                (Eightbyte::VectorUpper, _) => pieces.push(Piece { offset, size: used, class: Class::Vector }),
                (Eightbyte::X87Upper | Eightbyte::Memory, _) => return Placement::Memory,
            }
        }
        let is_one_vector = pieces.first().is_some_and(|piece| piece.size == size);
        if size > 16 && !is_one_vector { Placement::Memory } else { Placement::Registers(pieces) }
    }
}

#[cfg(test)]
mod tests {
    use cbcc_source::{Location, Span};

    use super::*;

    fn place(members: &[Type], is_union: bool, is_packed: bool) -> Option<Vec<(u64, Class)>> {
        let mut types = Types::new(&cbcc_target::X86_64_LINUX);
        let ty = types.new_record(None, is_union, Location::NOWHERE);
        let Kind::Record(id) = types.kind(ty) else { unreachable!() };
        let field = |&ty| FieldDeclaration { name: None, ty, width: None, align: None, is_packed, span: Span::NOWHERE };
        types.define_record(id, &members.iter().map(field).collect::<Vec<_>>(), Packing::default());
        let Placement::Registers(pieces) = types.placement(ty, 16) else { return None };
        Some(pieces.iter().map(|piece| (piece.size, piece.class)).collect())
    }

    #[test]
    fn classifies_each_eightbyte_of_a_struct() {
        let of = |members: &[Type]| place(members, false, false);
        assert_eq!(of(&[]), Some(vec![]));
        assert_eq!(of(&[Type::INT, Type::FLOAT, Type::DOUBLE]), Some(vec![(8, Class::Integer), (8, Class::Vector)]));
        assert_eq!(of(&[Type::VOID_POINTER, Type::FLOAT]), Some(vec![(8, Class::Pointer), (4, Class::Singles)]));
        assert_eq!(of(&[Type::FLOAT128]), Some(vec![(16, Class::Vector)]));
        assert_eq!(of(&[Type::LONG_DOUBLE]), Some(vec![(16, Class::X87)]));
        assert_eq!(of(&[Type::LONG; 3]), None);
    }

    #[test]
    fn unaligned_members_and_split_long_doubles_go_in_memory() {
        assert_eq!(place(&[Type::CHAR, Type::INT], false, true), None);
        assert_eq!(place(&[Type::LONG_DOUBLE, Type::INT], true, false), None);
        assert_eq!(
            place(&[Type::FLOAT128, Type::INT], true, false),
            Some(vec![(8, Class::Integer), (8, Class::Vector)])
        );
    }
}
