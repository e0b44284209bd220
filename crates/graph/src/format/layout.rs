//! Places the shapes of a picture in layers, and routes its arrows.

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};
use unicode_width::UnicodeWidthStr;

use crate::picture::{Arrow, Look, Picture, Shape};

/// Past this many shapes, and layers that arrows pass through, nobody could read a picture that is slow to lay out.
const MOST_PARTS: usize = 4000;

pub const FONT_SIZE: f64 = 13.0;
pub const LABEL_FONT_SIZE: f64 = 11.0;
pub const LABEL_LINE: f64 = 14.0;
const SHAPE_HEIGHT: f64 = 28.0;
pub const MARGIN: f64 = 14.0;
/// How far an arrow from a shape to itself sticks out.
pub const LOOP: f64 = 20.0;

#[derive(Debug)]
pub struct TooLarge;

impl std::fmt::Display for TooLarge {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("the graph is too large to draw as SVG; give fewer files, or use `--format=dot`")
    }
}

impl std::error::Error for TooLarge {}

#[derive(Clone, Copy, Default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub centre: Point,
    pub width: f64,
    pub height: f64,
}

pub struct Route {
    /// The ends, and between them the points that pull the curve.
    pub points: Vec<Point>,
    pub label_centre: Point,
}

#[derive(Default)]
pub struct Layout {
    pub frames: Vec<Frame>,
    pub routes: Vec<Route>,
    pub width: f64,
    pub height: f64,
}

/// In a font of fixed width.
pub fn text_width(text: &str, font_size: f64) -> f64 {
    text.width() as f64 * font_size * 0.61
}

pub fn label_width(label: &[String]) -> f64 {
    label.iter().map(|line| text_width(line, LABEL_FONT_SIZE) + 6.0).fold(0.0, f64::max)
}

/// Downwards, unless sideways fits a page at a larger scale.
pub fn lay_out(picture: &Picture) -> Result<Layout, TooLarge> {
    let ranks = flow_order(picture);
    if parts(picture, &ranks) > MOST_PARTS {
        return Err(TooLarge);
    }
    let shrinkage = |layout: &Layout| (layout.width / 900.0).max(layout.height / 1100.0).max(1.0);
    let downwards = in_direction(picture, &ranks, RankDir::TB);
    let sideways = (shrinkage(&downwards) > 1.0).then(|| in_direction(picture, &ranks, RankDir::LR));
    Ok(sideways.filter(|sideways| shrinkage(sideways) < shrinkage(&downwards)).unwrap_or(downwards))
}

fn parts(picture: &Picture, ranks: &[usize]) -> usize {
    let span = |arrow: &Arrow| (ranks[arrow.from].min(ranks[arrow.to]), ranks[arrow.from].max(ranks[arrow.to]));
    let mut spans: Vec<_> = picture.arrows.iter().filter(|arrow| arrow.from != arrow.to).map(span).collect();
    spans.sort_unstable();
    let mut layers = vec![0; ranks.len()];
    spans.iter().for_each(|&(upper, lower)| layers[lower] = layers[lower].max(layers[upper] + 1));
    ranks.len() + spans.iter().map(|&(upper, lower)| layers[lower] - layers[upper]).sum::<usize>()
}

fn unplaced(shape: &Shape) -> Frame {
    let padding = if shape.look == Look::Junction { 30.0 } else { 22.0 };
    let footer = shape.footer.as_slice();
    let width = text_width(&shape.label, FONT_SIZE).max(label_width(footer)) + padding;
    Frame { centre: Point::default(), width, height: SHAPE_HEIGHT + footer.len() as f64 * LABEL_LINE }
}

