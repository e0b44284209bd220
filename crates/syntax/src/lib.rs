//! Parser and syntax tree. The parser knows typedef scopes, and nothing else of meaning.

mod dump;
mod parser;
mod tree;

pub use dump::dump;
pub use parser::parse;
pub use tree::*;
