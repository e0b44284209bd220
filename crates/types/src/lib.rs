//! Interned C types, their layout and how calls pass them.

pub mod abi;
mod access;
mod arithmetic;
mod compatible;
mod display;
mod kind;
mod layout;
mod record;
mod table;

pub use access::Access;
pub use kind::*;
pub use layout::{FieldDeclaration, Packing};
pub use record::*;
pub use table::Types;
