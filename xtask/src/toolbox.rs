//! The compilers that every task uses, and the folders that tasks work in.

use anyhow::{Result, ensure};
use cbcc_generate::platform::Platform;
use cbcc_generate::process::{Run, limited};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Both the command and its Debian package.
pub const CLANG: &str = "clang-22";

pub struct Toolbox {
    pub cbcc: PathBuf,
    pub gcc: PathBuf,
    pub platform: Platform,
}

impl Toolbox {
    pub fn new(cbcc: Option<PathBuf>, gcc: Option<PathBuf>, platform: Platform) -> Result<Toolbox> {
        crate::cross::install(platform)?;
        let gcc = anchored(gcc.unwrap_or_else(|| platform.gcc().into()))?;
        Ok(Toolbox { cbcc: cbcc.map_or_else(build_cbcc, anchored)?, gcc, platform })
    }

    /// Shell commands that stop at the first failure, and in which `cbcc` is the compiler under test.
    pub fn shell(&self, script: &str, folder: &Path) -> Command {
        // Older sanitizers cannot start where addresses are randomised widely.
        let mut shell = limited("setarch", 300);
        shell.args(["--addr-no-randomize", "sh", "-ec", &format!("PATH=\"$CBCC_FOLDER:$PATH\"\n{script}"), "sh"]);
        shell.env("CBCC_FOLDER", self.cbcc.parent().unwrap_or(folder)).current_dir(folder);
        shell
    }
}

fn build_cbcc() -> Result<PathBuf> {
    let arguments = ["build", "--release", "--package", "cbcc", "--target-dir", "target"];
    ensure!(Command::new(env!("CARGO")).args(arguments).current_dir(root()).status()?.success(), "cbcc does not build");
    Ok(root().join("target/release/cbcc"))
}

/// Makes a command mean the same from any folder.
fn anchored(command: PathBuf) -> Result<PathBuf> {
    Ok(if command.components().count() > 1 { std::path::absolute(command)? } else { command })
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

/// A folder that lasts from run to run.
pub fn folder(name: &str) -> Result<PathBuf> {
    let path = root().join("target/xtask").join(name);
    fs::create_dir_all(&path)?;
    Ok(path)
}

pub fn empty_folder(name: &str) -> Result<PathBuf> {
    fs::remove_dir_all(folder(name)?)?;
    folder(name)
}

/// A folder that `fill` fills once. An interrupted attempt does not count.
pub fn prepared_folder(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let stamp = folder(name)?.join(".prepared");
    if !stamp.exists() {
        fill(&empty_folder(name)?)?;
        fs::write(stamp, "")?;
    }
    folder(name)
}

/// Results of peers that do not change while their version does not.
pub struct Cache(PathBuf);

impl Cache {
    pub fn new(task: &str, peers: &[&Path]) -> Result<Cache> {
        let versions: Result<Vec<_>> = peers.iter().map(|peer| version(peer)).collect();
        Ok(Cache(folder(&format!("cache/{task}-{}", digest(versions?)))?))
    }

    pub fn get(&self, key: impl Hash, compute: impl FnOnce() -> Result<String>) -> Result<String> {
        let path = self.0.join(digest(key));
        if !path.exists() {
            let partial = tempfile::NamedTempFile::new_in(&self.0)?;
            fs::write(&partial, compute()?)?;
            partial.persist(&path)?;
        }
        Ok(fs::read_to_string(path)?)
    }
}

fn version(peer: &Path) -> Result<String> {
    // Csmith leaves a file in the folder that it runs in.
    Command::new(peer).arg("--version").current_dir(folder("cache")?).succeed()
}

fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// The files of `folder` that end in `.extension`, in order.
pub fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    Ok(paths)
}
