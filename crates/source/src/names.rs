//! Interns identifiers and the spellings of literals.
//!
//! Invariant: symbols are numbered densely from zero, so a table by name is a plain vector.

use std::borrow::Cow;
use std::hash::Hasher;

use cranelift_entity::{EntityRef, entity_impl};
use hashbrown::HashTable;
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

/// Most names are too short to repay a call of `memcmp`.
#[inline]
fn are_equal(a: &[u8], b: &[u8]) -> bool {
    fn ends<const N: usize>(bytes: &[u8]) -> (Option<&[u8; N]>, Option<&[u8; N]>) {
        (bytes.first_chunk(), bytes.last_chunk())
    }
    match a.len() {
        length if length != b.len() => false,
        length @ 1..=3 => (a[0], a[length / 2], a[length - 1]) == (b[0], b[length / 2], b[length - 1]),
        4..=7 => ends::<4>(a) == ends::<4>(b),
        8..=16 => ends::<8>(a) == ends::<8>(b),
        _ => a == b,
    }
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
        self.find(spelling).unwrap_or_else(|| self.add(spelling))
    }

    pub fn intern_number(&mut self, number: u8) -> Symbol {
        self.intern(number.to_string().as_bytes())
    }

    #[inline(never)]
    fn add(&mut self, spelling: &[u8]) -> Symbol {
        let (symbol, start) = (Symbol::new(self.count()), self.bytes.len() as u32);
        self.bytes.extend_from_slice(spelling);
        let end = self.bytes.len() as u32;
        self.bounds.push(end);
        let rehash = |slot: &Slot| hash(&self.bytes[slot.start as usize..slot.end as usize]);
        self.table.insert_unique(hash(spelling), Slot { symbol, start, end }, rehash);
        symbol
    }

    #[inline]
    pub fn find(&self, spelling: &[u8]) -> Option<Symbol> {
        let matches = |slot: &Slot| are_equal(&self.bytes[slot.start as usize..slot.end as usize], spelling);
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
