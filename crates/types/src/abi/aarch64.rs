//! What AAPCS64 asks of a type.

use crate::*;

/// Of each kind, integer and floating-point.
pub const REGISTERS: u32 = 8;
/// A larger value that is not homogeneous is passed by reference.
pub const LARGEST_IN_REGISTERS: u64 = 16;
const MOST_MEMBERS: u64 = 4;

/// What one floating-point register holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Member {
    Float(Format),
    /// Of this many bytes. Vectors of one size count as the same.
    Vector(u64),
}

impl Member {
    pub fn size(self) -> u64 {
        match self {
            Self::Float(format) => format.size(),
            Self::Vector(size) => size,
        }
    }
}

impl Types {
    /// The one to four like members of a value that travels in floating-point registers. A `double` has one.
    pub fn homogeneous_members(&self, ty: Type) -> Option<(Member, u32)> {
        let mut member = None;
        if self.size(ty) > 16 * MOST_MEMBERS || !self.is_made_of(ty, &mut member) {
            return None;
        }
        let count = self.size(ty) / member?.size();
        (1..=MOST_MEMBERS).contains(&count).then_some((member?, count as u32))
    }

    /// Whether `ty` has no padding, and no scalar but `member`, which the first scalar sets.
    fn is_made_of(&self, ty: Type, member: &mut Option<Member>) -> bool {
        let own = match self.kind(ty) {
            Kind::Float(_) => self.format(ty).map(Member::Float),
            Kind::Vector { .. } => Some(self.size(ty)).filter(|size| matches!(size, 8 | 16)).map(Member::Vector),
            Kind::Complex(element) | Kind::Array { element, length: Length::Fixed(1..) } => {
                return self.is_made_of(element, member);
            }
            Kind::Record(id) => {
                let (record, mut filled) = (&self.records[id], 0);
                for field in record.fields().map(|field| &self.fields[field]) {
                    match field.bits {
                        Some(BitField { width: 0, .. }) => {}
                        _ if !self.is_made_of(field.ty, member) => return false,
                        _ if record.is_union => filled = self.size(field.ty).max(filled),
                        _ => filled += self.size(field.ty),
                    }
                }
                return filled == record.size;
            }
            _ => None,
        };
        own.is_some_and(|own| *member.get_or_insert(own) == own)
    }

    /// Whether an argument starts at an even register, or at a multiple of 16 on the stack. An attribute counts on a
    /// member, but not on the whole.
    pub fn is_paired_argument(&self, ty: Type) -> bool {
        let align = |field: FieldId| {
            let field = &self.fields[field];
            if field.bits.is_some() { field.align.max(self.align(field.ty)) } else { field.align }
        };
        match self.record(ty) {
            Some(record) => record.fields().any(|field| align(field) >= 16),
            None => self.align(self.bare(ty)) >= 16,
        }
    }
}
