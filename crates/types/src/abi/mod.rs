//! How each target's calling convention classifies types.

pub mod aarch64;
pub mod riscv64;
pub mod x86_64;
