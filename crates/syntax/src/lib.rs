//! Parser and syntax tree.
