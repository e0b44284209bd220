//! How each C type is held: as a value, in memory, and as the argument of a goto.

use cbcc_ir::{self as ir, Align, Passing, Scalar, Shape, Word};
use cbcc_types::{Format, Kind, Rank, Type, Types};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Void,
    /// One value of the IR, which may be a vector.
    Scalar,
    /// With the type of its parts.
    Complex(Type),
    Memory,
}

#[inline]
pub fn form(types: &Types, ty: Type) -> Form {
    match types.kind(ty) {
        Kind::Void | Kind::Error | Kind::Function(_) => Form::Void,
        Kind::Complex(part) => Form::Complex(part),
        Kind::Array { .. } | Kind::Record(_) => Form::Memory,
        _ => Form::Scalar,
    }
}

/// The type that a scalar is computed in. A `bool` is a byte that holds zero or one.
#[inline]
pub fn value_type(types: &Types, ty: Type) -> ir::Type {
    match types.kind(ty) {
        Kind::Integer(integer) => ir::Type::int(if integer.rank == Rank::Bool { 8 } else { integer.bits }),
        Kind::Enum(id) => types.enums[id].underlying.map_or(ir::Type::I32, |underlying| value_type(types, underlying)),
        Kind::Vector { element, lanes } => stored_type(types, element).vector(lanes),
        Kind::Float(_) => float_type(types.format(ty).unwrap_or(Format::Quad)),
        _ => ir::Type::PTR,
    }
}

pub fn float_type(format: Format) -> ir::Type {
    ir::Type::of(match format {
        Format::Half => Scalar::Half,
        Format::Single => Scalar::Float,
        Format::Double => Scalar::Double,
        Format::X87 => Scalar::X87,
        Format::Quad => Scalar::Quad,
    })
}

/// The type that a scalar is stored and passed as. It is wider than its value's only for a `_BitInt`.
#[inline]
pub fn stored_type(types: &Types, ty: Type) -> ir::Type {
    match value_type(types, ty) {
        ir::Type { scalar: Scalar::Int(bits), lanes: 0 } => ir::Type::int(bits.next_power_of_two().max(8)),
        other => other,
    }
}

/// Of an integer, or of the lanes of a vector.
#[inline]
pub fn is_signed(types: &Types, ty: Type) -> bool {
    match types.kind(ty) {
        Kind::Vector { element, .. } => is_signed(types, element),
        _ => types.integer(ty).is_some_and(|integer| integer.is_signed),
    }
}

pub fn is_bool(types: &Types, ty: Type) -> bool {
    types.integer(ty).is_some_and(|integer| integer.rank == Rank::Bool)
}

pub fn natural_align(types: &Types, ty: Type) -> Align {
    Align::new(types.align(ty).max(1))
}

pub fn object_align(types: &Types, ty: Type, declared: u64) -> Align {
    let least = types.target.array_align;
    let is_large_array = types.is_array(ty) && (types.size(ty) >= least || types.has_variable_size(ty));
    Align::new(declared.max(if is_large_array { least } else { 1 }))
}

/// The type that an argument travels as: a transparent union's is its first member's.
#[inline]
pub fn passed_type(types: &Types, ty: Type) -> Type {
    let first = types.record(ty).filter(|_| types.is_transparent_union(ty)).and_then(|union| union.fields().next());
    first.map_or(ty, |field| types.fields[field].ty)
}

pub fn jump_passing(types: &Types, ty: Type) -> Passing {
    if form(types, ty) == Form::Scalar {
        let stored = stored_type(types, ty);
        if stored.lanes == 0 && stored.bits() <= 64 && stored.scalar != Scalar::Half {
            return Passing::Scalar(stored);
        }
    }
    Passing::Memory(Shape { size: types.size(ty), words: words(types, ty).collect() })
}

/// What each eight bytes of an object hold, up to [`Shape::MOST_WORDS`] of them.
pub fn words(types: &Types, ty: Type) -> impl Iterator<Item = Word> {
    let mut words = vec![None; (types.size(ty).div_ceil(8) as usize).min(Shape::MOST_WORDS)];
    mark_words(types, ty, 0, &mut words);
    words.into_iter().map(|word| word.unwrap_or(Word::Integer))
}

fn mark_words(types: &Types, ty: Type, offset: u64, words: &mut [Option<Word>]) {
    let size = types.size(ty);
    let end = (offset + size).min(8 * words.len() as u64);
    let word = match types.kind(ty) {
        _ if offset >= end => return,
        Kind::Record(id) => {
            for field in types.records[id].fields().map(|field| &types.fields[field]) {
                let start = offset + field.offset;
                match field.bits {
                    None => mark_words(types, field.ty, start, words),
                    Some(_) if field.is_padding() => {}
                    Some(bits) => mark(words, start, start + u64::from(bits.unit_size), Word::Integer),
                }
            }
            return;
        }
        Kind::Array { element, .. } | Kind::Complex(element) => {
            let offsets = (offset..end).step_by(types.size(element) as usize);
            return offsets.for_each(|at| mark_words(types, element, at, words));
        }
        Kind::Pointer(_) | Kind::NullPointer if offset.is_multiple_of(8) => Word::Pointer,
        Kind::Float(_) if types.format(ty) != Some(Format::X87) => Word::Float,
        Kind::Vector { .. } => Word::Float,
        _ => Word::Integer,
    };
    mark(words, offset, end, word);
}

fn mark(words: &mut [Option<Word>], start: u64, end: u64, word: Word) {
    for known in words.iter_mut().take(end.div_ceil(8) as usize).skip(start as usize / 8) {
        *known = Some(if known.is_none_or(|known| known == word) { word } else { Word::Integer });
    }
}
