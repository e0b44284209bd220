//! Errors and warnings: each is declared once in [`catalogue`], and reported to a [`Diagnostics`].
//! A [`Report`] judges them by a [`Policy`] and renders those that remain.

pub mod catalogue;
mod diagnostic;
mod excerpt;
mod policy;
mod render;
mod report;
pub mod sarif;
mod wanted;

pub use diagnostic::{Class, Diagnostic, Diagnostics, Group, Label};
pub use policy::{Policy, Severity, warning_names};
pub use render::{Appearance, Format, Messages};
pub use report::{Pragma, PragmaAction, Report};
pub use wanted::Wanted;
