//! The tests of the other targets, which run under qemu, and the example kernel's.

use crate::toolbox::{Toolbox, empty_folder, root};
use crate::{debian, generated};
use anyhow::{Result, ensure};
use cbcc_generate::platform::{Platform, VARIABLE};
use cbcc_generate::process::Run;
use cbcc_target::TARGETS;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Each board that the kernel boots on, and the package with its emulator.
const BOARDS: [(&str, &str); 2] = [("aarch64", "qemu-system-arm"), ("riscv64", "qemu-system-misc")];
const QUICK_FILES: [&str; 3] = ["run/segments/", "run/environment/", "run/targets/"];
const ONLY_TWO_LEVELS: [&str; 5] = ["[-O1", "[-O3", "[-Os", "[-O0 ", "[-O2 "];

/// Installs what builds and runs programs for `platform`.
pub fn install(platform: Platform) -> Result<()> {
    if platform.0.is_host() {
        return Ok(());
    }
    debian::install(&platform.0.cross_packages.split(' ').chain(["qemu-user"]).collect::<Vec<_>>())
}

/// Tests the target of `tools`, or if that is the host, all the others.
pub fn run(tools: &Toolbox, is_quick: bool) -> Result<()> {
    let others: Vec<Platform> = TARGETS.into_iter().filter(|target| !target.is_host()).map(Platform).collect();
    others.iter().copied().try_for_each(install)?;
    for &platform in if tools.platform.0.is_host() { &others[..] } else { std::slice::from_ref(&tools.platform) } {
        println!("testing {}", platform.0.multiarch);
        if is_quick {
            QUICK_FILES.iter().try_for_each(|filter| file_tests(platform, Some(filter)))?;
        } else {
            file_tests(platform, None)?;
        }
        let tools = &Toolbox { cbcc: tools.cbcc.clone(), gcc: platform.gcc().into(), platform };
        let [chains, graphs, signatures, tasks] = if is_quick { [4, 8, 10, 2] } else { [60, 100, 300, 80] };
        generated::chains(tools, 0..chains)?;
        generated::graphs(tools, 0..graphs)?;
        generated::abi(tools, 0..signatures)?;
        generated::tasks(tools, 0..tasks, false, None)?;
    }
    kernel(tools)?;
    documented_commands(tools)
}

fn file_tests(platform: Platform, filter: Option<&str>) -> Result<()> {
    let mut command = Command::new(env!("CARGO"));
    command.args(["test", "--quiet", "--test", "files", "--", "--format=terse"]).args(filter);
    command.args(ONLY_TWO_LEVELS.iter().filter(|_| filter.is_some()).flat_map(|others| ["--skip", others]));
    let status = command.env(VARIABLE, platform.0.multiarch).current_dir(root()).status()?;
    ensure!(status.success(), "the file tests fail on {}", platform.0.multiarch);
    Ok(())
}

/// Boots the kernel on each board, and compares what it prints.
pub fn kernel(tools: &Toolbox) -> Result<()> {
    let expected = fs::read_to_string(root().join("examples/kernel/output.txt"))?;
    for (board, _) in BOARDS {
        install(Platform::named(&format!("{board}-linux-gnu"))?)?;
        for flags in ["-O0 -g", "-O2 -Wall -Werror", "-Os -flto"] {
            let printed = shell(tools, &format!("make -s -C examples/kernel run ARCH={board} CFLAGS='{flags}'"))?;
            ensure!(printed == expected, "on {board} with {flags}, the kernel prints:\n{printed}");
        }
        println!("the kernel boots on {board}");
    }
    Ok(())
}

fn documented_commands(tools: &Toolbox) -> Result<()> {
    let page = fs::read_to_string(root().join("docs/targets.md"))?;
    let blocks: Vec<&str> = page.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    ensure!(!blocks.is_empty(), "docs/targets.md shows no commands");
    blocks.into_iter().try_for_each(|block| shell(tools, block).map(drop))
}

/// Runs commands beside a fresh copy of the examples, with cbcc and the emulators at hand.
fn shell(tools: &Toolbox, script: &str) -> Result<String> {
    let folder = empty_folder("cross")?;
    Command::new("cp").arg("-r").arg(root().join("examples")).arg(&folder).succeed()?;
    let mut command = tools.shell(&format!("rm -rf examples/kernel/build\n{script}"), &folder);
    // Installing them could remove another version's `qemu-utils`.
    if let Some(tree) = debian::borrow("qemu-system", &BOARDS.map(|(_, package)| package))? {
        command.env("PATH", before("PATH", vec![tree.join("usr/bin")])?);
        let libraries = ["usr/lib", "lib"].map(|folder| tree.join(folder).join(cbcc_target::HOST.multiarch));
        command.env("LD_LIBRARY_PATH", before("LD_LIBRARY_PATH", libraries.into())?);
    }
    command.env("CBCC_VERIFY", "1").succeed()
}

fn before(variable: &str, folders: Vec<PathBuf>) -> Result<OsString> {
    let rest = env::var_os(variable).unwrap_or_default();
    Ok(env::join_paths(folders.into_iter().chain(env::split_paths(&rest).filter(|path| path != Path::new(""))))?)
}
