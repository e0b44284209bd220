//! The licences of what the packages carry: LLVM, Rust's library, and the crates in the binary.

use super::copy;
use crate::toolbox::root;
use anyhow::{Context, Result};
use cbcc_generate::process::Run;
use std::fs;
use std::path::Path;
use std::process::Command;

pub fn gather(toolchain: &Path, documents: &Path) -> Result<()> {
    let (notices, folder) = (toolchain.join("share/doc/rust"), documents.join("licences"));
    for name in ["Apache-2.0.txt", "LLVM-exception.txt", "NCSA.txt"] {
        copy(&notices.join("licenses").join(name), &folder.join("llvm").join(name))?;
    }
    copy(&notices.join("COPYRIGHT-library.html"), &folder.join("rust/COPYRIGHT-library.html"))?;
    let mut summary = "cbcc is under the Apache License 2.0, in LICENSE.\n\n\
        It comes with the work of others, whose terms are in licences/:\n\n\
        LLVM: Apache-2.0 WITH LLVM-exception, and NCSA for its older parts\n\
        Rust's standard library: MIT OR Apache-2.0\n"
        .to_owned();

    let cargo = |arguments: &str| Command::new(env!("CARGO")).args(arguments.split(' ')).current_dir(root()).succeed();
    let linked = cargo("tree --locked --package cbcc --edges normal,no-proc-macro --prefix none")?;
    let metadata = cargo("metadata --locked --format-version 1 --filter-platform host-tuple")?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    for package in metadata["packages"].as_array().context("cargo lists no package")? {
        let [name, version, licence, manifest, source] =
            ["name", "version", "license", "manifest_path", "source"].map(|key| package[key].as_str().unwrap_or(""));
        if source.is_empty() || !linked.lines().any(|line| line.starts_with(&format!("{name} v{version}"))) {
            continue;
        }
        summary += &format!("{name} {version}: {licence}\n");
        for entry in Path::new(manifest).with_file_name("").read_dir()? {
            let entry = entry?;
            let file = entry.file_name().to_string_lossy().to_uppercase();
            if ["LICEN", "COPYING", "NOTICE", "UNLICENSE"].iter().any(|start| file.starts_with(start)) {
                copy(&entry.path(), &folder.join(format!("{name}-{version}")).join(entry.file_name()))?;
            }
        }
    }
    Ok(fs::write(documents.join("copyright"), summary)?)
}
