//! Links the LLVM that the Rust toolchain ships.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

fn main() {
    let rustc = env::var_os("RUSTC").expect("cargo names the compiler");
    let sysroot = Command::new(rustc).args(["--print", "sysroot"]).output().expect("rustc runs").stdout;
    let folder = Path::new(str::from_utf8(&sysroot).expect("the toolchain's path is UTF-8").trim_end()).join("lib");
    let library = fs::read_dir(&folder).into_iter().flatten().flatten().find_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        Some(format!("LLVM-22-{}", name.strip_prefix("libLLVM-22-")?.strip_suffix(".so")?))
    });
    println!("cargo::rerun-if-changed=build.rs");
    let folder = folder.display();
    let Some(library) = library else {
        let version = env!("CARGO_PKG_RUST_VERSION");
        println!("cargo::error={folder} has no LLVM 22; build with rustup's Rust {version}: `cargo +{version} build`");
        return;
    };
    println!("cargo::rustc-link-search=native={folder}");
    println!("cargo::rustc-link-lib=dylib={library}");
    // Read by the build scripts of the binaries, as `DEP_CBCC_LLVM_FOLDER`.
    println!("cargo::metadata=folder={folder}");
}
