//! The graph, which is also the form of its JSON.

use serde::Serialize;

#[derive(Serialize)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub gotos: Vec<Goto>,
}

/// An index into [`Graph::nodes`].
pub type NodeId = usize;

#[derive(Clone, Serialize)]
pub struct Node {
    pub name: String,
    pub kind: NodeKind,
    /// Absent where no file that was read defines it.
    pub position: Option<Position>,
    /// It is a segment that may reach its `}` or a `return`.
    pub ends_chain: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum NodeKind {
    Segment,
    Function,
    /// The `__return` of the function of this name.
    Return,
    /// Whatever the files do not show.
    Unknown,
}

#[derive(Clone, Serialize)]
pub struct Position {
    pub file: String,
    pub line: u32,
}

#[derive(Serialize)]
pub struct Goto {
    pub kind: GotoKind,
    pub from: NodeId,
    /// One, or all that are possible for a goto through a pointer.
    pub to: Vec<NodeId>,
    /// The source text of that pointer.
    pub through: Option<String>,
    pub data: Vec<Data>,
    pub position: Option<Position>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum GotoKind {
    Jump,
    /// A goto in a C function, or a call of a segment.
    Start,
    Parallel,
    /// From a segment to a C function, by a goto or because the function never returns.
    Exit,
}

/// A data segment that a `par goto` passes.
#[derive(Serialize)]
pub struct Data {
    /// The source text of the argument.
    pub name: String,
    pub access: Access,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Access {
    Reads,
    Updates,
    Produces,
}

impl From<cbcc_types::Access> for Access {
    fn from(access: cbcc_types::Access) -> Self {
        match access {
            cbcc_types::Access::Read => Self::Reads,
            cbcc_types::Access::Update => Self::Updates,
            cbcc_types::Access::Produce => Self::Produces,
        }
    }
}
