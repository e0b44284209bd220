//! Links the LLVM that the Rust toolchain ships.

use std::path::{Path, PathBuf};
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
    expose(&folder);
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

/// Cargo lets build scripts and tests load libraries only from its own folders, so this links to LLVM from one.
fn expose(folder: &Path) {
    let own = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(b"libLLVM.so") {
            let link = own.join(entry.file_name());
            _ = fs::remove_file(&link);
            std::os::unix::fs::symlink(entry.path(), link).expect("OUT_DIR can be written");
        }
    }
    println!("cargo::rustc-link-search=native={}", own.display());
}
