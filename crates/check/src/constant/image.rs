//! Writes constants into the bytes of an object, and reads them back.

use std::ops::Range;

use cbcc_source::Span;
use cbcc_types::{BitField, Integer, Type, Types};

use super::Value;
use super::scalar::Scalar;
use crate::checker::Checker;
use crate::typed::{Definition, Image, Part, PartKind, Relocation};

const ADDRESS_SIZE: u64 = 8;

impl Checker<'_> {
    /// The error is the span of the first value that is not constant.
    pub fn image(&self, size: u64, parts: &[Part]) -> Result<Image, Span> {
        let mut image = Image { size, ..Image::default() };
        for &Part { offset, kind } in parts {
            match kind {
                PartKind::Store { value, field } => {
                    let constant = match self.scalar_constant(value) {
                        Some((_, bits)) => Value::Bits(bits),
                        None => self.evaluate(value, true).ok_or(self.span(value))?,
                    };
                    match (field.and_then(|field| self.types().fields[field].bits), &constant) {
                        (None, _) => image.write(offset, self.types().size(self.ty(value)), &constant),
                        (Some(field), &Value::Bits(bits)) => image.write_bit_field(offset, field, bits),
                        (Some(_), _) => return Err(self.span(value)),
                    }
                }
                PartKind::Text { literal, size } => {
                    image.erase(offset..offset + size);
                    if let Definition::Object { image: text, .. } = &self.program[literal].definition {
                        image.put(offset, text.stored(0..size));
                    }
                }
                PartKind::Zero { size } => image.erase(offset..offset + size),
                PartKind::Repeat { size, count } => image.repeat(offset, size, count),
            }
        }
        Ok(image)
    }
}

fn size_of_relocation(relocation: Relocation) -> u64 {
    if let Relocation::Distance { size, .. } = relocation { size.into() } else { ADDRESS_SIZE }
}

impl Image {
    /// Those of these bytes that are not left as implicit zeros.
    fn stored(&self, range: Range<u64>) -> &[u8] {
        &self.bytes[self.clamped(range)]
    }

    fn clamped(&self, range: Range<u64>) -> Range<usize> {
        let length = self.bytes.len() as u64;
        range.start.min(length) as usize..range.end.min(length) as usize
    }

    fn overlapping(&self, range: Range<u64>) -> impl Iterator<Item = (u64, Relocation)> {
        let near = self.relocations.range(range.start.saturating_sub(ADDRESS_SIZE - 1)..range.end);
        let near = near.map(|(&at, &relocation)| (at, relocation));
        near.filter(move |&(at, relocation)| at + size_of_relocation(relocation) > range.start)
    }

    #[inline]
    fn erase(&mut self, range: Range<u64>) {
        if self.relocations.last_key_value().is_some_and(|(&last, _)| last + ADDRESS_SIZE > range.start) {
            let covered: Vec<u64> = self.overlapping(range.clone()).map(|(at, _)| at).collect();
            for at in covered {
                self.relocations.remove(&at);
            }
        }
        if range.start < self.bytes.len() as u64 {
            let range = self.clamped(range);
            self.bytes[range].fill(0);
        }
    }

    #[inline]
    fn room(&mut self, offset: u64, size: usize) -> &mut [u8] {
        let range = offset as usize..offset as usize + size;
        if self.bytes.len() < range.end {
            self.bytes.resize(range.end, 0);
        }
        &mut self.bytes[range]
    }

    /// Fills bytes that have been erased.
    #[inline]
    fn put(&mut self, offset: u64, bytes: &[u8]) {
        if bytes.iter().any(|&byte| byte != 0) {
            self.room(offset, bytes.len()).copy_from_slice(bytes);
        }
    }

