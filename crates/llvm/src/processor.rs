//! Which processor the code is for, and the features that follow from that.

use std::collections::BTreeSet;

use cbcc_target::{Architecture, Target};
use llvm_sys::target_machine::{LLVMGetHostCPUFeatures, LLVMGetHostCPUName};

use crate::{cxx, messages};

/// What `-march=`, `-mtune=` and the `-m` feature options add up to. Each setter gives `false` for an unknown name.
#[derive(Clone, Debug)]
pub struct Processor {
    cpu: String,
    tune: Option<String>,
    /// What the host has and lacks, under `native`. A virtual machine may lack features of its model.
    host: Vec<(String, bool)>,
    /// Features turned on and off, in order. They outrank the processor's, wherever they stand.
    requests: Vec<(String, bool)>,
}

const BASELINE: &str = "x86-64";

impl Processor {
    pub fn baseline(target: &Target) -> Self {
        let cpu = match target.architecture {
            Architecture::X86_64 => BASELINE.to_owned(),
        };
        Self { cpu, tune: None, host: Vec::new(), requests: Vec::new() }
    }

    #[must_use]
    pub fn set_cpu(&mut self, name: &str) -> bool {
        let Some(cpu) = resolve_cpu(name) else { return false };
        self.cpu = cpu;
        self.host.clear();
        if name == "native" {
            // SAFETY: the text is ours to free.
            let features = unsafe { messages::take(LLVMGetHostCPUFeatures()) };
            self.host.extend(features.split(',').map(|feature| (feature[1..].to_owned(), feature.starts_with('+'))));
            self.host.sort();
        }
        true
    }

    #[must_use]
    pub fn set_tune(&mut self, name: &str) -> bool {
        let tune = if matches!(name, "generic" | "intel") { Some("generic".to_owned()) } else { resolve_cpu(name) };
        tune.map(|tune| self.tune = Some(tune)).is_some()
    }

    /// Takes gcc's name for a feature, such as `avx2` or `sse4.1`.
    #[must_use]
    pub fn set_feature(&mut self, name: &str, is_enabled: bool) -> bool {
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

    /// Applies one argument of `__attribute__((target(...)))`, or gives the item in it that is unknown.
    pub fn apply_attribute<'a>(&mut self, argument: &'a str) -> Result<(), &'a str> {
        for item in argument.split(',').map(str::trim) {
            let is_known = match (item.split_once('='), item.strip_prefix("no-")) {
                (Some(("arch", cpu)), _) => self.set_cpu(cpu),
                (Some(("tune", cpu)), _) => self.set_tune(cpu),
                (Some(pair), _) => pair == ("fpmath", "sse"),
                (None, Some(feature)) => self.set_feature(feature, false),
                (None, None) => item == "default" || self.set_feature(item, true),
            };
            if !is_known {
                return Err(item);
            }
        }
        Ok(())
    }

    pub fn cpu(&self) -> &str {
        &self.cpu
    }

    pub fn tune(&self) -> &str {
        self.tune.as_deref().unwrap_or(if self.cpu == BASELINE { "generic" } else { &self.cpu })
    }

    pub(crate) fn is_tuned(&self) -> bool {
        self.tune.is_some()
    }

    /// Every feature that is on, by LLVM's names, which are gcc's `-m` options.
    pub fn features(&self) -> BTreeSet<String> {
        let mut features: BTreeSet<String> = cxx::features_of_cpu(&self.cpu).into_iter().collect();
        let switch = |features: &mut BTreeSet<String>, name: String, is_enabled: bool| {
            if is_enabled {
                features.insert(name)
            } else {
                features.remove(&name)
            };
        };
        for (name, is_enabled) in &self.host {
            switch(&mut features, name.clone(), *is_enabled);
        }
        for (name, is_enabled) in &self.requests {
            for name in cxx::implied_features(name, *is_enabled).into_iter().chain([name.clone()]) {
                switch(&mut features, name, *is_enabled);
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

    /// How the features differ from those of [`Self::cpu`], as LLVM spells it.
    pub(crate) fn feature_string(&self) -> String {
        // LLVM's generic tuning splits `a + b + 4` in two, which suits only Intel's processors before 2019.
        let tuning = (self.tune() == "generic").then(|| "-slow-3ops-lea".to_owned());
        if self.host.is_empty() && self.requests.is_empty() {
            return tuning.unwrap_or_default();
        }
        let (wanted, given) = (self.features(), cxx::features_of_cpu(&self.cpu).into_iter().collect());
        let added = wanted.difference(&given).map(|name| format!("+{name}"));
        added
            .chain(given.difference(&wanted).map(|name| format!("-{name}")))
            .chain(tuning)
            .collect::<Vec<_>>()
            .join(",")
    }
}

fn resolve_cpu(name: &str) -> Option<String> {
    if name != "native" {
        return cxx::is_cpu(name).then(|| name.to_owned());
    }
    // SAFETY: the text is ours to free.
    let host = unsafe { messages::take(LLVMGetHostCPUName()) };
    Some(if cxx::is_cpu(&host) { host } else { BASELINE.to_owned() })
}
