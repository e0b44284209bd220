//! x86-64's processors, whose features LLVM knows by the names of gcc's `-m` options.

use std::collections::BTreeSet;

use llvm_sys::target_machine::{LLVMGetHostCPUFeatures, LLVMGetHostCPUName};

use super::{Processor, switch};
use crate::{cxx, messages};

pub const BASELINE: &str = "x86-64";

impl Processor {
    pub(super) fn set_x86_64_cpu(&mut self, name: &str) -> bool {
        let Some(cpu) = resolve_cpu(name) else { return false };
        self.cpu = cpu;
        self.base.clear();
        if name == "native" {
            // A virtual machine may lack features of its model.
            // SAFETY: the text is ours to free.
            let features = unsafe { messages::take(LLVMGetHostCPUFeatures()) };
            self.base.extend(features.split(',').map(|feature| (feature[1..].to_owned(), feature.starts_with('+'))));
            self.base.sort();
        }
        true
    }

    pub(super) fn set_x86_64_feature(&mut self, name: &str, is_enabled: bool) -> bool {
        let names: &[&str] = match (name, is_enabled) {
            ("sse4", true) => &["sse4.2"],
            ("sse4", false) => &["sse4.1"],
            ("abm", _) => &["lzcnt", "popcnt"],
            ("80387", _) => &["x87"],
            ("general-regs-only", true) => {
                return ["x87", "mmx", "sse"].iter().all(|name| self.set_feature(name, false));
            }
            _ if cxx::implied_features(name, false).is_empty() => return false,
            _ => &[name],
        };
        self.requests.extend(names.iter().map(|&name| (name.to_owned(), is_enabled)));
        true
    }

    pub(super) fn x86_64_features(&self) -> BTreeSet<String> {
        let mut features: BTreeSet<String> = cxx::features_of_cpu(&self.cpu).into_iter().collect();
        for (name, is_enabled) in &self.base {
            switch(&mut features, name, *is_enabled);
        }
        for (name, is_enabled) in &self.requests {
            for name in cxx::implied_features(name, *is_enabled).into_iter().chain([name.clone()]) {
                switch(&mut features, &name, *is_enabled);
            }
        }
        // gcc turns these on together, though LLVM's tables hold them apart.
        for (leader, follower) in [("sse4.2", "popcnt"), ("sse4.2", "crc32"), ("avx", "xsave")] {
            if features.contains(leader) && !self.requests.iter().any(|(name, _)| name == follower) {
                features.insert(follower.to_owned());
            }
        }
        features
    }

    pub(super) fn x86_64_differences(&self) -> Vec<(String, bool)> {
        // LLVM's generic tuning splits `a + b + 4` in two, which suits only Intel's processors before 2019.
        let tuning = (self.tune() == "generic").then(|| ("slow-3ops-lea".to_owned(), false));
        if self.base.is_empty() && self.requests.is_empty() {
            return tuning.into_iter().collect();
        }
        let (wanted, given) = (self.features(), cxx::features_of_cpu(&self.cpu).into_iter().collect());
        let added = wanted.difference(&given).map(|name| (name.clone(), true));
        added.chain(given.difference(&wanted).map(|name| (name.clone(), false))).chain(tuning).collect()
    }
}

pub fn tuning(name: &str) -> Option<String> {
    if matches!(name, "generic" | "intel") { Some("generic".to_owned()) } else { resolve_cpu(name) }
}

fn resolve_cpu(name: &str) -> Option<String> {
    if name != "native" {
        return cxx::is_cpu(name).then(|| name.to_owned());
    }
    // SAFETY: the text is ours to free.
    let host = unsafe { messages::take(LLVMGetHostCPUName()) };
    Some(if cxx::is_cpu(&host) { host } else { BASELINE.to_owned() })
}
