//! Gathers globals that gain from being together, and shares the clusters out evenly.

use std::cmp::Reverse;

use cbcc_ir::GlobalId;
use cranelift_entity::{EntityRef, SecondaryMap};

use super::graph::{Graph, Placement};

/// A union-find forest whose roots hold their clusters' weights.
struct Clusters {
    parents: Vec<usize>,
    weights: Vec<usize>,
}

impl Clusters {
    fn root(&mut self, id: GlobalId) -> usize {
        let mut at = id.index();
        while self.parents[at] != at {
            self.parents[at] = self.parents[self.parents[at]];
            at = self.parents[at];
        }
        at
    }

    fn join(&mut self, left: GlobalId, right: GlobalId, most_weight: usize) {
        let (left, right) = (self.root(left), self.root(right));
        let weight = self.weights[left] + self.weights[right];
        if left != right && weight <= most_weight {
            let root = left.min(right);
            self.parents[left.max(right)] = root;
            self.weights[root] = weight;
        }
    }
}

/// What keeping a reference inside one part gains, from most to least.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Gain {
    /// A local function that is called once is inlined, whatever its size.
    Inlining,
    /// The caller learns what the callee does, and a local callee what it is given.
    Knowledge,
    /// The callee would otherwise be copied.
    Time,
}

/// The part, below `count`, of each global that is placed by its cluster.
pub fn assign(graph: &Graph, count: usize) -> SecondaryMap<GlobalId, Option<usize>> {
    let nodes = &graph.nodes;
    let is_clustered = |id: GlobalId| nodes[id].placement == Placement::Clustered;
    let weights: Vec<_> = nodes.iter().map(|(id, node)| if is_clustered(id) { node.weight } else { 0 }).collect();
    let share = weights.iter().sum::<usize>() / count;
    let mut clusters = Clusters { parents: (0..nodes.len()).collect(), weights };
    for &(left, right) in graph.ties.iter().filter(|&&(left, right)| is_clustered(left) && is_clustered(right)) {
        clusters.join(left, right, usize::MAX);
    }

    let mut edges = Vec::new();
    for (from, node) in nodes.iter().filter(|&(id, _)| is_clustered(id)) {
        for reference in node.references.iter().filter(|reference| is_clustered(reference.target)) {
            let target = &nodes[reference.target];
            let gain = match (target.is_local && target.mentions == 1, target.is_worth_copying) {
                (true, _) => Gain::Inlining,
                (false, false) => Gain::Knowledge,
                (false, true) => Gain::Time,
            };
            // A callee belongs first with the caller that has most of its calls. Small callees gain the most.
            let others = u64::from(target.mentions) * 16 / u64::from(reference.count);
            edges.push((gain, others, target.weight, from, reference.target));
        }
    }
    edges.sort_unstable();
    for (.., from, to) in edges {
        clusters.join(from, to, share);
    }

    let members: Vec<_> = nodes.keys().filter(|&id| is_clustered(id)).map(|id| (id, clusters.root(id))).collect();
    let mut roots: Vec<_> = members.iter().filter(|(id, root)| id.index() == *root).map(|&(_, root)| root).collect();
    roots.sort_by_key(|&root| Reverse(clusters.weights[root]));
    let (mut loads, mut parts) = (vec![0; count], vec![0; nodes.len()]);
    for root in roots {
        parts[root] = (0..count).min_by_key(|&part| loads[part]).unwrap_or_default();
        loads[parts[root]] += clusters.weights[root];
    }
    let mut owners = SecondaryMap::new();
    members.into_iter().for_each(|(id, root)| owners[id] = Some(parts[root]));
    owners
}
