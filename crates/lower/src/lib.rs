//! Turns the typed tree into the IR.
