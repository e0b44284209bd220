//! AArch64's processors, whose names and versions take modifiers, as in `armv8.2-a+crc+nofp`.

use super::Processor;
use crate::cxx;

pub const BASELINE: &str = "generic";
const FLOATS: &str = "fp-armv8";

impl Processor {
    pub(super) fn set_aarch64_architecture(&mut self, text: &str) -> bool {
        let Some((name, modifiers)) = split(text) else { return false };
        let Some(version) = name.strip_prefix("arm").filter(|_| name.ends_with("-a") && cxx::is_arm_version(name))
        else {
            return false;
        };
        self.fall_back_to(BASELINE);
        self.base = [(version.replace('-', ""), true)].into_iter().chain(modifiers).collect();
        true
    }

    pub(super) fn set_aarch64_cpu(&mut self, text: &str) -> bool {
        let Some((name, modifiers)) = split(text) else { return false };
        tuning(name).map(|cpu| (self.cpu, self.base) = (cpu, modifiers)).is_some()
    }
}

fn split(text: &str) -> Option<(&str, Vec<(String, bool)>)> {
    let (name, rest) = text.split_at(text.find('+').unwrap_or(text.len()));
    Some((name, modifiers(rest)?))
}

pub fn modifiers(text: &str) -> Option<Vec<(String, bool)>> {
    let feature = |modifier: &str| {
        let spelled = cxx::arm_feature(modifier);
        Some((spelled.get(1..)?.to_owned(), spelled.starts_with('+')))
    };
    text.split('+').skip(1).map(feature).collect()
}

pub fn tuning(name: &str) -> Option<String> {
    cxx::is_arm_cpu(name).then(|| name.to_owned())
}

pub fn feature(name: &str, is_enabled: bool) -> Option<(&'static str, bool)> {
    Some(match name {
        "general-regs-only" if is_enabled => (FLOATS, false),
        "strict-align" => ("strict-align", is_enabled),
        "outline-atomics" => ("outline-atomics", is_enabled),
        "fix-cortex-a53-835769" => ("fix-cortex-a53-835769", is_enabled),
        "fixed-x18" => ("reserve-x18", is_enabled),
        _ => return None,
    })
}

pub fn has_floats<'a>(features: impl DoubleEndedIterator<Item = &'a (String, bool)>) -> bool {
    let mut deciding = features.rev().filter(|(name, is_enabled)| name == FLOATS || (*is_enabled && name == "neon"));
    deciding.next().is_none_or(|&(_, is_enabled)| is_enabled)
}
