//! `--target` and the `-m` options, whose meaning depends on it.
//!
//! Invariant: they are applied once the target is known, so it may stand anywhere on the command line.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use cbcc_llvm::{CodeModel, Processor, Relocation};
use cbcc_target::Architecture::{AArch64, RiscV64, X86_64};
use cbcc_target::{FloatPassing, TARGETS, Target};

use super::Settings;
use super::table::Value;

const AARCH64_MODELS: &[(&str, CodeModel)] =
    &[("tiny", CodeModel::Tiny), ("small", CodeModel::Small), ("large", CodeModel::Large)];
const RISCV64_MODELS: &[(&str, CodeModel)] =
    &[("medlow", CodeModel::Small), ("medany", CodeModel::Medium), ("large", CodeModel::Large)];
/// Whether branches, and returns, are protected.
const GUARDS: &[(&str, (bool, bool))] = &[
    ("none", (false, false)),
    ("bti", (true, false)),
    ("pac-ret", (false, true)),
    ("standard pac-ret+bti bti+pac-ret", (true, true)),
];
/// These ask for what cbcc or the linker does anyway, or cannot change what a program means.
const ALREADY_SO: &str = "-mlittle-endian -mno-red-zone -mno-save-restore -mexplicit-relocs -mno-explicit-relocs \
    -mriscv-attribute -minline-atomics -mfix-cortex-a53-843419 -mno-fix-cortex-a53-843419";
/// These mean the same on every target.
const COMMON: [&str; 3] = ["-momit-leaf-frame-pointer", "-mno-omit-leaf-frame-pointer", "-mllvm"];

pub fn is_machine_option(option: &[u8]) -> bool {
    option.starts_with(b"-m") || option == b"-ffixed-x18"
}

/// The option that a link named like `aarch64-linux-gnu-cbcc` stands for.
pub fn target_of_own_name() -> Option<OsString> {
    let command = PathBuf::from(std::env::args_os().next()?);
    let triple = command.file_name()?.to_str()?.strip_suffix("-cbcc").filter(|start| start.contains("-linux"))?;
    Some(format!("--target={triple}").into())
}

pub fn choose_target(settings: &mut Settings, triple: &str) -> Result<()> {
    let target = Target::named(triple).with_context(|| {
        let known = TARGETS.map(|target| target.multiarch).join(", ");
        let kin =
            TARGETS.into_iter().find(|target| target.names.iter().any(|name| triple.split('-').next() == Some(name)));
        let hint = kin.filter(|_| triple.ends_with("-elf") || triple.ends_with("-none"));
        let hint =
            hint.map(|kin| format!("; for bare metal, use `--target={} -ffreestanding -nostdlib`", kin.multiarch));
        format!("the target `{triple}` is not supported: cbcc compiles for {known}{}", hint.unwrap_or_default())
    })?;
    (settings.target, settings.code.target) = (target.clone(), target);
    settings.code.processor = Processor::baseline(target);
    settings.code_arguments.push(format!("--target={}", target.multiarch));
    settings.triple = Some(triple.to_owned());
    Ok(())
}

/// `in_tables` applies one of the options that the common tables hold, which are x86-64's.
pub fn apply(
    settings: &mut Settings,
    mut options: Vec<OsString>,
    in_tables: impl Fn(&mut Settings, &OsString) -> Result<()>,
) -> Result<()> {
    let architecture = settings.target.architecture;
    ensure!(
        architecture == X86_64 || !(settings.code.protect_branches || settings.code.protect_returns),
        "`-fcf-protection` is for x86-64; AArch64 has `-mbranch-protection=`"
    );
    if architecture == RiscV64 {
        suit_older_linkers(settings);
    }
    // `-march=` outranks `-mcpu=`, wherever it stands.
    options.sort_by_key(|option| !option.as_encoded_bytes().starts_with(b"-mcpu="));
    let mut abi = None;
    for option in &options {
        let text = &*option.to_string_lossy();
        if architecture == X86_64 || COMMON.contains(&text) {
            in_tables(settings, option)?;
        } else {
            settings.code_arguments.push(text.to_owned());
            apply_one(settings, text, &mut abi)?;
        }
    }
    if let Some(is_signed) = settings.char_is_signed {
        settings.target.char_is_signed = is_signed;
    }
    let passing = match (settings.code.processor.has_float_registers(), abi) {
        (_, Some(FloatPassing::Soft)) => FloatPassing::Soft,
        (true, _) => FloatPassing::Registers,
        (false, Some(_)) => bail!("`-mabi=lp64d` needs the D extension, which `-march=` leaves out"),
        (false, None) if architecture == RiscV64 => FloatPassing::Soft,
        (false, None) => FloatPassing::Impossible,
    };
    settings.target.set_float_passing(passing);
    settings.code.soft_floats = passing == FloatPassing::Soft;
    let code = &settings.code;
    ensure!(
        architecture == X86_64 || code.code_model != CodeModel::Large || code.relocation == Relocation::Static,
        "`-mcmodel=large` needs `-fno-pie` on {}",
        settings.target.name()
    );
    Ok(())
}

/// DWARF 5 for code that the linker may shorten has relocations on which binutils crashes before version 2.41.
fn suit_older_linkers(settings: &mut Settings) {
    if settings.code.dwarf_version >= 5 {
        _ = settings.code.processor.set_feature("relax", false);
    }
}

fn apply_one(settings: &mut Settings, option: &str, abi: &mut Option<FloatPassing>) -> Result<()> {
    let (target, code) = (&settings.target, &mut settings.code);
    let known = ["-march=", "-mcpu=", "-mtune=", "-mabi=", "-mcmodel=", "-mbranch-protection="];
    let name = known.into_iter().find(|name| option.starts_with(name)).unwrap_or_default();
    let text = &option[name.len()..];
    let value = Value { option: name, raw: text.into() };
    match (name, target.architecture) {
        ("-march=", _) => {
            ensure!(code.processor.set_architecture(text), "`{option}` names no known version of {}", target.name());
        }
        ("-mcpu=", _) => ensure!(code.processor.set_cpu(text), value.unknown_processor()),
        ("-mtune=", _) => ensure!(code.processor.set_tune(text), value.unknown_processor()),
        ("-mabi=", AArch64) => value.among(&[("lp64", ())])?,
        ("-mabi=", _) => *abi = Some(value.among(&[("lp64d", FloatPassing::Registers), ("lp64", FloatPassing::Soft)])?),
        ("-mcmodel=", AArch64) => code.code_model = value.among(AARCH64_MODELS)?,
        ("-mcmodel=", _) => code.code_model = value.among(RISCV64_MODELS)?,
        ("-mbranch-protection=", AArch64) => (code.protect_branches, code.protect_returns) = value.among(GUARDS)?,
        _ if ALREADY_SO.split(' ').any(|harmless| harmless == option) => {}
        // RISC-V says so with its extensions.
        (_, RiscV64) if option == "-mgeneral-regs-only" => {
            bail!("`{option}` is not an option for riscv64; use `-march=rv64imac -mabi=lp64`")
        }
        _ => {
            let (feature, is_enabled) = option.strip_prefix("-mno-").map_or((&option[2..], true), |name| (name, false));
            ensure!(
                code.processor.set_feature(feature, is_enabled),
                "`{option}` is not an option for {}",
                target.name()
            );
        }
    }
    Ok(())
}
