//! The target that a test compiles for, and how its programs are run.

use crate::process::{in_small_stack, limited, verifying};
use anyhow::{Context, Result};
use cbcc_target::{HOST, Target};
use std::ffi::OsStr;
use std::process::Command;

/// Names the target of the tests that run programs. Any but the host needs its cross gcc and qemu-user.
pub const VARIABLE: &str = "CBCC_TEST_TARGET";

#[derive(Clone, Copy)]
pub struct Platform(pub &'static Target);

impl Platform {
    pub fn named(triple: &str) -> Result<Self> {
        Target::named(triple).map(Self).with_context(|| format!("`{triple}` is not one of cbcc's targets"))
    }

    pub fn from_environment() -> Result<Self> {
        std::env::var(VARIABLE).map_or(Ok(Self(HOST)), |triple| Self::named(&triple))
    }

    /// What cbcc and clang need to be told.
    pub fn option(self) -> Option<String> {
        (!self.0.is_host()).then(|| format!("--target={}", self.0.multiarch))
    }

    pub fn compiler(self, cbcc: impl AsRef<OsStr>) -> Command {
        let mut command = verifying(cbcc);
        command.args(self.option());
        command
    }

    pub fn gcc(self) -> String {
        if self.0.is_host() { "gcc".to_owned() } else { format!("{}-gcc", self.0.multiarch) }
    }

    pub fn program(self, program: impl AsRef<OsStr>, seconds: u32) -> Command {
        if self.0.is_host() { limited(program, seconds) } else { self.emulated(program, seconds, "8M") }
    }

    /// Like [`Self::program`], in a stack that a goto which leaks a frame soon overflows.
    pub fn in_small_stack(self, program: impl AsRef<OsStr>, seconds: u32) -> Command {
        if self.0.is_host() { in_small_stack(program, seconds) } else { self.emulated(program, seconds, "512K") }
    }

    /// The words that go before a program's name. The host has none.
    pub fn emulator(self) -> Vec<String> {
        let words = [format!("qemu-{}", self.0.name()), "-L".to_owned(), format!("/usr/{}", self.0.multiarch)];
        if self.0.is_host() { Vec::new() } else { words.into() }
    }

    fn emulated(self, program: impl AsRef<OsStr>, seconds: u32, stack: &str) -> Command {
        let mut command = limited("env", 4 * seconds);
        command.args(self.emulator()).args(["-s", stack]).arg(program);
        command
    }
}
