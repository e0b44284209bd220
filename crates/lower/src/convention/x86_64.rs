//! The System V convention of x86-64.

use cbcc_ir::{self as ir, Scalar};
use cbcc_types::abi::x86_64::{Class, INTEGER_REGISTERS, Piece, Placement, VECTOR_REGISTERS};
use cbcc_types::{Kind, Type};

use super::{Carrier, Taken};
use crate::representation::{Form, form, stored_type};
use crate::unit::Unit;

/// How many integer and vector registers an argument takes, unless it goes in memory whatever is free.
pub fn registers_needed(pieces: &[Piece]) -> Option<(u32, u32)> {
    let integers = pieces.iter().filter(|piece| piece.class.is_integer()).count() as u32;
    pieces.iter().all(|piece| piece.class != Class::X87).then_some((integers, pieces.len() as u32 - integers))
}

impl Unit<'_> {
    pub(super) fn x86_64_result(&self, ty: Type) -> Option<Carrier> {
        if self.direct(ty, self.widest_vector()).is_some() {
            return Some(Carrier::Itself);
        }
        match self.types.placement(ty, self.widest_vector()) {
            Placement::Registers(pieces) => Some(self.split(&pieces)),
            Placement::Memory => None,
        }
    }

    #[inline]
    pub(super) fn x86_64_argument(&self, ty: Type, is_named: bool, taken: &mut Taken) -> Carrier {
        let widest_vector = if is_named { self.widest_vector() } else { 16 };
        if let Some(stored) = self.direct(ty, widest_vector) {
            match stored {
                ir::Type { scalar: Scalar::X87, .. } => {}
                ir::Type { scalar: Scalar::Int(_) | Scalar::Ptr, lanes: 0 } => taken.integers += 1,
                _ => taken.floats += 1,
            }
            return Carrier::Itself;
        }
        if let Placement::Registers(pieces) = self.types.placement(ty, widest_vector)
            && let Some((integers, vectors)) = registers_needed(&pieces)
            && integers <= INTEGER_REGISTERS.saturating_sub(taken.integers)
            && vectors <= VECTOR_REGISTERS.saturating_sub(taken.floats)
        {
            *taken = Taken { integers: taken.integers + integers, floats: taken.floats + vectors };
            return self.split(&pieces);
        }
        Carrier::Stack
    }

    fn widest_vector(&self) -> u64 {
        match (self.options.has_avx512, self.options.has_avx) {
            (true, _) => 64,
            (_, true) => 32,
            _ => 16,
        }
    }

    /// The type of a scalar that travels as itself.
    #[inline]
    fn direct(&self, ty: Type, widest_vector: u64) -> Option<ir::Type> {
        let stored = (form(self.types, ty) == Form::Scalar).then(|| stored_type(self.types, ty))?;
        let fits = match (self.types.kind(ty), stored.scalar) {
            (Kind::Vector { element, .. }, _) => {
                (16..=widest_vector).contains(&stored.bytes()) && self.types.size(element) <= 8
            }
            (_, scalar) => !matches!(scalar, Scalar::Int(65..)),
        };
        fits.then_some(stored)
    }

    fn split(&self, pieces: &[Piece]) -> Carrier {
        let ty = |piece: &Piece| match (piece.class, piece.size.next_power_of_two()) {
            (Class::Pointer, _) => ir::Type::PTR,
            (Class::Integer, size) => ir::Type::int(8 * size as u8),
            (Class::X87, _) => ir::Type::of(Scalar::X87),
            (_, ..=2) => ir::Type::of(Scalar::Half),
            (_, 4) => ir::Type::FLOAT,
            // The optimiser sees through a pair of floats, but the fast instruction selector gives up on one.
            (Class::Singles, _) if self.options.optimises => ir::Type::FLOAT.vector(2),
            (_, 8) => ir::Type::DOUBLE,
            (_, size) => ir::Type::DOUBLE.vector(size as u16 / 8),
        };
        Carrier::Pieces(pieces.iter().map(|piece| (piece.offset, ty(piece))).collect())
    }
}
