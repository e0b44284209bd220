//! Gathers what each file shows, and joins the files by their external names.

use cbcc_check::typed::Program;
use cbcc_ir::Module;
use cbcc_source::{Names, Sources};
use rustc_hash::FxHashMap;

use crate::flows::{CallId, Cell, Flows, Shape};
use crate::model::{Goto, Graph, Node, NodeId, NodeKind};
use crate::scan::Scan;

#[derive(Clone, Copy)]
pub struct File<'a> {
    pub program: &'a Program,
    /// Its segments, lowered.
    pub module: &'a Module,
    pub names: &'a Names,
    pub sources: &'a Sources,
}

/// A name, with the number of its file if no other file can see it.
pub(crate) type Name = (Option<usize>, String);

#[derive(Default)]
pub struct Survey {
    pub(crate) nodes: Vec<Node>,
    pub(crate) shapes: Vec<Option<Shape>>,
    /// The segments that the user's own text defines, which are shown even if no goto meets them.
    pub(crate) own_segments: Vec<NodeId>,
    /// Their targets are yet to be found.
    pub(crate) gotos: Vec<(CallId, Goto)>,
    pub(crate) flows: Flows,
    node_ids: FxHashMap<(Name, NodeKind), NodeId>,
    cells: FxHashMap<Name, usize>,
    files: usize,
}

impl Survey {
    pub fn add(&mut self, file: File) {
        self.files += 1;
        Scan::new(self.files, file, self).run();
    }

    pub(crate) fn node(&mut self, name: Name, kind: NodeKind) -> NodeId {
        *self.node_ids.entry((name, kind)).or_insert_with_key(|((_, name), _)| {
            self.nodes.push(Node { name: name.clone(), kind, position: None, ends_chain: false });
            self.shapes.push(None);
            self.nodes.len() - 1
        })
    }

    pub(crate) fn named_cell(&mut self, name: Name) -> Cell {
        let next = self.cells.len();
        Cell::Named(*self.cells.entry(name).or_insert(next))
    }

    pub fn finish(mut self) -> Graph {
        let unknown = self.node((None, "?".to_owned()), NodeKind::Unknown);
        for (id, node) in self.nodes.iter().enumerate() {
            if node.kind == NodeKind::Function && node.position.is_none() {
                self.flows.link(Cell::Code(unknown), Cell::Result(id));
            }
        }
        let mut targets = self.flows.solve(&self.shapes);
        let mut gotos = Vec::new();
        for (call, goto) in self.gotos {
            let to = std::mem::take(&mut targets[call]);
            gotos.push(Goto { to: if to.is_empty() { vec![unknown] } else { to }, ..goto });
        }

        // Headers declare much that takes no part.
        let met = gotos.iter().flat_map(|goto| goto.to.iter().copied().chain([goto.from]));
        let mut shown: Vec<NodeId> = met.chain(self.own_segments).collect();
        shown.sort_unstable();
        shown.dedup();
        let renumber = |id: &mut NodeId| *id = shown.partition_point(|other| other < id);
        gotos.iter_mut().flat_map(|goto| goto.to.iter_mut().chain([&mut goto.from])).for_each(renumber);
        Graph { nodes: shown.iter().map(|&id| self.nodes[id].clone()).collect(), gotos }
    }
}
