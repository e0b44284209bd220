//! Tools and sources from Debian's packages.

use crate::toolbox::{empty_folder, prepared_folder};
use anyhow::{Context, Result};
use cbcc_generate::process::Run;
use std::path::PathBuf;
use std::process::Command;

pub fn install(packages: &[&str]) -> Result<()> {
    let states =
        Command::new("dpkg-query").args(["--show", "--showformat=${db:Status-Status}\n"]).args(packages).outcome()?;
    if states.stdout.lines().filter(|&state| state == "installed").count() >= packages.len() {
        return Ok(());
    }
    println!("installing {}", packages.join(", "));
    let script = r#"[ "$(id -u)" = 0 ] || sudo=sudo; $sudo apt-get update && $sudo apt-get install --yes "$@""#;
    Command::new("sh").args(["-c", script, "sh"]).args(packages).succeed().map(drop)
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
