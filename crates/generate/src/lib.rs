//! Seeded generators of test programs, and the means to build and run them.
//!
//! Invariant: a seed always gives the same program, and that program has no undefined behaviour.

pub mod process;
