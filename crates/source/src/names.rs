//! Interns identifiers and the spellings of literals.
//!
//! Invariant: symbols are numbered densely from zero, so a table by name is a plain vector.

use std::borrow::Cow;
use std::hash::Hasher;

use cranelift_entity::{EntityRef, entity_impl};
use hashbrown::hash_table::{Entry, HashTable};
use rustc_hash::FxHasher;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(u32);
entity_impl!(Symbol, "symbol");

impl Symbol {
    /// The empty spelling.
    pub const EMPTY: Self = Self(0);
}

#[derive(Clone, Copy)]
struct Slot {
    symbol: Symbol,
    start: u32,
    end: u32,
}

pub struct Names {
    bytes: Vec<u8>,
    /// Symbol `n` is spelled `bytes[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<u32>,
    table: HashTable<Slot>,
}

#[inline]
fn hash(spelling: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(spelling);
    hasher.finish()
}

impl Default for Names {
    fn default() -> Self {
        let mut names = Self { bytes: Vec::new(), bounds: vec![0], table: HashTable::with_capacity(4096) };
        names.intern(b"");
        names
    }
}

impl Names {
    #[inline]
    pub fn intern(&mut self, spelling: &[u8]) -> Symbol {
        let stored = |slot: &Slot| &self.bytes[slot.start as usize..slot.end as usize];
        match self.table.entry(hash(spelling), |slot| stored(slot) == spelling, |slot| hash(stored(slot))) {
            Entry::Occupied(entry) => entry.get().symbol,
            Entry::Vacant(entry) => {
                let symbol = Symbol::new(self.bounds.len() - 1);
                let start = self.bytes.len() as u32;
                self.bytes.extend_from_slice(spelling);
                let end = self.bytes.len() as u32;
                self.bounds.push(end);
                entry.insert(Slot { symbol, start, end });
                symbol
            }
        }
    }

    pub fn find(&self, spelling: &[u8]) -> Option<Symbol> {
        let matches = |slot: &Slot| &self.bytes[slot.start as usize..slot.end as usize] == spelling;
        self.table.find(hash(spelling), matches).map(|slot| slot.symbol)
    }

    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        &self.bytes[self.bounds[symbol.index()] as usize..self.bounds[symbol.index() + 1] as usize]
    }

    /// The spelling as text. Identifiers are always UTF-8; a literal may not be.
    pub fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(symbol))
    }

    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }
}
