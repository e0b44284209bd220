//! Gives a variable in a frame its first value.

use cbcc_check::typed::{Initializer, InitializerId, Part, PartKind};
use cbcc_ir::Operand;
use cbcc_types::{BitField, Format};

use super::place::Place;
use super::{Address, Builder};
use crate::alias::Path;
use crate::representation::{Form, form};

/// From this many constants on, they are copied from a table and not stored one by one.
const FEWEST_IN_TABLE: usize = 12;
/// A table is not worth more bytes than this for each constant.
const MOST_BYTES_PER_CONSTANT: u64 = 32;

impl Builder<'_, '_> {
    pub(super) fn initialize(&mut self, mut place: Place, initializer: InitializerId) {
        place.address.is_volatile |= self.types.innermost(place.ty).is_volatile();
        match &self.program[initializer] {
            _ if !self.is_reachable() => {}
            Initializer::Value(value) => self.evaluate_into(*value, &place),
            Initializer::Parts(parts) => self.initialize_parts(&place, parts),
        }
    }

    fn initialize_parts(&mut self, place: &Place, parts: &[Part]) {
        let size = self.types.size(place.ty);
        let address = self.settled(place.address);
        if let Some(table) = self.table(parts, size) {
            let table = self.unit.constant_data(&table, address.align);
            self.copy(address, Address::new(Operand::Global(table), address.align), size);
            for part in parts {
                if self.constant_part(part).is_none() {
                    self.initialize_part(address, part);
                }
            }
            return;
        }
        let covered = self.covered_prefix(parts).min(size);
        self.zero(address.plus(covered), size - covered);
        // Every byte from here on is still zero.
        let mut untouched = covered;
        for part in parts {
            let is_zero = matches!(part.kind, PartKind::Zero { .. }) || self.constant_part(part) == Some(0);
            if !is_zero || part.offset < untouched {
                self.initialize_part(address, part);
                untouched = untouched.max(part.offset + self.extent(part));
            }
        }
    }

    fn initialize_part(&mut self, object: Address, part: &Part) {
        let address = object.plus(part.offset);
        match part.kind {
            PartKind::Store { value, field } => {
                let bits = self.bit_field(part);
                let member = field.map(|field| self.types.fields[field].ty);
                let ty = member.filter(|_| bits.is_some()).unwrap_or(self.program[value].ty);
                let place = Place { address, ty, path: Path::Untyped, field, bits };
                if bits.is_none() {
                    return self.evaluate_into(value, &place);
                }
                let given = self.value(value);
                let converted = self.convert(given, self.program[value].ty, ty);
                self.write(&place, converted);
            }
            PartKind::Text { literal, size } => {
                let text = self.global_address(literal);
                self.copy(address, text, size);
            }
            PartKind::Zero { size } => self.zero(address, size),
            PartKind::Repeat { size, count } => {
                // Each copy doubles what is filled.
                let mut filled = 1;
                while filled <= count {
                    let more = filled.min(count + 1 - filled);
                    self.copy(address.plus(filled * size), address, more * size);
                    filled += more;
                }
            }
        }
    }

    fn bit_field(&self, part: &Part) -> Option<BitField> {
        let PartKind::Store { field, .. } = part.kind else { return None };
        self.types.fields[field?].bits
    }

    /// The bytes from its offset that a part may write.
    fn extent(&self, part: &Part) -> u64 {
        match part.kind {
            PartKind::Store { value, .. } => {
                self.bit_field(part).map_or(self.types.size(self.program[value].ty), |bits| bits.unit_size.into())
            }
            PartKind::Text { size, .. } | PartKind::Zero { size } => size,
            PartKind::Repeat { size, count } => size * (count + 1),
        }
    }

    /// The bytes of a part that stores a whole scalar constant.
    fn constant_part(&self, part: &Part) -> Option<u128> {
        let PartKind::Store { value, .. } = part.kind else { return None };
        let bits = self.program.constant_bits(value).filter(|_| self.bit_field(part).is_none())?;
        let ty = self.program[value].ty;
        (self.types.size(ty) <= 16).then(|| self.types.integer(ty).map_or(bits, |integer| integer.wrap(bits)) as u128)
    }

    /// How many leading bytes the parts write before anything reads them.
    fn covered_prefix(&self, parts: &[Part]) -> u64 {
        let mut covered = 0;
        for part in parts {
            let needed = match part.kind {
                PartKind::Repeat { size, .. } => part.offset + size,
                PartKind::Store { value, .. } => {
                    let ty = self.program[value].ty;
                    // These leave padding as they find it.
                    let has_padding = self.types.format(self.types.real_part(ty)) == Some(Format::X87)
                        || (form(self.types, ty) == Form::Memory && !self.is_pure(value));
                    if has_padding || self.bit_field(part).is_some() {
                        break;
                    }
                    part.offset
                }
                _ => part.offset,
            };
            if needed > covered {
                break;
            }
            covered = covered.max(part.offset + self.extent(part));
        }
        covered
    }

    /// The object with its constants in place, if there are many and the order of the parts does not matter.
    fn table(&self, parts: &[Part], size: u64) -> Option<Vec<u8>> {
        if parts.len() < FEWEST_IN_TABLE {
            return None;
        }
        let count = parts.iter().filter(|part| self.constant_part(part).is_some_and(|bits| bits != 0)).count();
        let is_apart = |pair: &[Part]| {
            let share_unit = pair.iter().all(|part| self.bit_field(part).is_some()) && pair[0].offset == pair[1].offset;
            share_unit || pair[0].offset + self.extent(&pair[0]) <= pair[1].offset
        };
        if count < FEWEST_IN_TABLE || size > count as u64 * MOST_BYTES_PER_CONSTANT || !parts.windows(2).all(is_apart) {
            return None;
        }
        let mut bytes = vec![0; size as usize];
        for part in parts {
            if let Some(bits) = self.constant_part(part) {
                let (start, length) = (part.offset as usize, self.extent(part) as usize);
                bytes.get_mut(start..start + length)?.copy_from_slice(&bits.to_le_bytes()[..length]);
            }
        }
        Some(bytes)
    }
}
