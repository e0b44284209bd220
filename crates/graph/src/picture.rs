//! What every drawing of a graph shows: its shapes, arrows and colours.
//!
//! Gotos that look the same are one arrow. Those through pointers with the same many targets meet at a junction, so
//! an interpreter of n instructions has about n arrows rather than n². In a crowd, a goto to a popular target, such as
//! a handler of errors, is a line of text in its segment.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::model::{Access, Goto, GotoKind, Graph, Node, NodeId, NodeKind};

/// The characters of source text that a label may have.
const LONGEST_LABEL: usize = 28;
/// Among this many shapes, one with this many arrows to it would draw lines across the whole picture.
const CROWD: usize = 20;
const POPULAR: usize = 5;

pub struct Picture {
    /// The graph's nodes, then the junctions.
    pub shapes: Vec<Shape>,
    pub arrows: Vec<Arrow>,
}

pub struct Shape {
    pub label: String,
    /// Where it goes besides where its arrows show.
    pub footer: Option<String>,
    pub look: Look,
    /// Where it is defined.
    pub note: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Segment,
    LastSegment,
    Function,
    Exit,
    Elsewhere,
    Junction,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub line: Line,
    pub label: Vec<String>,
    /// A like arrow goes the other way.
    pub is_mutual: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Line {
    Direct,
    Indirect,
    Parallel,
}

pub struct Colours {
    pub fill: &'static str,
    pub stroke: &'static str,
}

impl Shape {
    pub fn lines(&self) -> impl Iterator<Item = &String> {
        [&self.label].into_iter().chain(&self.footer)
    }
}

impl Look {
    pub const ALL: [Self; 6] =
        [Self::Function, Self::Segment, Self::LastSegment, Self::Exit, Self::Elsewhere, Self::Junction];

    pub fn colours(self) -> Colours {
        let (fill, stroke) = match self {
            Self::Segment | Self::LastSegment => ("#e3edfa", "#35618f"),
            Self::Function => ("#e2f3df", "#3d7a35"),
            Self::Exit => ("#fbe5e1", "#a8402f"),
            Self::Elsewhere => ("#f1f1f1", "#858585"),
            Self::Junction => ("#fff6dc", "#a07a14"),
        };
        Colours { fill, stroke }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Segment => "segment",
            Self::LastSegment => "may end the chain",
            Self::Function => "C function",
            Self::Exit => "way out",
            Self::Elsewhere => "not in these files",
            Self::Junction => "pointer",
        }
    }
}

impl Line {
    pub const ALL: [Self; 3] = [Self::Direct, Self::Indirect, Self::Parallel];

    pub fn colour(self) -> &'static str {
        match self {
            Self::Direct => "#3c4650",
            Self::Indirect => "#a07a14",
            Self::Parallel => "#7a3fb0",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Direct => "goto",
            Self::Indirect => "through a pointer",
            Self::Parallel => "par goto",
        }
    }
}

impl Picture {
    pub fn new(graph: &Graph) -> Self {
        let mut is_source = vec![false; graph.nodes.len()];
        graph.gotos.iter().for_each(|goto| is_source[goto.from] = true);
        let mut shapes: Vec<Shape> = graph.nodes.iter().zip(is_source).map(|(node, it)| shape(node, it)).collect();
        let mut junctions: FxHashMap<&[NodeId], usize> = FxHashMap::default();
        let mut arrows = Arrows::default();
        for goto in &graph.gotos {
            let line = match goto.kind {
                GotoKind::Parallel => Line::Parallel,
                _ if goto.through.is_some() => Line::Indirect,
                _ => Line::Direct,
            };
            let to = match goto.to[..] {
                [only] => only,
                _ => *junctions.entry(&goto.to).or_insert_with(|| {
                    let label = shortened(goto.through.as_deref().unwrap_or_default());
                    goto.to.iter().for_each(|&to| arrows.add(shapes.len(), to, Line::Indirect, Vec::new()));
                    shapes.push(Shape { label, footer: None, look: Look::Junction, note: None });
                    shapes.len() - 1
                }),
            };
            arrows.add(goto.from, to, line, data_lines(goto));
        }
        let mut picture = Self { shapes, arrows: arrows.all };
        if picture.shapes.len() >= CROWD {
            picture.name_popular_targets();
        }
        picture
    }

    fn name_popular_targets(&mut self) {
        let Self { shapes, arrows } = self;
        let is_plain = |arrow: &Arrow, shapes: &[Shape]| {
            let is_from_segment = matches!(shapes[arrow.from].look, Look::Segment | Look::LastSegment);
            is_from_segment && arrow.from != arrow.to && !arrow.is_mutual && arrow.line != Line::Parallel
        };
        let (mut plain, mut is_anchored) = (vec![0; shapes.len()], vec![false; shapes.len()]);
        for arrow in arrows.iter().filter(|arrow| arrow.from != arrow.to) {
            if is_plain(arrow, shapes) { plain[arrow.to] += 1 } else { is_anchored[arrow.to] = true }
        }
        arrows.retain(|arrow| {
            // One arrow stays, to give the target its place.
            let is_popular = is_plain(arrow, shapes) && plain[arrow.to] >= POPULAR;
            if !is_popular || !std::mem::replace(&mut is_anchored[arrow.to], true) {
                return true;
            }
            let target = shapes[arrow.to].label.clone();
            let footer = &mut shapes[arrow.from].footer;
            *footer = Some(footer.take().map_or_else(|| format!("→ {target}"), |others| format!("{others}, {target}")));
            false
        });
    }
}

#[derive(Default)]
struct Arrows {
    all: Vec<Arrow>,
    indices: FxHashMap<Arrow, usize>,
}

impl Arrows {
    fn add(&mut self, from: usize, to: usize, line: Line, label: Vec<String>) {
        let arrow = Arrow { from, to, line, label, is_mutual: false };
        let may_join = from != to && arrow.label.is_empty();
        if may_join && let Some(&back) = self.indices.get(&Arrow { from: to, to: from, ..arrow.clone() }) {
            self.all[back].is_mutual = true;
        } else if let Entry::Vacant(entry) = self.indices.entry(arrow.clone()) {
            entry.insert(self.all.len());
            self.all.push(arrow);
        }
    }
}

fn shape(node: &Node, is_source: bool) -> Shape {
    let name = &node.name;
    let (label, look) = match node.kind {
        NodeKind::Segment if node.ends_chain => (name.clone(), Look::LastSegment),
        NodeKind::Segment if node.position.is_some() => (name.clone(), Look::Segment),
        NodeKind::Segment | NodeKind::Unknown => (name.clone(), Look::Elsewhere),
        NodeKind::Function => (format!("{name}()"), if is_source { Look::Function } else { Look::Exit }),
        NodeKind::Return => (format!("return from {name}"), Look::Exit),
    };
    Shape { label, footer: None, look, note: node.position.as_ref().map(|at| format!("{}:{}", at.file, at.line)) }
}

fn data_lines(goto: &Goto) -> Vec<String> {
    let line = |(access, verb): (Access, &str)| {
        let data = goto.data.iter().filter(|data| data.access == access);
        let names: Vec<String> = data.map(|data| shortened(&data.name)).collect();
        (!names.is_empty()).then(|| format!("{verb} {}", names.join(", ")))
    };
    let verbs = [(Access::Reads, "reads"), (Access::Updates, "updates"), (Access::Produces, "produces")];
    verbs.into_iter().filter_map(line).collect()
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_LABEL) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
