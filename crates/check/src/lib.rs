//! Names, types, constants and the rules of CbC: from the syntax tree to the typed tree.

pub mod typed;
