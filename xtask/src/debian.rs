//! Tools and sources from Debian's packages.

use crate::toolbox::{empty_folder, prepared_folder};
use anyhow::{Context, Result};
use cbcc_generate::process::Run;
use std::path::PathBuf;
use std::process::Command;

fn are_installed(packages: &[&str]) -> Result<bool> {
    let states =
        Command::new("dpkg-query").args(["--show", "--showformat=${db:Status-Status}\n"]).args(packages).outcome()?;
    Ok(states.stdout.lines().filter(|&state| state == "installed").count() >= packages.len())
}

fn as_root(script: &str, packages: &[&str]) -> Result<()> {
    let script = format!(r#"[ "$(id -u)" = 0 ] || sudo=sudo; $sudo apt-get update && {script}"#);
    Command::new("sh").args(["-c", &script, "sh"]).args(packages).succeed().map(drop)
}

pub fn install(packages: &[&str]) -> Result<()> {
    if are_installed(packages)? {
        return Ok(());
    }
    println!("installing {}", packages.join(", "));
    as_root(r#"$sudo apt-get install --yes --no-install-recommends "$@""#, packages)
}

/// Unless `packages` are installed, unpacks them and what they lack in the folder `name`, which it gives.
pub fn borrow(name: &str, packages: &[&str]) -> Result<Option<PathBuf>> {
    if are_installed(packages)? {
        return Ok(None);
    }
    let fill = |folder: &std::path::Path| {
        println!("unpacking {}", packages.join(", "));
        as_root("true", &[])?;
        let plan = Command::new("apt-get")
            .args(["install", "--simulate", "--no-install-recommends"])
            .args(packages)
            .succeed()?;
        let needed = plan.lines().filter_map(|line| line.strip_prefix("Inst ")?.split(' ').next());
        Command::new("apt-get").arg("download").args(needed).current_dir(folder).succeed()?;
        for archive in crate::toolbox::files(folder, "deb")? {
            Command::new("dpkg-deb").arg("--extract").arg(&archive).arg(folder).succeed()?;
            std::fs::remove_file(archive)?;
        }
        Ok(())
    };
    prepared_folder(name, fill).map(Some)
}

/// Unpacks a source package afresh in the folder `name`, as its makers released it.
pub fn unpack(package: &str, name: &str) -> Result<PathBuf> {
    install(&["dpkg-dev"])?;
    let download = prepared_folder(&format!("downloads/{package}"), |folder| {
        let fetched =
            Command::new("apt-get").args(["source", "--download-only", package]).current_dir(folder).succeed();
        fetched.map(drop).context("cannot fetch the source; apt needs a `deb-src` line in its sources")
    })?;
    let tree = empty_folder(name)?.join(package);
    let description = crate::toolbox::files(&download, "dsc")?;
    Command::new("dpkg-source")
        .args(["--no-copy", "--skip-patches", "--extract"])
        .args(description)
        .arg(&tree)
        .succeed()?;
    Ok(tree)
}
