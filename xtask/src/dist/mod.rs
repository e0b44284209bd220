//! Packs cbcc with LLVM, as a relocatable archive and as a Debian package, and tries each way of installing it.

mod licences;
mod manual;
mod trial;

use crate::debian;
use crate::toolbox::{Toolbox, empty_folder, root};
use anyhow::{Context, Result};
use cbcc_generate::process::Run;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
pub use trial::install_from_git;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Files of the repository, and their places under `share/`.
const SHARED: [(&str, &str); 10] = [
    ("share/completions/cbcc.bash", "bash-completion/completions/cbcc"),
    ("share/completions/_cbcc", "zsh/site-functions/_cbcc"),
    ("share/completions/cbcc.fish", "fish/vendor_completions.d/cbcc.fish"),
    ("share/cbcc.gdb", "cbcc/cbcc.gdb"),
    ("editors/vim", "cbcc/editors/vim"),
    ("editors/vscode", "cbcc/editors/vscode"),
    ("README.md", "doc/cbcc/README.md"),
    ("LICENSE", "doc/cbcc/LICENSE"),
    ("docs", "doc/cbcc/docs"),
    ("examples", "doc/cbcc/examples"),
];

pub fn run(tools: &Toolbox) -> Result<()> {
    debian::install(&["dpkg-dev", "lowdown", "patchelf"])?;
    let (work, output) = (empty_folder("dist")?, root().join("target/dist"));
    let name = format!("cbcc-{VERSION}-{}-linux", std::env::consts::ARCH);
    fs::create_dir_all(&output)?;
    assemble(&tools.cbcc, &work.join(&name))?;

    let archive = output.join(format!("{name}.tar.gz"));
    let mut tar = Command::new("tar");
    tar.args(["--create", "--gzip", "--sort=name", "--owner=0", "--group=0", "--numeric-owner", "--file"]);
    tar.arg(&archive).arg(&name).current_dir(&work).succeed()?;
    let package = debian_package(&work.join(&name), &work, &output)?;

    trial::unpack_archive(&archive)?;
    trial::unpack_package(&package)?;
    for file in [archive, package] {
        println!("{} ({} MB)", file.display(), file.metadata()?.len() / 1_000_000);
    }
    Ok(())
}

/// Lays out `bin`, `lib` and `share` under `prefix`.
fn assemble(cbcc: &Path, prefix: &Path) -> Result<()> {
    let (binary, llvm) = (prefix.join("bin/cbcc"), llvm_of(cbcc)?);
    copy(cbcc, &binary)?;
    Command::new("strip").arg(&binary).succeed()?;
    // Without this it would fall back on a folder of the machine that built it.
    Command::new("patchelf").args(["--set-rpath", "$ORIGIN/../lib"]).arg(&binary).succeed()?;
    copy(&llvm, &prefix.join("lib").join(llvm.file_name().context("a library has a name")?))?;
    for (from, to) in SHARED {
        copy(&root().join(from), &prefix.join("share").join(to))?;
    }
    let toolchain = llvm.ancestors().nth(2).context("LLVM lies in a toolchain")?;
    licences::gather(toolchain, &prefix.join("share/doc/cbcc"))?;
    manual::write(&binary, &prefix.join("share/man/man1"))?;
    Command::new("chmod").args(["--recursive", "u+w,go=rX"]).arg(prefix).succeed().map(drop)
}

/// The LLVM that a binary loads.
fn llvm_of(cbcc: &Path) -> Result<PathBuf> {
    let libraries = Command::new("ldd").arg(cbcc).env_remove("LD_LIBRARY_PATH").succeed()?;
    let line = libraries.lines().find(|line| line.trim_start().starts_with("libLLVM"));
    let path = line.and_then(|line| line.split_once(" => ")?.1.rsplit_once(" (0x"));
    Ok(fs::canonicalize(path.with_context(|| format!("{} finds no LLVM:\n{libraries}", cbcc.display()))?.0)?)
}

/// Copies a file or a folder.
fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.parent().context("it lies in a folder")?)?;
    Command::new("cp").args(["--recursive", "--dereference"]).args([from, to]).succeed().map(drop)
}

/// Takes `prefix` apart. The binary and LLVM go in a folder of their own, where no other program finds that LLVM.
fn debian_package(prefix: &Path, work: &Path, output: &Path) -> Result<PathBuf> {
    let tree = work.join("debian/cbcc");
    for folder in ["DEBIAN", "usr/bin", "usr/lib"] {
        fs::create_dir_all(tree.join(folder))?;
    }
    fs::rename(prefix.join("share"), tree.join("usr/share"))?;
    fs::rename(prefix, tree.join("usr/lib/cbcc"))?;
    fs::rename(tree.join("usr/share/zsh/site-functions"), tree.join("usr/share/zsh/vendor-completions"))?;
    std::os::unix::fs::symlink("../lib/cbcc/bin/cbcc", tree.join("usr/bin/cbcc"))?;
    copy(&root().join("editors/vim"), &tree.join("usr/share/vim/vimfiles/pack/cbcc/start/cbc"))?;

    // `dpkg-shlibdeps` insists on this file, and reads nothing that matters from it.
    fs::write(work.join("debian/control"), "")?;
    let (binary, llvm) = (tree.join("usr/lib/cbcc/bin/cbcc"), llvm_of(&tree.join("usr/bin/cbcc").canonicalize()?)?);
    let needs = Command::new("dpkg-shlibdeps").arg("-O").args([binary, llvm]).current_dir(work).succeed()?;
    let libraries = needs.trim().strip_prefix("shlibs:Depends=").context("dpkg-shlibdeps names no library")?;
    let architecture = Command::new("dpkg").arg("--print-architecture").succeed()?.trim().to_owned();
    let size = Command::new("du").args(["--summarize", "-k"]).arg(&tree).succeed()?;
    let size = size.split_whitespace().next().context("du gives no size")?;
    let control = format!(
        "Package: cbcc\nVersion: {VERSION}\nArchitecture: {architecture}\nMaintainer: The cbcc project\n\
         Section: devel\nPriority: optional\nInstalled-Size: {size}\n\
         Depends: {libraries}, gcc | clang, libc6-dev\nSuggests: gdb\n\
         Description: compiler for Continuation based C\n \
         CbC is C plus code segments, which are entered by a goto that is always a jump.\n \
         cbcc compiles all of C too, and takes gcc's options.\n"
    );
    fs::write(tree.join("DEBIAN/control"), control)?;
    let package = output.join(format!("cbcc_{VERSION}_{architecture}.deb"));
    Command::new("dpkg-deb")
        .args(["--root-owner-group", "-Zgzip", "-z6", "--build"])
        .args([&tree, &package])
        .succeed()?;
    Ok(package)
}
