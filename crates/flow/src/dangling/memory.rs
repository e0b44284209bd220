//! Which words of a frame hold an address in that frame.
//!
//! Invariant: copies share what they have in common, so a copy is free and a join costs only their differences.

use std::ops::Range;
use std::rc::Rc;

use super::{Paths, Pointer};

/// A binary trie, keyed by the byte at which a word starts.
#[derive(Clone)]
pub struct Memory {
    root: Tree,
    /// A power of two above every key.
    size: u64,
}

type Tree = Option<Rc<Node>>;

enum Node {
    Word(Pointer),
    Halves([Tree; 2]),
}

impl Memory {
    pub fn new(size: u64) -> Self {
        Self { root: None, size: size.next_power_of_two() }
    }

    /// The words that start in `range`, in order.
    pub fn words(&self, range: Range<u64>) -> Vec<(u64, Pointer)> {
        let mut words = Vec::new();
        collect(&self.root, 0..self.size, &range, &mut words);
        words
    }

    pub fn insert(&mut self, at: u64, pointer: Pointer) {
        self.root = replace(&self.root, 0..self.size, &(at..at + 1), &Some(Rc::new(Node::Word(pointer))));
    }

    pub fn remove(&mut self, range: Range<u64>) {
        self.root = replace(&self.root, 0..self.size, &range, &None);
    }

    /// Takes in another path, and says whether that changed anything.
    pub fn join(&mut self, other: &Self, paths: Paths) -> bool {
        let joined = join(&self.root, &other.root, paths);
        !is_same(&std::mem::replace(&mut self.root, joined), &self.root)
    }
}

fn is_same(left: &Tree, right: &Tree) -> bool {
    left.as_ref().map(Rc::as_ptr) == right.as_ref().map(Rc::as_ptr)
}

fn overlap(left: &Range<u64>, right: &Range<u64>) -> bool {
    left.start < right.end && right.start < left.end
}

fn halve(span: Range<u64>) -> [Range<u64>; 2] {
    let middle = span.start.midpoint(span.end);
    [span.start..middle, middle..span.end]
}

fn halves(tree: &Tree) -> [&Tree; 2] {
    if let Some(Node::Halves([low, high])) = tree.as_deref() { [low, high] } else { [&None, &None] }
}

/// Reuses the first of `candidates` that has these halves.
fn assemble(low: Tree, high: Tree, candidates: &[&Tree]) -> Tree {
    let fits = |tree: &&Tree| is_same(halves(tree)[0], &low) && is_same(halves(tree)[1], &high);
    match candidates.iter().copied().find(fits) {
        Some(tree) => tree.clone(),
        None => (low.is_some() || high.is_some()).then(|| Rc::new(Node::Halves([low, high]))),
    }
}

fn collect(tree: &Tree, span: Range<u64>, range: &Range<u64>, words: &mut Vec<(u64, Pointer)>) {
    match tree.as_deref().filter(|_| overlap(&span, range)) {
        None => {}
        Some(Node::Word(pointer)) => words.push((span.start, *pointer)),
        Some(Node::Halves(halves)) => {
            halves.iter().zip(halve(span)).for_each(|(half, span)| collect(half, span, range, words));
        }
    }
}

/// `with` is nothing, or the word for a range of one byte.
fn replace(tree: &Tree, span: Range<u64>, range: &Range<u64>, with: &Tree) -> Tree {
    if !overlap(&span, range) || (tree.is_none() && with.is_none()) {
        return tree.clone();
    }
    if range.start <= span.start && span.end <= range.end {
        return with.clone();
    }
    let ([low, high], [low_span, high_span]) = (halves(tree), halve(span));
    assemble(replace(low, low_span, range, with), replace(high, high_span, range, with), &[tree])
}

fn join(left: &Tree, right: &Tree, paths: Paths) -> Tree {
    match (left.as_deref(), right.as_deref()) {
        (None, _) | (_, None) if paths == Paths::Every => None,
        _ if right.is_none() || is_same(left, right) => left.clone(),
        (None, _) => right.clone(),
        (Some(Node::Word(known)), Some(Node::Word(other))) => {
            let joined = known.join(*other, paths);
            if joined == *known { left.clone() } else { Some(Rc::new(Node::Word(joined))) }
        }
        _ => {
            let [low, high] = [0, 1].map(|side| join(halves(left)[side], halves(right)[side], paths));
            assemble(low, high, &[left, right])
        }
    }
}
