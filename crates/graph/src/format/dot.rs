//! Graphviz's language.

use crate::picture::{Colours, Line, Look, Picture};

pub fn lines(picture: &Picture) -> Vec<String> {
    let mut lines = vec![
        "digraph segments {".to_owned(),
        "  node [fontname=monospace, fontsize=11, shape=box, style=\"filled,rounded\", height=0.35];".to_owned(),
        "  edge [fontname=monospace, fontsize=9];".to_owned(),
    ];
    for (id, shape) in picture.shapes.iter().enumerate() {
        let (label, Colours { fill, stroke }) = (rows(shape.lines()), shape.look.colours());
        let form = match shape.look {
            Look::Segment | Look::Elsewhere => "",
            Look::LastSegment => ", peripheries=2",
            Look::Function | Look::Exit => ", style=filled",
            Look::Junction => ", style=filled, shape=hexagon",
        };
        let note = shape.note.as_ref().map(|note| format!(", tooltip=\"{}\"", text(note))).unwrap_or_default();
        lines.push(format!("  n{id} [label=\"{label}\", fillcolor=\"{fill}\", color=\"{stroke}\"{form}{note}];"));
    }
    for arrow in &picture.arrows {
        let style = match arrow.line {
            Line::Direct => "",
            Line::Indirect => ", style=dashed",
            Line::Parallel => ", style=bold",
        };
        let direction = if arrow.is_mutual { ", dir=both" } else { "" };
        let label = rows(&arrow.label);
        let label = if label.is_empty() { label } else { format!(", label=\"{label}\"") };
        let (from, to, colour) = (arrow.from, arrow.to, arrow.line.colour());
        lines.push(format!("  n{from} -> n{to} [color=\"{colour}\"{style}{direction}{label}];"));
    }
    lines.push("}".to_owned());
    lines
}

fn rows<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    lines.into_iter().map(|line| text(line)).collect::<Vec<_>>().join("\\n")
}

/// Graphviz reads entities in a string, and after them its own escapes.
fn text(text: &str) -> String {
    super::escaped(text, "&\"", "&#").replace('\\', "\\\\")
}
