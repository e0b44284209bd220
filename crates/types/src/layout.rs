//! Sizes, alignments and the offsets of members, by the System V rules.

use cbcc_source::{Span, Symbol};
use cranelift_entity::EntityRef;

use crate::*;

#[derive(Clone, Copy, Debug)]
pub struct FieldDeclaration {
    pub name: Option<Symbol>,
    pub ty: Type,
    pub width: Option<u8>,
    /// The least alignment that an attribute or `_Alignas` asks for.
    pub align: Option<u64>,
    pub is_packed: bool,
    pub span: Span,
}

/// What is said about a whole record.
#[derive(Clone, Copy, Debug, Default)]
pub struct Packing {
    pub is_packed: bool,
    pub align: Option<u64>,
    /// The most that a member is aligned to, from `#pragma pack`.
    pub limit: Option<u64>,
}

const LARGEST_ATOMIC: u64 = 16;
const LARGEST_UNIT: u128 = 8;

impl Types {
    /// No object may be larger.
    pub const LARGEST_SIZE: u64 = 1 << 61;

    /// In bytes. It is one for `void` and functions, and zero for what is incomplete or of variable size.
    pub fn size(&self, ty: Type) -> u64 {
        match self.kind(ty) {
            Kind::Error | Kind::Void | Kind::Function(_) => 1,
            Kind::NullPointer | Kind::Pointer(_) => 8,
            Kind::Integer(_) | Kind::Enum(_) => self.integer(ty).map_or(0, Integer::size),
            Kind::Float(_) => self.format(ty).map_or(0, Format::size),
            Kind::Complex(part) => 2 * self.size(part),
            Kind::Array { element, length: Length::Fixed(length) } => self.size(element).saturating_mul(length),
            Kind::Array { .. } => 0,
            Kind::Vector { element, lanes } => self.size(element) * u64::from(lanes),
            Kind::Record(id) => self.records[id].size,
        }
    }

    pub fn align(&self, ty: Type) -> u64 {
        let natural = self.alias(ty).and_then(|alias| alias.align).unwrap_or_else(|| match self.kind(ty) {
            Kind::Complex(inner) | Kind::Array { element: inner, .. } => self.align(inner),
            Kind::Record(id) => self.records[id].align,
            Kind::Integer(Integer { rank: Rank::BitInt, .. }) => self.size(ty).min(self.target.largest_bit_int_align),
            Kind::Vector { .. } => self.size(ty).clamp(1, self.target.largest_vector_align),
            _ => self.size(ty).max(1),
        });
        match ty.is_atomic().then(|| self.size(ty)) {
            Some(size) if size.is_power_of_two() && size <= LARGEST_ATOMIC => natural.max(size),
            _ => natural,
        }
    }

    /// Lays out and completes a record. Gives each member whose name is already taken.
    pub fn define_record(
        &mut self,
        id: RecordId,
        members: &[FieldDeclaration],
        packing: Packing,
    ) -> Vec<(Symbol, Span)> {
        let is_union = self.records[id].is_union;
        let (mut end, mut record_align) = (0u128, packing.align.unwrap_or(1));
        let mut starts = Vec::with_capacity(members.len());
        let first = self.fields.len();
        let mut repeated = Vec::new();
        for member in members {
            let (start, align) = self.place(member, if is_union { 0 } else { end }, packing);
            end = end.max(start + member.width.map_or(8 * u128::from(self.size(member.ty)), u128::from));
            if member.name.is_some() || member.width.is_none() || self.target.padding_aligns_records {
                record_align = record_align.max(align);
            }
            starts.push(start);
            let FieldDeclaration { name, ty, span, .. } = *member;
            let offset = (start / 8) as u64;
            let field =
                self.fields.push(Field { name, ty, record: id, offset, align, bits: None, location: span.start });
            let inner_names = match (name, self.kind(ty)) {
                (None, Kind::Record(inner)) => self.member_names(inner),
                _ => Vec::new(),
            };
            for name in name.into_iter().chain(inner_names) {
                if self.members.insert((id, name), field).is_some() {
                    repeated.push((name, span));
                }
            }
        }
        let size = end.div_ceil(8).next_multiple_of(record_align.into());
        self.assign_units(first, members, &starts, size, is_union);
        let has_const = members.iter().any(|member| {
            let ty = self.innermost(member.ty);
            ty.is_const() || self.record(ty).is_some_and(|record| record.has_const)
        });
        let record = &mut self.records[id];
        (record.size, record.align) = (u64::try_from(size).unwrap_or(u64::MAX), record_align);
        (record.is_complete, record.has_const, record.fields) = (true, has_const, first..first + members.len());
        repeated
    }

    /// The first bit of a member that may start at bit `free`, and the alignment that it gives its record.
    fn place(&self, member: &FieldDeclaration, free: u128, packing: Packing) -> (u128, u64) {
        let is_packed = member.is_packed || packing.is_packed;
        let natural = self.align(member.ty);
        let limited = |align: u64| packing.limit.map_or(align, |limit| align.min(limit));
        let align = limited(if is_packed { 1 } else { natural }.max(member.align.unwrap_or(1)));
        let aligned = |bit: u128, bytes: u64| bit.next_multiple_of(8 * u128::from(bytes));
        match member.width {
            None => (aligned(free, align), align),
            Some(0) => {
                let align = natural.max(member.align.unwrap_or(1));
                (aligned(free, align), if self.target.padding_aligns_records { align } else { 1 })
            }
            Some(width) => {
                let start = member.align.map_or(free, |asked| aligned(free, limited(asked)));
                let straddles =
                    start % (8 * u128::from(natural)) + u128::from(width) > 8 * u128::from(self.size(member.ty));
                let moves = straddles && !is_packed && packing.limit.is_none();
                // Under `#pragma pack` a bit-field aligns its record even if it is packed.
                let align = if packing.limit.is_some() { align.max(limited(natural)) } else { align };
                (if moves { aligned(start, natural) } else { start }, align)
            }
        }
    }

    /// Groups neighbouring bit-fields into units. No unit touches another member, which another thread may own.
    fn assign_units(
        &mut self,
        first: usize,
        members: &[FieldDeclaration],
        starts: &[u128],
        size: u128,
        is_union: bool,
    ) {
        let end_of = |index: usize| (starts[index] + u128::from(members[index].width.unwrap_or(0))).div_ceil(8);
        let mut index = 0;
        while index < members.len() {
            let (opener, start) = (index, starts[index] / 8);
            index += 1;
            let Some(width) = members[opener].width else { continue };
            while !is_union && width > 0 && members.get(index).is_some_and(|next| next.width.is_some_and(|w| w > 0)) {
                if starts[index].is_multiple_of(8) && end_of(index) - start > LARGEST_UNIT {
                    break;
                }
                index += 1;
            }
            let limit = starts.get(index).filter(|_| !is_union).map_or(size, |next| next / 8);
            let used = end_of(index - 1) - start;
            let unit = if start + used.next_power_of_two() <= limit { used.next_power_of_two() } else { used };
            for member in opener..index {
                // A run that never meets a byte boundary is too long for one unit, so each field takes its own bytes.
                let own = starts[member] / 8;
                let (start, unit) = if unit > 2 * LARGEST_UNIT { (own, end_of(member) - own) } else { (start, unit) };
                let field = &mut self.fields[FieldId::new(first + member)];
                let (shift, width) = ((starts[member] - 8 * start) as u8, members[member].width.unwrap_or(0));
                field.offset = start as u64;
                field.bits = Some(BitField { unit_size: unit as u8, shift, width });
            }
        }
    }
}
