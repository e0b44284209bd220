//! Built-in functions on addresses, objects and frames.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_types::{Kind, Qualifiers, Type};

use super::Call;
use crate::checker::{Checker, Context};
use crate::typed::{Builtin, ExprId, ExprKind};

/// Each level costs an instruction.
const MOST_FRAMES: i128 = 0xffff;
const MOST_ALIGNMENT: i128 = 1 << 28;

#[derive(Clone, Copy)]
pub(super) enum MemoryRule {
    ObjectSize {
        is_dynamic: bool,
    },
    AssumeAligned,
    Prefetch,
    AlignedAlloca,
    Frame(Builtin),
    /// Return addresses are not encoded on this target.
    SameAddress,
}

impl MemoryRule {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "object_size" => Self::ObjectSize { is_dynamic: false },
            "dynamic_object_size" => Self::ObjectSize { is_dynamic: true },
            "assume_aligned" => Self::AssumeAligned,
            "prefetch" => Self::Prefetch,
            "alloca_with_align" | "alloca_with_align_and_max" => Self::AlignedAlloca,
            "frame_address" => Self::Frame(Builtin::FrameAddress),
            "return_address" => Self::Frame(Builtin::ReturnAddress),
            "extract_return_addr" | "frob_return_addr" => Self::SameAddress,
            _ => return None,
        })
    }
}

impl Checker<'_> {
    pub(super) fn memory_builtin(&mut self, rule: MemoryRule, call: Call) -> Option<ExprId> {
        let span = call.span;
        match rule {
            MemoryRule::ObjectSize { is_dynamic } => self.object_size(is_dynamic, call),
            MemoryRule::AssumeAligned => {
                let mut values = self.builtin_operands(call, 2, 3)?;
                values[0] = self.any_pointer(values[0]);
                for value in &mut values[1..] {
                    let number = self.convert_implicitly(*value, Type::SIZE);
                    *value = self.simplified(number);
                }
                Some(self.builtin_node(Builtin::AssumeAligned, &values, Type::VOID_POINTER, span))
            }
            MemoryRule::Prefetch => {
                let values = self.builtin_operands(call, 1, 3)?;
                let mut arguments = vec![self.any_pointer(values[0])];
                for (index, default, most) in [(1, 0, 2), (2, 3, 3)] {
                    let number =
                        values.get(index).map_or(Some(default), |&value| self.bounded_operand(value, 0, most))?;
                    arguments.push(self.constant(Type::INT, number, span));
                }
                Some(self.builtin_node(Builtin::Prefetch, &arguments, Type::VOID, span))
            }
            MemoryRule::AlignedAlloca => {
                let values = self.builtin_operands(call, 2, 3)?;
                let bits = self.bounded_operand(values[1], 8, 8 * MOST_ALIGNMENT)?;
                if bits.count_ones() != 1 {
                    return self.reject(says::invalid_alignment(self.span(values[1])));
                }
                let arguments =
                    [self.convert_implicitly(values[0], Type::SIZE), self.constant(Type::SIZE, bits / 8, span)];
                Some(self.builtin_node(Builtin::Alloca, &arguments, Type::VOID_POINTER, span))
            }
            MemoryRule::Frame(builtin) => {
                let [level] = self.exact_operands(call)?;
                let level = self.bounded_operand(level, 0, MOST_FRAMES)?;
                let level = self.constant(Type::INT, level, span);
                Some(self.builtin_node(builtin, &[level], Type::VOID_POINTER, span))
            }
            MemoryRule::SameAddress => {
                let [address] = self.exact_operands(call)?;
                Some(self.convert_implicitly(address, Type::VOID_POINTER))
            }
        }
    }

    fn any_pointer(&mut self, value: ExprId) -> ExprId {
        let ty = self.program.types.pointer(Type::VOID.with(Qualifiers::CONST | Qualifiers::VOLATILE));
        self.convert_implicitly(value, ty)
    }

    fn object_size(&mut self, is_dynamic: bool, call: Call) -> Option<ExprId> {
        let [pointer, kind] = self.exact_operands(call)?;
        let (pointer, kind) = (self.any_pointer(pointer), self.bounded_operand(kind, 0, 3)?);
        let size = match self.named_object_size(pointer, kind & 1 != 0) {
            Some(size) => size.into(),
            None if self.context == Context::Running && !self.has_side_effects(pointer) => {
                let kind = self.constant(Type::INT, kind, call.span);
                return Some(self.builtin_node(
                    Builtin::ObjectSize { is_dynamic },
                    &[pointer, kind],
                    Type::SIZE,
                    call.span,
                ));
            }
            None if kind < 2 => -1,
            None => 0,
        };
        Some(self.constant(Type::SIZE, size, call.span))
    }

    /// The size of the variable, or with `of_member` of the member, whose address this plainly is.
    fn named_object_size(&self, mut pointer: ExprId, of_member: bool) -> Option<u64> {
        let types = self.types();
        while let ExprKind::Convert(inner) = self.program[pointer].kind {
            types.pointee(self.ty(inner))?;
            pointer = inner;
        }
        let ExprKind::Address(place) = self.program[pointer].kind else { return None };
        let is_bounded = match self.program[place].kind {
            ExprKind::Local(_) => true,
            // A static struct may be initialised past its size.
            ExprKind::Global(_) => !matches!(self.kind_of(place), Kind::Record(_) | Kind::Function(_) | Kind::Void),
            // Programs use a last member as if it had no end.
            ExprKind::Member { field, .. } if of_member => {
                let record = &types.records[types.fields[field].record];
                !record.is_union && record.fields().next_back() != Some(field)
            }
            _ => false,
        };
        Some(types.size(self.ty(place))).filter(|&size| is_bounded && size != 0 && !self.has_side_effects(pointer))
    }
}
