//! Compiles the runtime, with the compiler that is being built, and lets the binary find LLVM.

use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> anyhow::Result<()> {
    println!("cargo::rerun-if-changed=runtime");
    let archive = PathBuf::from(env::var("OUT_DIR")?).join("libcbc.a");
    fs::write(archive, cbcc_driver::compile_runtime(Path::new("runtime"), Vec::new())?)?;

    // LLVM is beside the binary when that is packaged, and else in the toolchain that built it.
    for folder in ["$ORIGIN/../lib", &env::var("DEP_CBCC_LLVM_FOLDER")?] {
        println!("cargo::rustc-link-arg-bins=-Xlinker");
        println!("cargo::rustc-link-arg-bins=-rpath={folder}");
    }
    Ok(())
}
