//! Gives the bytes of an `#embed` to the parts that come next, a whole run at once where those are bytes too.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Span, Symbol};
use cbcc_types::{Kind, Length, Type};

use super::{Level, Levels, MOST_COPIED_PARTS, Walk};
use crate::declaration::Start;
use crate::typed::{Image, PartKind};

/// A run takes a literal, which costs more than a few separate values.
const SHORTEST_RUN: usize = 8;

impl Walk<'_, '_> {
    pub(super) fn embedded(&mut self, levels: &mut Levels, bytes: Symbol, span: Span) -> Option<()> {
        let (mut done, first_part) = (0, self.parts.len());
        while done < self.checker.names.bytes(bytes).len() {
            if (self.parts.len() - first_part) as u64 > MOST_COPIED_PARTS {
                self.checker.report(says::too_many_parts(span, MOST_COPIED_PARTS));
                return None;
            }
            let slot = self.next_slot(levels).filter(|slot| !self.checker.types().is_error(slot.ty))?;
            let rest = &self.checker.names.bytes(bytes)[done..];
            let run = &rest[..rest.len().min(self.room_for_bytes(*levels.last()?))];
            if run.len() >= SHORTEST_RUN {
                let (size, image) = (run.len() as u64, run.to_vec());
                let ty = self.checker.program.types.array(Type::UNSIGNED_CHAR, Length::Fixed(size));
                let literal =
                    self.checker.literal_object(ty, Image { size, bytes: image, ..Image::default() }, true, span);
                self.push(slot.offset, size, PartKind::Text { literal, size });
                levels.last_mut()?.next += size;
                done += size as usize;
            } else {
                let value = self.checker.constant(Type::INT, rest[0].into(), span);
                self.fill(levels, slot, Start::Checked(value), false);
                self.advance(levels.last_mut()?);
                done += 1;
            }
        }
        Some(())
    }

    /// How many elements of `level` are left, if each holds a byte just as it is.
    fn room_for_bytes(&self, level: Level) -> usize {
        let types = self.checker.types();
        let Kind::Array { element, length } = types.kind(level.slot.ty) else { return 0 };
        // In a `constexpr` object, a byte that would turn negative is an error.
        let is_byte = types.integer(element).is_some_and(|it| it.bits == 8 && !(it.is_signed && self.is_constexpr));
        match length {
            _ if !is_byte => 0,
            Length::Fixed(length) => (length - level.next) as usize,
            _ => usize::MAX,
        }
    }
}
