//! The real programs that the benchmarks compile.

use crate::debian;
use crate::toolbox::prepared_folder;
use anyhow::Result;
use cbcc_generate::process::Run;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The folder of SQLite's amalgamation, `sqlite3.c`, and of its `shell.c`.
pub fn sqlite() -> Result<PathBuf> {
    prepared_folder("sources/amalgamation", |folder| {
        debian::install(&["make", "tcl-dev"])?;
        let script = r#"./configure && make sqlite3.c shell.c && cp sqlite3.c sqlite3.h shell.c "$0""#;
        let tree = debian::unpack("sqlite3", "sources/sqlite")?;
        Command::new("sh").args(["-c", script]).arg(folder).current_dir(tree).succeed().map(drop)
    })
}

/// A command that builds all of a project from nothing, at `-O2`, in a tree that is kept for `compiler` alone.
pub type Make = fn(compiler: &Path, name: &str) -> Result<Command>;

pub fn make_lua(compiler: &Path, name: &str) -> Result<Command> {
    let mut make = make(debian::unpack("lua5.4", &format!("bench/lua/{name}"))?.join("src"));
    make.arg(format!("CC={}", compiler.display())).args(["SYSCFLAGS=-DLUA_USE_LINUX", "SYSLIBS=-ldl", "all"]);
    Ok(make)
}

pub fn make_zlib(compiler: &Path, name: &str) -> Result<Command> {
    let tree = debian::unpack("zlib", &format!("bench/zlib/{name}"))?;
    Command::new("./configure")
        .arg("--static")
        .env("CC", compiler)
        .env("CFLAGS", "-O2")
        .current_dir(&tree)
        .succeed()?;
    let mut make = make(tree);
    make.arg("static");
    Ok(make)
}

fn make(tree: PathBuf) -> Command {
    let mut make = Command::new("make");
    make.args(["--always-make", "-j2"]).current_dir(tree);
    make
}