    #[inline]
    pub(super) fn write(&mut self, offset: u64, size: u64, value: &Value) {
        self.erase(offset..offset + size);
        match value {
            Value::Bits(bits) => self.put(offset, &bits.to_le_bytes()[..size as usize]),
            Value::Complex([real, imaginary]) => {
                self.put(offset, &real.to_le_bytes()[..size as usize / 2]);
                self.put(offset + size / 2, &imaginary.to_le_bytes()[..size as usize / 2]);
            }
            Value::Linked(relocation) => _ = self.relocations.insert(offset, *relocation),
            Value::Bytes(image) => {
                self.put(offset, &image.bytes);
                self.relocations.extend(image.relocations.iter().map(|(&at, &relocation)| (offset + at, relocation)));
            }
        }
    }

    fn write_bit_field(&mut self, offset: u64, BitField { shift, width, .. }: BitField, bits: i128) {
        let (shift, width) = (usize::from(shift), usize::from(width));
        let unit = self.room(offset, (shift + width).div_ceil(8));
        for bit in 0..width {
            let (byte, at) = (&mut unit[(shift + bit) / 8], (shift + bit) % 8);
            *byte = (*byte & !(1 << at)) | (((bits >> bit) as u8 & 1) << at);
        }
    }

    fn repeat(&mut self, offset: u64, size: u64, count: u64) {
        let total = size * (count + 1);
        self.erase(offset + size..offset + total);
        if self.stored(offset..offset + size).iter().any(|&byte| byte != 0) {
            let (all, mut done) = (self.room(offset, total as usize), size as usize);
            while done < all.len() {
                let more = done.min(all.len() - done);
                all.copy_within(..more, done);
                done += more;
            }
        }
        let relocations: Vec<(u64, Relocation)> = self.overlapping(offset..offset + size).collect();
        for (at, relocation) in relocations {
            self.relocations.extend((1..=count).map(|index| (at + index * size, relocation)));
        }
    }

    fn bits_at(&self, offset: u64, size: u64) -> i128 {
        let (mut bytes, stored) = ([0; 16], self.stored(offset..offset + size));
        bytes[..stored.len()].copy_from_slice(stored);
        i128::from_le_bytes(bytes)
    }

    /// `None` outside the object, and for a part of an address.
    pub(super) fn read(&self, types: &Types, offset: u64, ty: Type) -> Option<Value> {
        let size = types.size(ty);
        let end = offset.checked_add(size).filter(|&end| end <= self.size)?;
        let inside = |(at, relocation): (u64, Relocation)| {
            (at >= offset && at + size_of_relocation(relocation) <= end).then(|| (at - offset, relocation))
        };
        let relocations = self.overlapping(offset..end).map(inside).collect::<Option<_>>()?;
        let part = types.real_part(ty);
        let Some(scalar) = Scalar::of(types, part) else {
            return Some(Value::Bytes(Box::new(Self { size, bytes: self.stored(offset..end).to_vec(), relocations })));
        };
        let half = |index: u64| scalar.wrap(self.bits_at(offset + index * size / 2, size / 2));
        match (self.overlapping(offset..end).next(), scalar) {
            (None, _) if part == ty => Some(Value::Bits(scalar.wrap(self.bits_at(offset, size)))),
            (None, _) => Some(Value::Complex([half(0), half(1)])),
            (Some((_, relocation)), Scalar::Integer(_)) if part == ty && size_of_relocation(relocation) == size => {
                Some(Value::Linked(relocation))
            }
            _ => None,
        }
    }

    pub(super) fn read_bit_field(&self, offset: u64, field: BitField, integer: Integer) -> Option<i128> {
        let (shift, width) = (u64::from(field.shift), u64::from(field.width));
        let end = offset + (shift + width).div_ceil(8);
        if end > self.size || self.overlapping(offset..end).next().is_some() {
            return None;
        }
        let bit = |index: u64| (self.bits_at(offset + (shift + index) / 8, 1) >> ((shift + index) % 8)) & 1;
        let bits = (0..width).fold(0, |bits, index| bits | (bit(index) << index));
        Some(Integer { bits: field.width, ..integer }.wrap(bits))
    }
}
