//! Defining and expanding macros.

mod builtin;
mod define;
mod expand;
mod substitute;
mod table;

pub use builtin::BuiltinState;
pub use expand::Argument;
pub use table::MacroTable;
