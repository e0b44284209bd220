//! RISC-V's processors, each of which is a list of extensions such as `rv64imac_zba`.

use super::Processor;
use crate::cxx;

pub const BASELINE: &str = "generic-rv64";

impl Processor {
    pub(super) fn set_riscv64_architecture(&mut self, name: &str) -> bool {
        let full = cxx::full_riscv_name(name).unwrap_or_default();
        let Some(list) = full.strip_prefix("rv64").filter(|list| list.starts_with('i')) else { return false };
        self.fall_back_to(BASELINE);
        self.extensions = list.split('_').filter_map(versioned).collect();
        self.base = self.extensions.iter().map(|(name, _)| (name.clone(), true)).collect();
        true
    }

    pub(super) fn set_riscv64_cpu(&mut self, name: &str) -> bool {
        self.cpu = BASELINE.to_owned();
        let is_known = self.set_riscv64_architecture(&cxx::riscv_name_of_cpu(name));
        self.cpu = name.to_owned();
        is_known
    }

    pub(super) fn add_riscv64_extension(&mut self, extension: &str) -> bool {
        let others: Vec<&str> =
            self.extensions.iter().map(|(name, _)| &**name).filter(|&name| name != extension).collect();
        self.set_riscv64_architecture(&format!("rv64{}_{extension}", others.join("_")))
    }
}

/// Reads `zba1p0`.
fn versioned(extension: &str) -> Option<(String, u32)> {
    let (rest, minor) = extension.rsplit_once('p')?;
    let name = rest.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let (major, minor): (u32, u32) = (rest[name.len()..].parse().ok()?, minor.parse().ok()?);
    Some((name.to_owned(), 1_000_000 * major + 1000 * minor))
}

pub fn tuning(name: &str) -> Option<String> {
    cxx::is_riscv_tuning(name).then(|| name.to_owned())
}

pub fn feature(name: &str, is_enabled: bool) -> Option<(&'static str, bool)> {
    Some(match name {
        "relax" => ("relax", is_enabled),
        "strict-align" => ("unaligned-scalar-mem", !is_enabled),
        _ => return None,
    })
}
