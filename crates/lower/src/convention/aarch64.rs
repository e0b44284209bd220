//! AAPCS64. Named and variadic arguments travel alike.

use cbcc_ir::{self as ir, Parameter, Scalar};
use cbcc_types::abi::aarch64::{LARGEST_IN_REGISTERS, Member, REGISTERS};
use cbcc_types::{Kind, Type};

use super::{Carrier, Taken};
use crate::representation::{Form, float_type, form};
use crate::unit::Unit;

impl Unit<'_> {
    pub(super) fn aarch64_result(&self, ty: Type) -> Option<Carrier> {
        let carrier = self.aarch64_argument(ty, &mut Taken::default(), &mut Vec::new());
        (!matches!(carrier, Carrier::Reference)).then_some(carrier)
    }

    /// An argument that goes on the stack closes its bank of registers, and `parameters` get padding to fill that.
    pub(super) fn aarch64_argument(&self, ty: Type, taken: &mut Taken, parameters: &mut Vec<Parameter>) -> Carrier {
        let (size, is_scalar) = (self.types.size(ty), self.is_aarch64_scalar(ty));
        let mut take = |bank: &mut u32, count: u32, padding: ir::Type| {
            let fits = *bank + count <= REGISTERS;
            if !fits {
                parameters.extend((*bank..REGISTERS).map(|_| Parameter::plain(padding)));
            }
            *bank += count;
            fits
        };
        if let Some((member, count)) = self.types.homogeneous_members(ty) {
            let piece = match (take(&mut taken.floats, count, ir::Type::DOUBLE), member) {
                _ if is_scalar => return Carrier::Itself,
                (true, Member::Float(format)) => float_type(format),
                (true, Member::Vector(size)) => ir::Type::FLOAT.vector(size as u16 / 4),
                // On the stack the members lie side by side, where LLVM would give each eight bytes.
                (false, _) if self.types.is_paired_argument(ty) => ir::Type::of(Scalar::Quad),
                (false, _) => ir::Type::DOUBLE,
            };
            return Carrier::Pieces((0..size).step_by(piece.bytes() as usize).map(|offset| (offset, piece)).collect());
        }
        if size > LARGEST_IN_REGISTERS {
            taken.integers += 1;
            return Carrier::Reference;
        }
        let is_pair = size > 8 && self.types.is_paired_argument(ty);
        if is_pair {
            taken.integers = taken.integers.next_multiple_of(2);
        }
        take(&mut taken.integers, size.div_ceil(8) as u32, ir::Type::I64);
        if is_scalar { Carrier::Itself } else { self.integer_words(ty, is_pair) }
    }

    fn is_aarch64_scalar(&self, ty: Type) -> bool {
        match self.types.kind(ty) {
            Kind::Vector { lanes, .. } => lanes > 1 && matches!(self.types.size(ty), 8 | 16),
            _ => form(self.types, ty) == Form::Scalar,
        }
    }
}
