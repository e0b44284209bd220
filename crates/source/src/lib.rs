//! Source files as bytes, locations through macro expansions, interned names and the dialect of C.

mod dialect;
mod location;
mod names;
mod prefix_map;
pub mod progress;
mod sources;

pub use dialect::{Dialect, Standard};
pub use location::{Location, Span};
pub use names::{Names, Symbol};
pub use prefix_map::remap;
pub use sources::{Expansion, File, FileId, LineMark, Position, Sources};
