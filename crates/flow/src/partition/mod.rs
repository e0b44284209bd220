//! Splits a module into parts that are optimised side by side.
