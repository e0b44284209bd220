//! The flow of control in one function, with only what the warnings need to know of each block.

use std::ops::Range;

use cbcc_check::typed::{ExprId, LabelId, LocalId};
use cbcc_diagnostics::Diagnostic;
use cbcc_source::Span;

pub type BlockId = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Declare,
    Read,
    /// Or its address is taken, after which anything may write it.
    Write,
}

pub struct Event {
    pub access: Access,
    /// An index into [`Graph::variables`].
    pub variable: usize,
    pub span: Span,
}

/// Why control takes an edge.
#[derive(Clone, Copy)]
pub enum Cause {
    Condition(ExprId, bool),
    Case(LabelId),
    /// It is the only one, or may never be taken at all.
    Other,
}

#[derive(Clone, Default)]
pub struct Block {
    pub events: Range<usize>,
    pub edges: Range<usize>,
    pub calls_itself: Option<Span>,
    /// It starts a chain that may well leave the function by an environment.
    pub may_leave: bool,
}

/// A case that the code above it runs into.
pub struct Fall {
    pub from: BlockId,
    pub last: Span,
    pub case: Span,
}

/// A statement that comes straight after a goto.
pub struct Sequel {
    pub goto: (BlockId, Span),
    pub statement: (BlockId, Span),
}

#[derive(Default)]
pub struct Graph {
    pub blocks: Vec<Block>,
    /// The blocks in the order of the source. The first is the entry, and the last holds the closing brace.
    pub order: Vec<BlockId>,
    pub events: Vec<Event>,
    pub edges: Vec<(BlockId, Cause)>,
    /// Those that are declared without a value.
    pub variables: Vec<LocalId>,
    pub returns: Vec<(BlockId, Span)>,
    pub gotos: Vec<(BlockId, Span)>,
    pub falls: Vec<Fall>,
    pub sequels: Vec<Sequel>,
    /// What is wrong if its block can run.
    pub faults: Vec<(BlockId, Diagnostic)>,
}

impl Graph {
    pub fn events_of(&self, block: BlockId) -> &[Event] {
        &self.events[self.blocks[block].events.clone()]
    }

    pub fn edges_of(&self, block: BlockId) -> &[(BlockId, Cause)] {
        &self.edges[self.blocks[block].edges.clone()]
    }

    /// For each block, whether control can get there without passing one that `stops` it.
    pub fn reached(&self, stops: impl Fn(&Block) -> bool) -> Vec<bool> {
        let (mut reached, mut pending) = (vec![false; self.blocks.len()], vec![self.order[0]]);
        while let Some(block) = pending.pop() {
            if !stops(&self.blocks[block]) && !std::mem::replace(&mut reached[block], true) {
                pending.extend(self.edges_of(block).iter().map(|&(next, _)| next));
            }
        }
        reached
    }
}
