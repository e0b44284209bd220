//! What each name and tag means where the checker stands.
//!
//! Invariant: the tables hold only the innermost meanings, and the log holds what those hide.

use cbcc_source::{Location, Symbol};
use cbcc_types::Type;
use cranelift_entity::EntityRef;

use crate::typed::{ExprId, GlobalId, LocalId};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Meaning {
    Local {
        local: LocalId,
        is_register: bool,
    },
    Global(GlobalId),
    /// Of a prototype, so it has a type and no storage.
    Parameter(Type),
    Typedef(Type),
    Enumerator(ExprId),
    Tag(Type),
    /// Its use has been reported as an error.
    Undeclared,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Binding {
    pub meaning: Meaning,
    pub location: Location,
    depth: u32,
}

pub(crate) struct Scopes {
    /// Two slots a symbol: its ordinary meaning, then its tag. Each is an index into `bindings`, or zero.
    slots: Vec<u32>,
    bindings: Vec<Option<Binding>>,
    /// A slot, and what it held before an inner scope took it.
    hidden: Vec<(u32, u32)>,
    /// Where each open scope starts in `hidden`.
    starts: Vec<usize>,
}

/// The inner scopes, set aside.
pub(crate) struct Suspended {
    shown: Vec<(u32, u32)>,
    starts: Vec<usize>,
}

fn slot(name: Symbol, is_tag: bool) -> usize {
    2 * name.index() + usize::from(is_tag)
}

impl Scopes {
    pub fn new(symbols: usize) -> Self {
        Self { slots: vec![0; 2 * symbols], bindings: vec![None], hidden: Vec::new(), starts: Vec::new() }
    }

    pub fn is_file_scope(&self) -> bool {
        self.starts.is_empty()
    }

    pub fn open(&mut self) {
        self.starts.push(self.hidden.len());
    }

    pub fn close(&mut self) {
        let start = self.starts.pop().unwrap_or_default();
        for (slot, binding) in self.hidden.drain(start..).rev() {
            self.slots[slot as usize] = binding;
        }
    }

    /// Returns to file scope until [`Self::resume`].
    pub fn suspend(&mut self) -> Suspended {
        let unhide = |(slot, outer): (u32, u32)| (slot, std::mem::replace(&mut self.slots[slot as usize], outer));
        Suspended { shown: self.hidden.drain(..).rev().map(unhide).collect(), starts: std::mem::take(&mut self.starts) }
    }

    pub fn resume(&mut self, suspended: Suspended) {
        self.starts = suspended.starts;
        for (slot, inner) in suspended.shown.into_iter().rev() {
            self.hidden.push((slot, std::mem::replace(&mut self.slots[slot as usize], inner)));
        }
    }

    pub fn declare(&mut self, name: Symbol, meaning: Meaning, location: Location) {
        let slot = slot(name, matches!(meaning, Meaning::Tag(_)));
        if slot >= self.slots.len() {
            self.slots.resize(slot + 2, 0);
        }
        let outer = std::mem::replace(&mut self.slots[slot], self.bindings.len() as u32);
        self.bindings.push(Some(Binding { meaning, location, depth: self.starts.len() as u32 }));
        if !self.is_file_scope() {
            self.hidden.push((slot as u32, outer));
        }
    }

    #[inline]
    fn binding(&self, slot: usize) -> Option<Binding> {
        self.bindings[*self.slots.get(slot)? as usize]
    }

    #[inline]
    pub fn find(&self, name: Symbol) -> Option<Binding> {
        self.binding(slot(name, false))
    }

    pub fn find_tag(&self, name: Symbol) -> Option<Binding> {
        self.binding(slot(name, true))
    }

    pub fn is_innermost(&self, binding: &Binding) -> bool {
        binding.depth as usize == self.starts.len()
    }

    /// What the innermost scope itself declares `name` to be.
    pub fn find_here(&self, name: Symbol) -> Option<Binding> {
        self.find(name).filter(|binding| self.is_innermost(binding) && !matches!(binding.meaning, Meaning::Undeclared))
    }

    /// Every ordinary name that has a meaning.
    pub fn visible(&self) -> impl Iterator<Item = Symbol> {
        let is_declared =
            |&name: &Symbol| self.find(name).is_some_and(|found| !matches!(found.meaning, Meaning::Undeclared));
        (0..self.slots.len() / 2).map(Symbol::new).filter(is_declared)
    }
}
