//! Where a target's headers and tools are, when it may not be the host.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cbcc_llvm::Relocation;
use cbcc_target::Architecture;

use crate::options::Settings;
use crate::system::tools;

fn sysroot(settings: &Settings) -> Option<&Path> {
    settings.sysroot.as_deref().filter(|root| !root.as_os_str().is_empty())
}

pub fn root(settings: &Settings) -> &Path {
    sysroot(settings).unwrap_or(Path::new("/"))
}

/// Where Debian puts the C library of another target.
fn cross_root(settings: &Settings) -> PathBuf {
    root(settings).join("usr").join(settings.target.multiarch)
}

/// The C library's folders, and those of the other libraries that are installed.
pub fn header_folders(settings: &Settings) -> Vec<PathBuf> {
    let (root, multiarch) = (root(settings), settings.target.multiarch);
    let (local, system) = (root.join("usr/local/include"), root.join("usr/include"));
    let cross = (!settings.target.is_host()).then(|| cross_root(settings).join("include"));
    let is_hosts = cross.is_some() && sysroot(settings).is_none();
    let own: Vec<PathBuf> =
        cross.into_iter().chain([system.join(multiarch)]).filter(|folder| folder.is_dir()).collect();
    let folders = match is_hosts {
        // Alone, the host's headers would describe the wrong machine.
        true if own.is_empty() => Vec::new(),
        true => [vec![local.join(multiarch)], own, vec![system]].concat(),
        false => [vec![local.join(multiarch), local], own, vec![root.join("include"), system]].concat(),
    };
    folders.into_iter().filter(|folder| folder.is_dir()).collect()
}

/// What to say of a missing header when `folders` are all that the system has.
pub fn missing_library(settings: &Settings, folders: &[PathBuf]) -> Option<String> {
    let target = &settings.target;
    (!target.is_host() && !folders.iter().any(|folder| folder.join("stdio.h").exists()))
        .then(|| format!("there is no C library for {}; {}, or give `--sysroot`", target.multiarch, advice(settings)))
}

fn advice(settings: &Settings) -> String {
    format!("on Debian, run `apt install {}`", settings.target.cross_packages)
}

/// The names of a tool for another target: with the triple as it was typed, and then as Debian spells it.
fn cross_names(settings: &Settings, tool: &str) -> Vec<String> {
    let triples = settings.triple.as_deref().into_iter().chain([settings.target.multiarch]);
    triples.map(|triple| format!("{triple}-{tool}")).collect()
}

/// A C compiler's driver, which knows where the C library and its start files are.
pub fn linker(settings: &Settings) -> Result<Command> {
    if settings.target.is_host() {
        let found = tools::find(&["cc", "gcc", "clang"]);
        return found.context("cannot link: there is no `cc`, `gcc` or `clang` in PATH; install a C toolchain");
    }
    let multiarch = settings.target.multiarch;
    let through_clang = || {
        let mut clang = sysroot(settings).and_then(|_| tools::find(&["clang"]))?;
        clang.arg(format!("--target={multiarch}"));
        Some(clang)
    };
    let found = tools::find(&cross_names(settings, "gcc")).or_else(through_clang);
    let mut command =
        found.with_context(|| format!("cannot link: there is no `{multiarch}-gcc` in PATH; {}", advice(settings)))?;
    command.args(last_of(settings, &["-mrelax", "-mno-relax"]));
    Ok(command)
}

pub fn assembler(settings: &Settings) -> Result<Command> {
    let multiarch = settings.target.multiarch;
    let mut command = match settings.target.is_host() {
        true => Command::new("as"),
        false => tools::find(&cross_names(settings, "as"))
            .with_context(|| format!("cannot assemble: there is no `{multiarch}-as` in PATH; {}", advice(settings)))?,
    };
    let architecture = last_of(settings, &["-march="]);
    match settings.target.architecture {
        Architecture::X86_64 => command.arg("--64"),
        Architecture::AArch64 => command.args(architecture.or(last_of(settings, &["-mcpu="]))),
        Architecture::RiscV64 => command
            .arg(architecture.map_or_else(|| riscv_letters(settings), str::to_owned))
            .arg(if settings.code.soft_floats { "-mabi=lp64" } else { "-mabi=lp64d" })
            .arg(if settings.code.relocation == Relocation::Static { "-fno-pic" } else { "-fpic" })
            .args(last_of(settings, &["-mrelax", "-mno-relax"])),
    };
    Ok(command)
}

/// The assembler has no `-mcpu=`, and may not know all of a processor's longer extensions.
fn riscv_letters(settings: &Settings) -> String {
    let names = settings.code.processor.extensions().iter().map(|(name, _)| &**name);
    let known = names.filter(|name| (name.len() == 1 && *name != "b") || name.starts_with("zb"));
    format!("-march=rv64{}_zicsr_zifencei", known.collect::<Vec<_>>().join("_"))
}

fn last_of<'a>(settings: &'a Settings, starts: &[&str]) -> Option<&'a str> {
    settings
        .code_arguments
        .iter()
        .map(String::as_str)
        .rfind(|option| starts.iter().any(|start| option.starts_with(start)))
}

/// The start of a command that runs another target's program under the name `name`.
pub fn emulator(settings: &Settings, name: &OsStr) -> Result<Command> {
    let qemu = format!("qemu-{}", settings.target.name());
    let mut command = tools::find(&[qemu.clone(), format!("{qemu}-static")]).with_context(|| {
        format!("cannot run the program: there is no `{qemu}` in PATH; on Debian, run `apt install qemu-user`")
    })?;
    command.arg("-L").arg(sysroot(settings).map_or_else(|| cross_root(settings), Path::to_owned)).arg("-0").arg(name);
    Ok(command)
}
