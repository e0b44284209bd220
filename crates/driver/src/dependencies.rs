//! Writes the rule that tells make which files an object depends on.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::{Result, ensure};
use cbcc_preprocess::Dependency;

use crate::options::DependencyOptions;
use crate::system::output::STANDARD_STREAM;

const LINE_WIDTH: usize = 76;

/// Spells a file's name so that make reads it back.
pub fn quote(name: &[u8]) -> Vec<u8> {
    let mut quoted = Vec::with_capacity(name.len());
    for (index, &byte) in name.iter().enumerate() {
        match byte {
            b' ' | b'\t' | b'#' | b':' => {
                quoted.extend(name[..index].iter().rev().take_while(|&&before| before == b'\\'));
                quoted.push(b'\\');
            }
            b'$' => quoted.push(b'$'),
            _ => {}
        }
        quoted.push(byte);
    }
    quoted
}

fn name(path: &Path) -> Result<Vec<u8>> {
    let bytes = path.strip_prefix(".").unwrap_or(path).as_os_str().as_bytes();
    ensure!(!bytes.contains(&b'\n'), "make cannot read the name `{}`, which holds a line break", path.display());
    Ok(quote(bytes))
}

/// `object` is the target unless the options name others.
pub fn rule(options: &DependencyOptions, object: &Path, source: &Path, headers: &[Dependency]) -> Result<Vec<u8>> {
    let headers = headers.iter().filter(|header| !(header.is_system && options.omit_system_headers));
    let headers = headers.map(|header| name(&header.path)).collect::<Result<Vec<_>>>()?;
    let source = (source != Path::new(STANDARD_STREAM)).then(|| name(source)).transpose()?;
    let mut rule = if options.targets.is_empty() { name(object)? } else { options.targets.join(&b' ') };
    rule.push(b':');
    let mut line_start = 0;
    for name in source.iter().chain(&headers) {
        if rule.len() - line_start + name.len() > LINE_WIDTH {
            rule.extend(b" \\\n");
            line_start = rule.len();
        }
        rule.push(b' ');
        rule.extend(name);
    }
    rule.push(b'\n');
    for name in headers.iter().filter(|_| options.phony_targets) {
        rule.extend(name.iter().chain(b":\n"));
    }
    Ok(rule)
}
