//! The command's dealings with the operating system.

pub mod cleanup;
pub mod output;
pub mod pool;
pub mod tools;
