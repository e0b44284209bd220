//! Renames paths for reproducible builds.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// Prefixes match as text, not as whole folders, as in gcc. The last that matches wins.
pub fn remap(path: &Path, prefix_map: &[(PathBuf, PathBuf)]) -> Vec<u8> {
    let path = path.as_os_str().as_bytes();
    let replace = |(old, new): &(PathBuf, PathBuf)| {
        Some([new.as_os_str().as_bytes(), path.strip_prefix(old.as_os_str().as_bytes())?].concat())
    };
    prefix_map.iter().rev().find_map(replace).unwrap_or_else(|| path.to_vec())
}
