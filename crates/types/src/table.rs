//! Holds every type of one compilation, and answers simple questions about them.
//!
//! Invariant: an alias's entry repeats the kind of what it names, so [`Types::kind`] never follows a chain.

use cbcc_source::{Location, Symbol};
use cbcc_target::{LongDouble, Target};
use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;

use crate::*;

#[derive(Clone, Copy)]
struct Entry {
    kind: Kind,
    bare: Type,
    /// An index into `aliases`.
    alias: Option<u32>,
    /// The pointer to this type without qualifiers, which is asked for too often to look up.
    pointer: Option<Type>,
    depth: u32,
}

pub struct Types {
    pub target: Target,
    entries: Vec<Entry>,
    interned: FxHashMap<Kind, Type>,
    aliases: Vec<Alias>,
    interned_functions: FxHashMap<FunctionType, Type>,
    pub functions: PrimaryMap<FunctionId, FunctionType>,
    pub records: PrimaryMap<RecordId, Record>,
    pub fields: PrimaryMap<FieldId, Field>,
    pub enums: PrimaryMap<EnumId, Enum>,
    /// The field of each name, or the anonymous one that holds it.
    pub(crate) members: FxHashMap<(RecordId, Symbol), FieldId>,
}

impl Types {
    /// The floating types whose complex arithmetic is in the compiler's library.
    pub const LIBRARY_FLOATS: [Type; 4] = [Type::FLOAT, Type::DOUBLE, Type::LONG_DOUBLE, Type::FLOAT128];

