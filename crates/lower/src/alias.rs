//! What the types of accesses say about aliasing. An access with no tag may alias anything.

use std::hash::Hasher;

use cbcc_ir::{AliasTag, AliasTagId, AliasType, AliasTypeId, Module};
use cbcc_source::Symbol;
use cbcc_types::{Field, FieldId, Kind, Length, Rank, RecordId, Type};
use rustc_hash::{FxHashMap, FxHasher};

use crate::unit::Unit;

/// How a place was reached.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Path {
    /// Through a union or a `may_alias` type, or as raw bytes.
    Untyped,
    /// Nothing is known but its own type.
    Alone,
    Member {
        outermost: RecordId,
        offset: u64,
    },
}

pub struct Aliases {
    types: FxHashMap<AliasType, AliasTypeId>,
    tags: FxHashMap<AliasTag, AliasTagId>,
    records: FxHashMap<RecordId, Option<AliasTypeId>>,
    accesses: FxHashMap<(Path, Type), Option<AliasTagId>>,
}

impl Aliases {
    pub fn new(module: &Module) -> Self {
        Self {
            types: module.alias_types.iter().map(|(id, ty)| (ty.clone(), id)).collect(),
            tags: module.alias_tags.iter().map(|(id, &tag)| (tag, id)).collect(),
            records: FxHashMap::default(),
            accesses: FxHashMap::default(),
        }
    }
}

impl Unit<'_> {
    #[inline]
    fn uses_alias_tags(&self) -> bool {
        self.options.optimises && self.options.strict_aliasing && !self.program.puns_types
    }

    fn may_alias(&self, ty: Type) -> bool {
        self.types.alias(ty).is_some_and(|alias| alias.may_alias)
            || self.types.record(ty).is_some_and(|record| record.may_alias || record.is_union)
    }

    /// The path to a member of a place of type `record`.
    #[inline]
    pub fn member_path(&mut self, path: Path, record: Type, field: &Field) -> Path {
        match path {
            _ if !self.uses_alias_tags() || field.bits.is_some() || self.may_alias(record) => Path::Untyped,
            Path::Untyped => Path::Untyped,
            _ if self.record_node(field.record).is_none() => Path::Alone,
            Path::Alone => Path::Member { outermost: field.record, offset: field.offset },
            Path::Member { outermost, offset } => Path::Member { outermost, offset: offset + field.offset },
        }
    }

    /// The path to the elements of a place of type `array`.
    pub fn element_path(&self, path: Path, array: Type) -> Path {
        if path == Path::Untyped || self.may_alias(array) { Path::Untyped } else { Path::Alone }
    }

    #[inline]
    pub fn alias_tag(&mut self, path: Path, ty: Type) -> Option<AliasTagId> {
        if path == Path::Untyped || !self.uses_alias_tags() {
            return None;
        }
        if let Some(&tag) = self.aliases.accesses.get(&(path, ty)) {
            return tag;
        }
        let tag = self.new_tag(path, ty);
        self.aliases.accesses.insert((path, ty), tag);
        tag
    }

    fn new_tag(&mut self, path: Path, ty: Type) -> Option<AliasTagId> {
        let access = self.alias_node(ty)?;
        let tag = match path {
            Path::Member { outermost, offset } => AliasTag { base: self.record_node(outermost)?, access, offset },
            _ => AliasTag { base: access, access, offset: 0 },
        };
        Some(*self.aliases.tags.entry(tag).or_insert_with(|| self.module.alias_tags.push(tag)))
    }

    fn intern_node(&mut self, node: AliasType) -> AliasTypeId {
        *self.aliases.types.entry(node).or_insert_with_key(|node| self.module.alias_types.push(node.clone()))
    }

    /// `None` for a type that aliases everything.
    fn alias_node(&mut self, ty: Type) -> Option<AliasTypeId> {
        let name = match self.types.kind(ty) {
            _ if self.may_alias(ty) => return None,
            Kind::Record(id) => return self.record_node(id),
            Kind::Pointer(_) | Kind::NullPointer => "pointer".into(),
            Kind::Float(_) => format!("{:?} float", self.types.format(ty)?).to_lowercase(),
            _ => match self.types.integer(ty)? {
                integer if matches!(integer.rank, Rank::Char | Rank::PlainChar) => return None,
                integer if integer.rank == Rank::BitInt => format!("_BitInt({})", integer.bits),
                integer => format!("{:?}", integer.rank).to_lowercase(),
            },
        };
        let parent = self.intern_node(AliasType::Character);
        Some(self.intern_node(AliasType::Scalar { name, parent }))
    }

    fn record_node(&mut self, id: RecordId) -> Option<AliasTypeId> {
        if let Some(&node) = self.aliases.records.get(&id) {
            return node;
        }
        let types = self.types;
        let record = &types.records[id];
        let members = record.fields().map(|field| &types.fields[field]);
        let is_flexible = |field: &Field| matches!(types.kind(field.ty), Kind::Array { length: Length::Unknown, .. });
        let mut fields = Vec::new();
        if !record.fields().next_back().is_some_and(|last| is_flexible(&types.fields[last])) {
            for field in members.filter(|field| field.bits.is_none() && types.size(field.ty) > 0) {
                let node = self.alias_node(field.ty).unwrap_or_else(|| self.intern_node(AliasType::Character));
                fields.push((field.offset, node));
            }
        }
        let name = format!("struct {}", self.names.text(record.tag.unwrap_or(Symbol::EMPTY)));
        let node = (!fields.is_empty()).then(|| self.intern_node(AliasType::Record { name, fields }));
        self.aliases.records.insert(id, node);
        node
    }

    /// The value of [`cbcc_ir::Access::field`], which is the same in every file.
    pub fn field_hash(&self, field: FieldId) -> u32 {
        let field = &self.types.fields[field];
        let names = [self.types.records[field.record].tag, field.name];
        let [tag, member] = names.map(|name| self.names.bytes(name.unwrap_or(Symbol::EMPTY)));
        member_hash(tag, member)
    }
}

pub fn member_hash(tag: &[u8], member: &[u8]) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(tag);
    hasher.write(member);
    (hasher.finish() as u32).max(1)
}
