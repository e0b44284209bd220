//! Analyses and passes on the IR.
