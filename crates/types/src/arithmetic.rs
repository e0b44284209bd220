//! Promotions and the usual arithmetic conversions.

use crate::*;

impl Types {
    /// The integer promotions. Other types stay as they are.
    #[inline]
    pub fn promoted(&self, ty: Type) -> Type {
        match self.kind(ty) {
            Kind::Integer(integer) if integer.rank < Rank::Int && integer.rank != Rank::BitInt => Type::INT,
            Kind::Enum(id) => self.enums[id].underlying.map_or(ty, |underlying| self.promoted(underlying)),
            _ => ty,
        }
    }

    /// The type that an argument has where no prototype gives it one.
    pub fn promoted_argument(&self, ty: Type) -> Type {
        if self.bare(ty) == Type::FLOAT { Type::DOUBLE } else { self.promoted(ty) }
    }

    /// The type of each part of a complex number, or else the type itself.
    pub fn real_part(&self, ty: Type) -> Type {
        if let Kind::Complex(part) = self.kind(ty) { part } else { ty }
    }

    /// The common type of two real ones that are already promoted.
    #[inline]
    pub fn common_real(&mut self, left: Type, right: Type) -> Type {
        if self.bare(left) == self.bare(right) {
            return left;
        }
        match (self.kind(left), self.kind(right)) {
            (Kind::Float(a), Kind::Float(b)) if a < b => right,
            (Kind::Float(_), _) => left,
            (Kind::Integer(a), Kind::Integer(b)) => {
                let (high, low, ty) = if (a.bits, a.rank) >= (b.bits, b.rank) { (a, b, left) } else { (b, a, right) };
                if high.is_signed && !low.is_signed && high.bits == low.bits {
                    return self.intern(Kind::Integer(Integer { is_signed: false, ..high }));
                }
                ty
            }
            _ => right,
        }
    }

    /// The first standard integer type of this many bytes.
    pub fn integer_of_size(size: u64, is_signed: bool) -> Option<Type> {
        let (signed, unsigned) = match size {
            1 => (Type::SIGNED_CHAR, Type::UNSIGNED_CHAR),
            2 => (Type::SHORT, Type::UNSIGNED_SHORT),
            4 => (Type::INT, Type::UNSIGNED),
            8 => (Type::LONG, Type::UNSIGNED_LONG),
            16 => (Type::INT128, Type::UNSIGNED_INT128),
            _ => return None,
        };
        Some(if is_signed { signed } else { unsigned })
    }
}
