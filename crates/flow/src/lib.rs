//! Analyses and passes on the IR.

pub mod partition;
