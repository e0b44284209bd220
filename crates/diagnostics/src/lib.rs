//! Errors and warnings: each is declared once in [`catalogue`], and reported to a [`Diagnostics`].

pub mod catalogue;
mod diagnostic;

pub use diagnostic::{Class, Diagnostic, Diagnostics, Group, Label};
