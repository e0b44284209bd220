//! What RISC-V's calling convention asks of a type.

use smallvec::SmallVec;

use crate::*;

/// Of each kind, integer and floating-point.
pub const REGISTERS: u32 = 8;
/// A larger value that gets no floating-point register is passed by reference.
pub const LARGEST_IN_REGISTERS: u64 = 16;

/// A scalar that takes a register of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaf {
    pub offset: u64,
    pub size: u64,
    /// `None` for an integer.
    pub format: Option<Format>,
}

pub type Leaves = SmallVec<[Leaf; 2]>;

impl Types {
    /// The scalars of a value that may use floating-point registers: one or two floats, or a float and an integer.
    pub fn float_leaves(&self, ty: Type) -> Option<Leaves> {
        let mut leaves = Leaves::new();
        if self.flatten(ty, 0, &mut leaves).is_none() {
            leaves.clear();
            self.flatten(self.sole_scalar(ty)?, 0, &mut leaves)?;
        }
        leaves.iter().any(|leaf| leaf.format.is_some()).then_some(leaves)
    }

    fn flatten(&self, ty: Type, offset: u64, leaves: &mut Leaves) -> Option<()> {
        let size = self.size(ty);
        match self.kind(ty) {
            Kind::Record(id) if !self.records[id].is_union => {
                for field in self.records[id].fields().map(|field| &self.fields[field]) {
                    match field.bits {
                        None => self.flatten(field.ty, offset + field.offset, leaves)?,
                        Some(BitField { width: 0, .. }) => {}
                        Some(BitField { shift, width, .. }) => {
                            let offset = offset + field.offset + u64::from(shift / 8);
                            let size = u64::from(width).div_ceil(8).next_power_of_two();
                            add(leaves, Leaf { offset, size, format: None })?;
                        }
                    }
                }
                Some(())
            }
            Kind::Complex(part) if self.format(part).is_none() => None,
            Kind::Array { element, .. } | Kind::Complex(element) if size > 0 => {
                let mut offsets = (offset..offset + size).step_by(self.size(element) as usize);
                let before = leaves.len();
                offsets.try_for_each(|at| self.flatten(element, at, leaves).filter(|()| leaves.len() > before))
            }
            Kind::Float(_) | Kind::Integer(_) | Kind::Enum(_) => {
                add(leaves, Leaf { offset, size, format: self.format(ty) })
            }
            _ => None,
        }
    }

    /// The scalar that fills a struct. gcc passes the struct as that, whatever empty members it has besides.
    fn sole_scalar(&self, ty: Type) -> Option<Type> {
        let size = self.size(ty);
        let inner = match self.kind(ty) {
            Kind::Record(id) if !self.records[id].is_union && size > 0 => {
                let mut fields = self.records[id].fields().map(|field| &self.fields[field]);
                if fields.clone().any(|field| !self.is_complete(field.ty)) {
                    return None;
                }
                fields.find(|field| field.bits.is_none() && self.size(field.ty) == size)?.ty
            }
            Kind::Array { element, length: Length::Fixed(1) } => element,
            Kind::Float(_) | Kind::Complex(_) => return Some(ty),
            _ => return None,
        };
        self.sole_scalar(inner).filter(|&scalar| self.align(ty) >= self.align(self.bare(scalar)))
    }
}

fn add(leaves: &mut Leaves, leaf: Leaf) -> Option<()> {
    (leaves.len() < 2 && leaf.size <= 8).then(|| leaves.push(leaf))
}
