//! Which processor the code is for, and the features that follow from that.

mod aarch64;
mod riscv64;
mod x86_64;

use std::collections::BTreeSet;

use cbcc_target::{Architecture, Target};

/// What `-march=`, `-mcpu=`, `-mtune=` and the feature options add up to. Each setter gives `false` for an unknown name.
#[derive(Clone, Debug)]
pub struct Processor {
    architecture: Architecture,
    cpu: String,
    tune: Option<String>,
    /// What is known to be on or off beyond what `cpu` implies.
    base: Vec<(String, bool)>,
    /// Features turned on and off, in order. They outrank the processor's, wherever they stand.
    requests: Vec<(String, bool)>,
    /// RISC-V's extensions, each with its version as the macros give it.
    extensions: Vec<(String, u32)>,
}

impl Processor {
    pub fn baseline(target: &Target) -> Self {
        let architecture = target.architecture;
        let cpu = match architecture {
            Architecture::X86_64 => x86_64::BASELINE,
            Architecture::AArch64 => aarch64::BASELINE,
            Architecture::RiscV64 => riscv64::BASELINE,
        };
        let (base, requests, extensions) = Default::default();
        let mut processor = Self { architecture, cpu: cpu.to_owned(), tune: None, base, requests, extensions };
        if architecture == Architecture::RiscV64 {
            assert!(processor.set_architecture("rv64gc") && processor.set_feature("relax", true));
        }
        processor
    }

    /// `-march=`. After `-mcpu=`, it leaves that only the tuning.
    #[must_use]
    pub fn set_architecture(&mut self, name: &str) -> bool {
        match self.architecture {
            Architecture::X86_64 => self.set_x86_64_cpu(name),
            Architecture::AArch64 => self.set_aarch64_architecture(name),
            Architecture::RiscV64 => self.set_riscv64_architecture(name),
        }
    }

    /// `-mcpu=`.
    #[must_use]
    pub fn set_cpu(&mut self, name: &str) -> bool {
        match self.architecture {
            Architecture::X86_64 => self.set_x86_64_cpu(name),
            Architecture::AArch64 => self.set_aarch64_cpu(name),
            Architecture::RiscV64 => self.set_riscv64_cpu(name),
        }
    }

    #[must_use]
    pub fn set_tune(&mut self, name: &str) -> bool {
        let tune = match self.architecture {
            Architecture::X86_64 => x86_64::tuning(name),
            Architecture::AArch64 => aarch64::tuning(name),
            Architecture::RiscV64 => riscv64::tuning(name),
        };
        tune.map(|tune| self.tune = Some(tune)).is_some()
    }

    /// Takes the name in one of gcc's `-m` options, such as `avx2` or `strict-align`.
    #[must_use]
    pub fn set_feature(&mut self, name: &str, is_enabled: bool) -> bool {
        let request = match self.architecture {
            Architecture::X86_64 => return self.set_x86_64_feature(name, is_enabled),
            Architecture::AArch64 => aarch64::feature(name, is_enabled),
            Architecture::RiscV64 => riscv64::feature(name, is_enabled),
        };
        request.map(|(name, is_enabled)| self.requests.push((name.to_owned(), is_enabled))).is_some()
    }

    /// Applies one argument of `__attribute__((target(...)))`, or gives the item in it that is unknown.
    pub fn apply_attribute<'a>(&mut self, argument: &'a str) -> Result<(), &'a str> {
        for item in argument.split([',', ';']).map(str::trim) {
            let is_known = match (item.split_once('='), item.strip_prefix("no-")) {
                _ if item.trim_start_matches("arch=").starts_with('+') => self.extend(item.trim_start_matches("arch=")),
                (Some(("arch", name)), _) => self.set_architecture(name),
                (Some(("cpu", name)), _) => self.set_cpu(name),
                (Some(("tune", name)), _) => self.set_tune(name),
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

    /// Takes extensions that each start with `+`.
    fn extend(&mut self, extensions: &str) -> bool {
        match self.architecture {
            Architecture::X86_64 => false,
            Architecture::AArch64 => aarch64::modifiers(extensions).map(|found| self.requests.extend(found)).is_some(),
            Architecture::RiscV64 => self.add_riscv64_extension(&extensions[1..]),
        }
    }

    /// Keeps the tuning of a processor that was named, but not its features.
    fn fall_back_to(&mut self, baseline: &str) {
        if self.cpu != baseline {
            self.tune.get_or_insert(std::mem::replace(&mut self.cpu, baseline.to_owned()));
        }
    }

    pub fn cpu(&self) -> &str {
        &self.cpu
    }

    pub fn tune(&self) -> &str {
        self.tune.as_deref().unwrap_or(if self.cpu == x86_64::BASELINE { "generic" } else { &self.cpu })
    }

    pub(crate) fn is_tuned(&self) -> bool {
        self.tune.is_some()
    }

    pub fn extensions(&self) -> &[(String, u32)] {
        &self.extensions
    }

    /// Features that are on, by LLVM's names. On AArch64 it leaves out those that are only implied.
    pub fn features(&self) -> BTreeSet<String> {
        if self.architecture == Architecture::X86_64 {
            return self.x86_64_features();
        }
        let mut features = BTreeSet::new();
        self.base.iter().chain(&self.requests).for_each(|(name, is_enabled)| switch(&mut features, name, *is_enabled));
        features
    }

    /// Whether there are registers in which the usual ABI can pass a `double`.
    pub fn has_float_registers(&self) -> bool {
        match self.architecture {
            Architecture::X86_64 => self.requests.is_empty() || self.features().contains("sse"),
            Architecture::AArch64 => aarch64::has_floats(self.base.iter().chain(&self.requests)),
            Architecture::RiscV64 => self.features().contains("d"),
        }
    }

    /// How the features differ from those of [`Self::cpu`], as LLVM spells it.
    pub(crate) fn feature_string(&self) -> String {
        let differences = match self.architecture {
            Architecture::X86_64 => self.x86_64_differences(),
            _ => [&self.base[..], &self.requests].concat(),
        };
        let spell = |(name, is_enabled): &(String, bool)| format!("{}{name}", if *is_enabled { '+' } else { '-' });
        differences.iter().map(spell).collect::<Vec<_>>().join(",")
    }
}

fn switch(features: &mut BTreeSet<String>, name: &str, is_enabled: bool) {
    if is_enabled {
        features.insert(name.to_owned())
    } else {
        features.remove(name)
    };
}
