//! Installs cbcc in a scratch folder, and has it build and run a program that uses tasks.

use super::llvm_of;
use crate::toolbox::{empty_folder, root};
use anyhow::{Result, ensure};
use cbcc_generate::process::Run;
use std::fs;
use std::path::Path;
use std::process::Command;

const PROGRAM: &str = "#include <cbc/data.h>\n#include <stdio.h>\n\
    __code square(long n, __out long *result) { *result = n * n; }\n\
    int main(void) {\n\
      __data long *result = cbc_new(long);\n\
      par goto square(12, result);\n\
      cbc_wait(result);\n\
      printf(\"%ld\\n\", *result);\n\
    }\n";

/// It installs the last commit, and shares the target folder, so other people's crates are built only once.
pub fn install_from_git() -> Result<()> {
    let prefix = empty_folder("installed")?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["install", "--locked", "--git", &format!("file://{}", root().display()), "cbcc"]);
    cargo.arg("--root").arg(&prefix).arg("--target-dir").arg(root().join("target"));
    ensure!(cargo.status()?.success(), "cbcc does not install");
    try_out(&prefix.join("bin/cbcc"))?;
    println!("{} works", prefix.join("bin/cbcc").display());
    Ok(())
}

pub fn unpack_archive(archive: &Path) -> Result<()> {
    let prefix = empty_folder("dist/an odd plàce")?;
    Command::new("tar")
        .args(["--extract", "--strip-components=1", "--file"])
        .arg(archive)
        .current_dir(&prefix)
        .succeed()?;
    try_alone(&prefix.join("bin/cbcc"), &prefix)
}

pub fn unpack_package(package: &Path) -> Result<()> {
    let system = empty_folder("dist/system")?;
    Command::new("dpkg-deb").arg("--extract").args([package, &system]).succeed()?;
    try_alone(&system.join("usr/bin/cbcc"), &system)
}

/// Empties `prefix`. Once LLVM is gone from there the binary must fail, which shows that it can reach no other.
fn try_alone(cbcc: &Path, prefix: &Path) -> Result<()> {
    try_out(cbcc)?;
    let llvm = llvm_of(&cbcc.canonicalize()?)?;
    ensure!(llvm.starts_with(prefix.canonicalize()?), "{} loads {}", cbcc.display(), llvm.display());
    fs::remove_file(llvm)?;
    ensure!(try_out(cbcc).is_err(), "{} still reaches a Rust toolchain", cbcc.display());
    Ok(fs::remove_dir_all(prefix)?)
}

fn try_out(cbcc: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("square.cbc"), PROGRAM)?;
    let printed = Command::new(cbcc).args(["run", "square.cbc"]).env_clear().current_dir(&folder).succeed()?;
    ensure!(printed == "144\n", "the program prints {printed}");
    Ok(())
}
