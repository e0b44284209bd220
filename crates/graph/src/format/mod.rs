//! Writes a graph. In each format, names and paths stay text.

mod dot;
mod layout;
mod mermaid;
mod svg;

use crate::model::Graph;
use crate::picture::Picture;
pub use layout::TooLarge;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Dot,
    Mermaid,
    Svg,
    Json,
}

impl Format {
    /// By its name, or by the extension of its files.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "dot" | "gv" => Self::Dot,
            "mermaid" | "mmd" => Self::Mermaid,
            "svg" => Self::Svg,
            "json" => Self::Json,
            _ => return None,
        })
    }

    pub fn write(self, graph: &Graph) -> Result<String, TooLarge> {
        let lines = match self {
            Self::Json => vec![serde_json::to_string_pretty(graph).expect("a graph has no maps")],
            Self::Dot => dot::lines(&Picture::new(graph)),
            Self::Mermaid => mermaid::lines(&Picture::new(graph)),
            Self::Svg => svg::lines(&Picture::new(graph))?,
        };
        Ok(lines.join("\n") + "\n")
    }
}

/// `text` with each of `special` as its number between `before` and a semicolon, and no control character.
fn escaped(text: &str, special: &str, before: &str) -> String {
    let spell = |character: char| match character {
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.to_string(),
        _ if character.is_control() => char::REPLACEMENT_CHARACTER.to_string(),
        _ if special.contains(character) => format!("{before}{};", u32::from(character)),
        _ => character.to_string(),
    };
    text.chars().map(spell).collect()
}
