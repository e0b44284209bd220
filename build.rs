//! Lets the binary find LLVM: beside itself when packaged, or else in the toolchain that built it.

fn main() {
    let toolchain = std::env::var("DEP_CBCC_LLVM_FOLDER").expect("cbcc-llvm's build script names the folder");
    println!("cargo::rerun-if-changed=build.rs");
    for folder in ["$ORIGIN/../lib", &toolchain] {
        println!("cargo::rustc-link-arg-bins=-Xlinker");
        println!("cargo::rustc-link-arg-bins=-rpath={folder}");
    }
}
