//! A Mermaid flowchart, which code hosts draw inside Markdown.

use crate::picture::{Colours, Line, Look, Picture};

pub fn lines(picture: &Picture) -> Vec<String> {
    let mut lines = vec!["flowchart TD".to_owned()];
    for (id, shape) in picture.shapes.iter().enumerate() {
        let (open, close) = match shape.look {
            Look::Segment | Look::Elsewhere => ("(", ")"),
            Look::LastSegment => ("[[", "]]"),
            Look::Function | Look::Exit => ("[", "]"),
            Look::Junction => ("{{", "}}"),
        };
        lines.push(format!("  n{id}{open}\"{}\"{close}:::look{}", rows(shape.lines()), shape.look as u8));
    }
    for arrow in &picture.arrows {
        let line = match arrow.line {
            Line::Direct => "-->",
            Line::Indirect => "-.->",
            Line::Parallel => "==>",
        };
        let tail = if arrow.is_mutual { "<" } else { "" };
        let label = rows(&arrow.label);
        let label = if label.is_empty() { label } else { format!("|\"{label}\"|") };
        lines.push(format!("  n{} {tail}{line}{label} n{}", arrow.from, arrow.to));
    }
    for look in Look::ALL.into_iter().filter(|&look| picture.shapes.iter().any(|shape| shape.look == look)) {
        let Colours { fill, stroke } = look.colours();
        lines.push(format!("  classDef look{} fill:{fill},stroke:{stroke},color:#000", look as u8));
    }
    lines
}

/// A label is read as HTML, as Markdown and for formulas.
fn rows<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    let text = |line: &String| super::escaped(line, "\"#&<>*_`$%\\[]|:~", "#");
    lines.into_iter().map(text).collect::<Vec<_>>().join("<br>")
}
