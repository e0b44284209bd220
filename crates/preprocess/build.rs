//! Lists the files under `include/`, so that the binary holds them.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn list(folder: &Path, prefix: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, path) = (format!("{prefix}{}", entry.file_name().display()), entry.path());
        if path.is_dir() {
            list(&path, &format!("{name}/"), entries)?;
        } else if name.ends_with(".h") {
            entries.push(format!("({name:?}, include_bytes!({path:?}))"));
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let root = fs::canonicalize("../../include")?;
    println!("cargo::rerun-if-changed={}", root.display());
    let mut entries = Vec::new();
    list(&root, "", &mut entries)?;
    entries.sort();
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(folder.join("headers.rs"), format!("&[{}]", entries.join(",\n")))
}
