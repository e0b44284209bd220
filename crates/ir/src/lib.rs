//! A small control-flow graph over places. A goto is a terminator.
//!
//! Invariants:
//! - Variables are [`Local`]s, read and written by address. There are no phis.
//! - A value is defined once, in a block that dominates its uses.
//! - C's meaning and calling convention are spelled out, so nothing here refers to a C type.
//! - Items marked *abstract* describe CbC. `cbcc_flow` rewrites them before code generation.

pub mod debug;
mod function;
mod instruction;
mod module;
mod part;
mod print;
mod terminator;
mod types;
mod verify;
mod visit;

pub use function::*;
pub use instruction::*;
pub use module::*;
pub use part::Part;
pub use print::print;
pub use terminator::*;
pub use types::*;
pub use verify::verify;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident $prefix:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);
        cranelift_entity::entity_impl!($name, $prefix);
    )*};
}
pub(crate) use ids;
