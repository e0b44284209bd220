//! Which code may reach each call through a pointer, in the whole program and in any order of statements.
//!
//! A member is one place for all structs of its type, and an array is one place. Fusion's guesses differ: they are
//! bounded, and see one module.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::NodeId;

/// An index into [`Flows::calls`].
pub type CallId = usize;

/// Somewhere that the address of code may be.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cell {
    /// The address itself.
    Code(NodeId),
    /// A static variable or a member, by the survey's number for its name.
    Named(usize),
    Local {
        file: usize,
        local: u32,
    },
    Parameter(NodeId, usize),
    Result(NodeId),
    Target(CallId),
    Argument(CallId, usize),
    Outcome(CallId),
    /// Whatever is reached only through a pointer.
    Memory,
}

/// How an argument is passed. A call cannot reach code whose parameters differ in this.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Integer,
    Float,
    Pointer,
    Other,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Shape {
    pub is_segment: bool,
    /// Absent for code that has no prototype or is variadic.
    pub classes: Option<Vec<Class>>,
}

#[derive(Default)]
pub struct Flows {
    edges: FxHashMap<Cell, Vec<Cell>>,
    calls: Vec<Shape>,
}

impl Flows {
    pub fn link(&mut self, from: Cell, to: Cell) {
        self.edges.entry(from).or_default().push(to);
    }

    pub fn add_call(&mut self, shape: Shape) -> CallId {
        self.calls.push(shape);
        self.calls.len() - 1
    }

    /// The possible targets of each call. `shapes` has each node's, or `None` for one that suits any call.
    pub fn solve(mut self, shapes: &[Option<Shape>]) -> Vec<Vec<NodeId>> {
        let mut targets = vec![Vec::new(); self.calls.len()];
        let (mut seen, mut held) = (FxHashSet::default(), FxHashMap::<Cell, Vec<NodeId>>::default());
        let mut pending: Vec<(Cell, NodeId)> = (0..shapes.len()).map(|code| (Cell::Code(code), code)).collect();
        while let Some((cell, code)) = pending.pop() {
            if !seen.insert((cell, code)) {
                continue;
            }
            held.entry(cell).or_default().push(code);
            pending.extend(self.edges.get(&cell).into_iter().flatten().map(|&next| (next, code)));
            let Cell::Target(call) = cell else { continue };
            if shapes[code].as_ref().is_some_and(|shape| !shape.suits(&self.calls[call])) {
                continue;
            }
            targets[call].push(code);
            let count = self.calls[call].classes.as_ref().map_or(0, Vec::len);
            let arguments = (0..count).map(|at| (Cell::Argument(call, at), Cell::Parameter(code, at)));
            for (from, to) in arguments.chain([(Cell::Result(code), Cell::Outcome(call))]) {
                pending.extend(held.get(&from).into_iter().flatten().map(|&passed| (to, passed)));
                self.link(from, to);
            }
        }
        targets.iter_mut().for_each(|all| all.sort_unstable());
        targets
    }
}

impl Shape {
    fn suits(&self, call: &Self) -> bool {
        self.is_segment == call.is_segment && (self.classes.is_none() || self.classes == call.classes)
    }
}
