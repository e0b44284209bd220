//! The macros that say what the `-m` options chose.
//!
//! Invariant: none promises intrinsics that cbcc does not ship, since code that sees it includes their header.

use std::collections::BTreeSet;

use cbcc_llvm::{CodeModel, Relocation};
use cbcc_target::Architecture;

use crate::options::Settings;

/// Names, their value, and whether they are defined.
type Row<'a> = (&'a str, u32, bool);

pub fn definitions(settings: &Settings, features: &BTreeSet<String>) -> String {
    let code = &settings.code;
    let has = |feature: &str| features.contains(feature);
    let (model, has_floats) = (code.code_model, code.processor.has_float_registers());
    let protection = u32::from(code.protect_branches) + 2 * u32::from(code.protect_returns);
    match settings.target.architecture {
        Architecture::X86_64 => lines(&[
            ("__code_model_small__", 1, model == CodeModel::Small),
            ("__code_model_kernel__", 1, model == CodeModel::Kernel),
            ("__code_model_medium__", 1, model == CodeModel::Medium),
            ("__code_model_large__", 1, model == CodeModel::Large),
            ("__MMX__", 1, has("mmx")),
            ("__SSE__ __SSE_MATH__", 1, has("sse")),
            ("__SSE2__ __SSE2_MATH__", 1, has("sse2")),
            ("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_16", 1, has("cx16")),
            ("__CET__", protection, protection != 0),
        ]),
        Architecture::AArch64 => lines(&[
            ("__AARCH64_CMODEL_TINY__", 1, model == CodeModel::Tiny),
            ("__AARCH64_CMODEL_SMALL__", 1, model == CodeModel::Small),
            ("__AARCH64_CMODEL_LARGE__", 1, model == CodeModel::Large),
            ("__ARM_ARCH", if features.iter().any(|name| name.starts_with("v9")) { 9 } else { 8 }, true),
            ("__ARM_FP", 14, has_floats),
            ("__ARM_FEATURE_FMA __ARM_FEATURE_NUMERIC_MAXMIN __FP_FAST_FMA __FP_FAST_FMAF", 1, has_floats),
            ("__ARM_FEATURE_UNALIGNED", 1, !has("strict-align")),
            ("__ARM_FEATURE_BTI_DEFAULT", 1, code.protect_branches),
            ("__ARM_FEATURE_PAC_DEFAULT", 1, code.protect_returns),
        ]),
        Architecture::RiscV64 => {
            let is_pic = code.relocation != Relocation::Static;
            let version = |(name, version): &(String, u32)| format!("#define __riscv_{name} {version}\n");
            code.processor.extensions().iter().map(version).collect::<String>()
                + &lines(&[
                    ("__riscv_cmodel_medlow", 1, model == CodeModel::Small && !is_pic),
                    ("__riscv_cmodel_medany", 1, model == CodeModel::Medium || is_pic),
                    ("__riscv_cmodel_large", 1, model == CodeModel::Large),
                    ("__riscv_cmodel_pic", 1, is_pic),
                    ("__riscv_mul __riscv_div __riscv_muldiv", 1, has("m")),
                    ("__riscv_atomic", 1, has("a")),
                    ("__riscv_compressed", 1, has("c")),
                    ("__riscv_flen", if has_floats { 64 } else { 32 }, has("f")),
                    ("__riscv_fdiv __riscv_fsqrt __FP_FAST_FMAF", 1, has("f")),
                    ("__FP_FAST_FMA", 1, has_floats),
                    ("__riscv_float_abi_double", 1, !code.soft_floats),
                    ("__riscv_float_abi_soft", 1, code.soft_floats),
                ])
        }
    }
}

fn lines(rows: &[Row]) -> String {
    let defined = rows.iter().filter(|&&(_, _, holds)| holds);
    defined
        .flat_map(|(names, value, _)| names.split(' ').map(move |name| format!("#define {name} {value}\n")))
        .collect()
}