    pub fn new(target: &Target) -> Self {
        let mut types = Self {
            target: target.clone(),
            entries: Vec::new(),
            interned: FxHashMap::default(),
            aliases: Vec::new(),
            interned_functions: FxHashMap::default(),
            functions: PrimaryMap::new(),
            records: PrimaryMap::new(),
            fields: PrimaryMap::new(),
            enums: PrimaryMap::new(),
            members: FxHashMap::default(),
        };
        let integer = |rank: Rank, is_signed: bool, bits: u8| Kind::Integer(Integer { rank, is_signed, bits });
        let ranks = [Rank::Char, Rank::Short, Rank::Int, Rank::Long, Rank::LongLong, Rank::Int128];
        let integers = ranks.into_iter().zip([8, 16, 32, 64, 64, 128]);
        let floats = {
            use crate::Float::*;
            [Float16, Float, Float32, Float32x, Double, Float64, Float64x, LongDouble, Float128]
        };
        // The order is that of the constants on `Type`.
        let kinds = [Kind::Error, Kind::Void, Kind::NullPointer]
            .into_iter()
            .chain([integer(Rank::Bool, false, 1), integer(Rank::PlainChar, target.char_is_signed, 8)])
            .chain(integers.flat_map(|(rank, bits)| [integer(rank, true, bits), integer(rank, false, bits)]))
            .chain(floats.map(Kind::Float))
            .chain([Kind::Pointer(Type::VOID)])
            .chain(Self::LIBRARY_FLOATS.map(Kind::Complex));
        for kind in kinds {
            types.intern(kind);
        }
        types
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    fn push(&mut self, kind: Kind) -> Type {
        let bare = Type::at(self.entries.len());
        let depth = match kind {
            Kind::Pointer(inner) | Kind::Array { element: inner, .. } => 1 + self.depth(inner),
            Kind::Function(function) => {
                let FunctionType { result, parameters, .. } = &self.functions[function];
                1 + parameters.iter().fold(self.depth(*result), |deepest, &ty| deepest.max(self.depth(ty)))
            }
            _ => 0,
        };
        self.entries.push(Entry { kind, bare, alias: None, pointer: None, depth });
        bare
    }

    /// How many pointers, arrays and functions lie inside one another in `ty`, short of any struct.
    #[inline]
    pub fn depth(&self, ty: Type) -> u32 {
        self.entries[ty.index()].depth
    }

    pub fn intern(&mut self, kind: Kind) -> Type {
        if let Some(&ty) = self.interned.get(&kind) {
            return ty;
        }
        let ty = self.push(kind);
        self.interned.insert(kind, ty);
        ty
    }

    /// The type of this kind, if there is one yet. The complex types of [`Self::LIBRARY_FLOATS`] always are.
    pub fn find(&self, kind: Kind) -> Option<Type> {
        self.interned.get(&kind).copied()
    }

    #[inline]
    pub fn pointer(&mut self, to: Type) -> Type {
        if to.qualifiers() != Qualifiers::NONE {
            return self.intern(Kind::Pointer(to));
        }
        self.entries[to.index()].pointer.unwrap_or_else(|| {
            let pointer = self.intern(Kind::Pointer(to));
            self.entries[to.index()].pointer = Some(pointer);
            pointer
        })
    }

    pub fn array(&mut self, element: Type, length: Length) -> Type {
        self.intern(Kind::Array { element, length })
    }

    pub fn intern_function(&mut self, function: FunctionType) -> Type {
        if let Some(&ty) = self.interned_functions.get(&function) {
            return ty;
        }
        let ty = self.unique_function(function.clone());
        self.interned_functions.insert(function, ty);
        ty
    }

    /// A function type that is not interned, so that it may be completed with parameters that refer to it.
    pub fn unique_function(&mut self, function: FunctionType) -> Type {
        let id = self.functions.push(function);
        self.push(Kind::Function(id))
    }

    pub fn new_record(&mut self, tag: Option<Symbol>, is_union: bool, location: Location) -> Type {
        let id = self.records.push(Record {
            tag,
            is_union,
            is_complete: false,
            may_alias: false,
            is_transparent_union: false,
            has_const: false,
            size: 0,
            align: 1,
            location,
            fields: 0..0,
        });
        self.push(Kind::Record(id))
    }

    pub fn new_enum(&mut self, tag: Option<Symbol>, location: Location) -> Type {
        let id = self.enums.push(Enum { tag, underlying: None, constants: Vec::new(), location });
        self.push(Kind::Enum(id))
    }

    pub fn new_alias(&mut self, mut alias: Alias) -> Type {
        if let Some(inner) = self.alias(alias.ty) {
            alias.align = alias.align.or(inner.align);
            alias.may_alias |= inner.may_alias;
            alias.is_transparent_union |= inner.is_transparent_union;
        }
        let entry = Entry { alias: Some(self.aliases.len() as u32), pointer: None, ..self.entries[alias.ty.index()] };
        self.aliases.push(alias);
        self.entries.push(entry);
        Type::at(self.entries.len() - 1).with(alias.ty.qualifiers())
    }

    #[inline]
    pub fn kind(&self, ty: Type) -> Kind {
        self.entries[ty.index()].kind
    }

    /// Without qualifiers, and seen through a typedef at the top.
    #[inline]
    pub fn bare(&self, ty: Type) -> Type {
        self.entries[ty.index()].bare
    }

    #[inline]
    pub fn alias(&self, ty: Type) -> Option<&Alias> {
        self.entries[ty.index()].alias.map(|alias| &self.aliases[alias as usize])
    }

    #[inline]
    pub fn qualified(&mut self, ty: Type, qualifiers: Qualifiers) -> Type {
        match self.kind(ty) {
            _ if qualifiers == Qualifiers::NONE => ty,
            Kind::Array { element, length } => {
                let element = self.qualified(element, qualifiers);
                let array = self.array(element, length);
                match self.alias(ty) {
                    Some(&alias) if alias.align.is_some() => self.new_alias(Alias { name: None, ty: array, ..alias }),
                    _ => array,
                }
            }
            _ => ty.with(qualifiers),
        }
    }

    /// Without qualifiers, on the elements of an array too.
    pub fn unqualified(&mut self, ty: Type) -> Type {
        match self.kind(ty) {
            Kind::Array { element, length } => {
                let element = self.unqualified(element);
                self.array(element, length)
            }
            _ => ty.unqualified(),
        }
    }

    /// The type itself, or what an array is made of at the last depth.
    pub fn innermost(&self, mut ty: Type) -> Type {
        while let Kind::Array { element, .. } = self.kind(ty) {
            ty = element;
        }
        ty
    }

    /// The representation of an integer or a complete enumeration.
    #[inline]
    pub fn integer(&self, ty: Type) -> Option<Integer> {
        match self.kind(ty) {
            Kind::Integer(integer) => Some(integer),
            Kind::Enum(id) => self.integer(self.enums[id].underlying?),
            _ => None,
        }
    }

    /// The representation of a real floating type.
    pub fn format(&self, ty: Type) -> Option<Format> {
        let Kind::Float(float) = self.kind(ty) else { return None };
        Some(match float {
            Float::Float16 => Format::Half,
            Float::Float | Float::Float32 => Format::Single,
            Float::Float32x | Float::Double | Float::Float64 => Format::Double,
            Float::Float64x | Float::LongDouble if self.target.long_double == LongDouble::X87 => Format::X87,
            Float::Float64x | Float::LongDouble | Float::Float128 => Format::Quad,
        })
    }

    #[inline]
    pub fn pointee(&self, ty: Type) -> Option<Type> {
        if let Kind::Pointer(to) = self.kind(ty) { Some(to) } else { None }
    }

    #[inline]
    pub fn function(&self, ty: Type) -> Option<&FunctionType> {
        if let Kind::Function(id) = self.kind(ty) { Some(&self.functions[id]) } else { None }
    }

    pub fn record(&self, ty: Type) -> Option<&Record> {
        if let Kind::Record(id) = self.kind(ty) { Some(&self.records[id]) } else { None }
    }

    pub fn is_segment(&self, ty: Type) -> bool {
        self.function(ty).is_some_and(|function| function.is_segment)
    }

    pub fn is_void(&self, ty: Type) -> bool {
        self.bare(ty) == Type::VOID
    }

    pub fn is_error(&self, ty: Type) -> bool {
        self.bare(ty) == Type::ERROR
    }

    pub fn is_array(&self, ty: Type) -> bool {
        matches!(self.kind(ty), Kind::Array { .. })
    }

    /// An integer or a real floating type.
    #[inline]
    pub fn is_real(&self, ty: Type) -> bool {
        matches!(self.kind(ty), Kind::Float(_)) || self.integer(ty).is_some()
    }

    #[inline]
    pub fn is_arithmetic(&self, ty: Type) -> bool {
        self.is_real(ty) || matches!(self.kind(ty), Kind::Complex(_))
    }

    #[inline]
    pub fn is_scalar(&self, ty: Type) -> bool {
        self.is_arithmetic(ty) || matches!(self.kind(ty), Kind::Pointer(_) | Kind::NullPointer)
    }

    /// An object type whose size is known, if only when the program runs.
    pub fn is_complete(&self, ty: Type) -> bool {
        match self.kind(ty) {
            Kind::Void | Kind::Function(_) | Kind::Array { length: Length::Unknown, .. } => false,
            Kind::Record(id) => self.records[id].is_complete,
            Kind::Enum(id) => self.enums[id].underlying.is_some(),
            _ => true,
        }
    }

    pub fn has_variable_size(&self, ty: Type) -> bool {
        match self.kind(ty) {
            Kind::Array { length: Length::Variable(_) | Length::Unspecified, .. } => true,
            Kind::Array { element, .. } => self.has_variable_size(element),
            _ => false,
        }
    }

    pub fn is_variably_modified(&self, ty: Type) -> bool {
        match self.kind(ty) {
            Kind::Array { length: Length::Variable(_) | Length::Unspecified, .. } => true,
            Kind::Array { element: inner, .. } | Kind::Pointer(inner) => self.is_variably_modified(inner),
            Kind::Function(id) => self.is_variably_modified(self.functions[id].result),
            _ => false,
        }
    }

    /// The field of `record` that has this name, or the anonymous one inside which it is.
    #[inline]
    pub fn member(&self, record: RecordId, name: Symbol) -> Option<FieldId> {
        self.members.get(&(record, name)).copied()
    }

    /// Every name that `.` may follow a value of this record with.
    pub fn member_names(&self, record: RecordId) -> Vec<Symbol> {
        let names = |field: FieldId| match (self.fields[field].name, self.kind(self.fields[field].ty)) {
            (Some(name), _) => vec![name],
            (None, Kind::Record(inner)) => self.member_names(inner),
            (None, _) => Vec::new(),
        };
        self.records[record].fields().flat_map(names).collect()
    }
}
