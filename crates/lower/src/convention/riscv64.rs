//! RISC-V's LP64D and LP64.

use cbcc_ir as ir;
use cbcc_target::FloatPassing;
use cbcc_types::abi::riscv64::{LARGEST_IN_REGISTERS, Leaf, REGISTERS};
use cbcc_types::{Kind, Type};

use super::{Carrier, Taken};
use crate::representation::{Form, float_type, form};
use crate::unit::Unit;

impl Unit<'_> {
    pub(super) fn riscv64_result(&self, ty: Type) -> Option<Carrier> {
        let carrier = self.riscv64_argument(ty, true, &mut Taken::default());
        (!matches!(carrier, Carrier::Reference)).then_some(carrier)
    }

    /// Only named arguments use floating-point registers, and they all come first, so the count need not follow the
    /// gaps that variadic pairs leave.
    pub(super) fn riscv64_argument(&self, ty: Type, is_named: bool, taken: &mut Taken) -> Carrier {
        let is_scalar = form(self.types, ty) == Form::Scalar && !matches!(self.types.kind(ty), Kind::Vector { .. });
        if is_named
            && self.types.target.float_passing == FloatPassing::Registers
            && let Some(leaves) = self.types.float_leaves(ty)
        {
            let floats = leaves.iter().filter(|leaf| leaf.format.is_some()).count() as u32;
            let integers = leaves.len() as u32 - floats;
            if taken.floats + floats <= REGISTERS && integers <= REGISTERS.saturating_sub(taken.integers) {
                *taken = Taken { integers: taken.integers + integers, floats: taken.floats + floats };
                let piece =
                    |leaf: &Leaf| (leaf.offset, leaf.format.map_or(ir::Type::int(8 * leaf.size as u8), float_type));
                return if is_scalar { Carrier::Itself } else { Carrier::Pieces(leaves.iter().map(piece).collect()) };
            }
        }
        let (size, align) = self.extent(ty);
        if size > LARGEST_IN_REGISTERS {
            taken.integers += 1;
            return Carrier::Reference;
        }
        taken.integers += size.div_ceil(8) as u32;
        if is_scalar { Carrier::Itself } else { self.integer_words(ty, align.bytes() > 8) }
    }
}
