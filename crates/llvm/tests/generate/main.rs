//! Compiles IR that is built by hand, for what is easier to pin here than from C.

mod build;
mod code;
mod debug;
mod errors;
mod process;
mod symbols;