fn in_direction(picture: &Picture, ranks: &[usize], rankdir: RankDir) -> Layout {
    let mut graph = Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: false });
    let mut frames: Vec<Frame> = picture.shapes.iter().map(unplaced).collect();
    // The loops of a shape stand in a row on its right, each with its label beyond it.
    let mut loop_room = vec![0.0; frames.len()];
    let mut loop_starts = vec![0.0; picture.arrows.len()];
    for (index, arrow) in picture.arrows.iter().enumerate().filter(|(_, arrow)| arrow.from == arrow.to) {
        loop_starts[index] = loop_room[arrow.from];
        loop_room[arrow.from] += LOOP + label_width(&arrow.label);
    }
    for (id, (frame, room)) in frames.iter().zip(&loop_room).enumerate() {
        let (width, height) = (frame.width + 2.0 * room, frame.height);
        graph.set_node(format!("n{id}"), Some(NodeLabel { width, height, ..NodeLabel::default() }));
    }
    let goes_back = |arrow: &Arrow| ranks[arrow.to] < ranks[arrow.from];
    let ends = |arrow: &Arrow| {
        if goes_back(arrow) { [arrow.to, arrow.from] } else { [arrow.from, arrow.to] }.map(|id| format!("n{id}"))
    };
    for (index, arrow) in picture.arrows.iter().enumerate().filter(|(_, arrow)| arrow.from != arrow.to) {
        let (width, height) = (label_width(&arrow.label), arrow.label.len() as f64 * LABEL_LINE);
        let label = EdgeLabel { width, height, labelpos: LabelPos::Center, ..EdgeLabel::default() };
        let [upper, lower] = ends(arrow);
        graph.set_edge(upper, lower, Some(label), Some(&index.to_string()));
    }
    if frames.is_empty() {
        return Layout::default();
    }
    let (nodesep, ranksep) = if rankdir == RankDir::TB { (18.0, 36.0) } else { (10.0, 64.0) };
    let options = LayoutOptions { rankdir, nodesep, ranksep, edgesep: 12.0, ..LayoutOptions::default() };
    dagre::layout(&mut graph, Some(options));

    // dagre starts the shapes and labels at zero, but an arrow may pass outside them.
    let edges = graph.edges();
    let bends = edges.iter().filter_map(|it| graph.edge(&it.v, &it.w, it.name.as_deref())).flat_map(|it| &it.points);
    let (left, top) = bends.fold((0.0, 0.0), |(x, y): (f64, f64), bend| (x.min(bend.x), y.min(bend.y)));
    let at = |x: Option<f64>, y: Option<f64>| Point {
        x: x.unwrap_or(0.0) - left + MARGIN,
        y: y.unwrap_or(0.0) - top + MARGIN,
    };
    for (id, frame) in frames.iter_mut().enumerate() {
        let node = graph.node(&format!("n{id}")).expect("every shape was added");
        frame.centre = at(node.x, node.y);
    }
    let mut routes = Vec::new();
    for (index, arrow) in picture.arrows.iter().enumerate() {
        let (from, to) = (frames[arrow.from], frames[arrow.to]);
        let [upper, lower] = ends(arrow);
        let edge = graph.edge(&upper, &lower, Some(&index.to_string()));
        routes.push(edge.map_or_else(
            || from.loop_route(loop_starts[index], label_width(&arrow.label)),
            |edge| {
                let mut points: Vec<Point> = edge.points.iter().map(|it| at(Some(it.x), Some(it.y))).collect();
                if goes_back(arrow) {
                    points.reverse();
                }
                let last = points.len() - 1;
                (points[0], points[last]) = (from.port(points[1], rankdir), to.port(points[last - 1], rankdir));
                Route { points, label_centre: at(edge.x, edge.y) }
            },
        ));
    }
    let corners = frames.iter().zip(loop_room).map(|(frame, room)| Point {
        x: frame.centre.x + frame.width / 2.0 + room,
        y: frame.centre.y + frame.height / 2.0,
    });
    let labels = picture.arrows.iter().zip(&routes).map(|(arrow, route)| Point {
        x: route.label_centre.x + label_width(&arrow.label) / 2.0,
        y: route.label_centre.y + arrow.label.len() as f64 * LABEL_LINE / 2.0,
    });
    let all = corners.chain(labels).chain(routes.iter().flat_map(|route| route.points.iter().copied()));
    let (width, height) = all.fold((0.0, 0.0), |(x, y): (f64, f64), point| (x.max(point.x), y.max(point.y)));
    Layout { width: width + MARGIN, height: height + MARGIN, frames, routes }
}

/// A number for each shape, in the order that control reaches them from the C functions. Only loops go against it.
fn flow_order(picture: &Picture) -> Vec<usize> {
    let count = picture.shapes.len();
    let mut successors = vec![Vec::new(); count];
    for arrow in &picture.arrows {
        successors[arrow.from].push(arrow.to);
        successors[arrow.to].extend(arrow.is_mutual.then_some(arrow.from));
    }
    let mut pending: Vec<(usize, bool)> = (0..count).rev().map(|id| (id, false)).collect();
    pending.sort_by_key(|&(id, _)| picture.shapes[id].look == Look::Function);
    let (mut ranks, mut seen, mut next) = (vec![0; count], vec![false; count], count);
    while let Some((id, is_finished)) = pending.pop() {
        if is_finished {
            next -= 1;
            ranks[id] = next;
        } else if !std::mem::replace(&mut seen[id], true) {
            pending.push((id, true));
            pending.extend(successors[id].iter().rev().map(|&to| (to, false)));
        }
    }
    ranks
}

impl Frame {
    /// Where an arrow that heads for `next` meets the side that faces the next layer.
    fn port(self, next: Point, direction: RankDir) -> Point {
        let Point { x, y } = self.centre;
        let (across, down) = (next.x - x, next.y - y);
        // Arrows that come from further aside end further aside, so their heads stay apart.
        let spread = |offset: f64, room: f64| room * offset / (offset.abs() + room + 20.0);
        match direction {
            RankDir::TB => {
                Point { x: x + spread(across, self.width / 2.0 - 6.0), y: y + (self.height / 2.0).copysign(down) }
            }
            _ => Point { x: x + (self.width / 2.0).copysign(across), y: y + spread(down, self.height / 2.0 - 3.0) },
        }
    }

    fn loop_route(self, start: f64, label_width: f64) -> Route {
        let (side, y) = (self.centre.x + self.width / 2.0, self.centre.y);
        let far = side + start + LOOP;
        let points = [(side, y - 7.0), (far, y - 17.0), (far, y + 17.0), (side, y + 7.0)];
        Route {
            points: points.map(|(x, y)| Point { x, y }).into(),
            label_centre: Point { x: far + label_width / 2.0, y },
        }
    }
}
