//! Splits a module into parts that are optimised side by side.
//!
//! Invariant: the parts depend only on the module, so the output is the same whatever the number of threads.

mod assembly;
mod cluster;
mod graph;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use cbcc_ir::{GlobalId, Module, Part};
use cranelift_entity::{EntitySet, SecondaryMap};

use graph::{Graph, Placement};

/// The least weight, in instructions, that repays a part's fixed costs. When optimising, those include the
/// inlining that is lost and the callees that are optimised twice.
const LEAST_OPTIMISED: usize = 8_000;
const LEAST_UNOPTIMISED: usize = 16_000;
/// There are more than this many parts only if each would be heavier than [`AMPLE`].
const USUAL_PARTS: usize = 8;
const AMPLE: usize = 80_000;
const MOST_PARTS: usize = 64;

/// The parts of `module`, largest first.
pub fn partition(module: &Module, optimises: bool) -> Vec<Part> {
    let total: usize = module.globals.values().map(graph::weight).sum();
    let affordable = total / if optimises { LEAST_OPTIMISED } else { LEAST_UNOPTIMISED };
    // Every part repeats the debug types that it uses.
    let usual = if module.debug.is_some() && !optimises { USUAL_PARTS / 2 } else { USUAL_PARTS };
    let count = affordable.clamp(1, (total / AMPLE).clamp(usual, MOST_PARTS));
    // A power of two shares out evenly among most machines' cores.
    split(module, optimises, 1 << count.ilog2())
}

/// At most `count` parts, however small the module is.
pub fn split(module: &Module, optimises: bool, count: usize) -> Vec<Part> {
    let Some(graph) = (count > 1).then(|| Graph::new(module, optimises)).flatten() else {
        return vec![Part::whole(module)];
    };
    let owners = cluster::assign(&graph, count);
    let mut builder = Builder { graph: &graph, owners, is_shared: EntitySet::new() };
    let mut parts: Vec<_> = (0..count).map(|index| builder.part(index, index + 1 == count)).collect();
    parts.retain(|part| !part.definitions.is_empty());
    if parts.len() < 2 {
        return vec![Part::whole(module)];
    }
    for part in &mut parts {
        let is_shared = |id: &GlobalId| builder.is_shared.contains(*id) || graph.nodes[*id].is_named_by_assembly;
        part.shared =
            part.definitions.iter().copied().filter(|id| module.globals[*id].is_local() && is_shared(id)).collect();
    }
    parts.sort_by_cached_key(|part| Reverse(part.definitions.iter().map(|&id| graph.nodes[id].weight).sum::<usize>()));
    parts[0].has_assembly = true;
    parts
}

struct Builder<'a> {
    graph: &'a Graph,
    owners: SecondaryMap<GlobalId, Option<usize>>,
    /// Named by a part that does not define it.
    is_shared: EntitySet<GlobalId>,
}

impl Builder<'_> {
    /// Follows references from what the part owns, to find what else it needs.
    fn part(&mut self, index: usize, is_last: bool) -> Part {
        let nodes = &self.graph.nodes;
        let is_root = |&id: &GlobalId| match self.owners[id] {
            Some(owner) => owner == index,
            None => is_last && nodes[id].placement == Placement::WithFirstUser,
        };
        let mut pending: Vec<_> = nodes.keys().filter(is_root).collect();
        let (mut part, mut seen) = (Part::default(), EntitySet::new());
        while let Some(id) = pending.pop() {
            if !seen.insert(id) {
                continue;
            }
            let node = &nodes[id];
            match node.placement {
                Placement::Outside => {}
                Placement::WithEachUser => part.definitions.push(id),
                _ if *self.owners[id].get_or_insert(index) == index => part.definitions.push(id),
                _ => {
                    self.is_shared.insert(id);
                    if !node.is_worth_copying {
                        continue;
                    }
                    part.copies.push(id);
                }
            }
            pending.extend(node.references.iter().map(|reference| reference.target));
        }
        part.definitions.sort_unstable();
        part.copies.sort_unstable();
        part
    }
}
