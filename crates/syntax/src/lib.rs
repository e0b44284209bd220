//! Parser and syntax tree. The parser knows typedef scopes, and nothing else of meaning.

mod tree;

pub use tree::*;
