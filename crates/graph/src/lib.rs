//! The graph of a program's segments and gotos, and its pictures. See `docs/graph.md`.
//!
//! Invariant: the same sources give the same bytes.

mod flows;
mod format;
mod model;
mod picture;
mod scan;
mod survey;

pub use format::{Format, TooLarge};
pub use model::Graph;
pub use survey::{File, Survey};
