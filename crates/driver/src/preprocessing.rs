//! What the preprocessor needs from the command line: where headers are, and the macros that options define.

use std::collections::BTreeSet;
use std::env;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use cbcc_ir::Sanitizer;
use cbcc_llvm::{FastMath, Relocation, StackProtector};
use cbcc_preprocess::{Features, Mode, Options};

use crate::options::{Language, Settings};
use crate::{machine_macros, toolchain};

pub fn options(settings: &Settings, language: Language, features: &BTreeSet<String>) -> Options {
    let mut options = settings.preprocess.clone();
    options.mode = match language {
        Language::C | Language::Header => Mode::C,
        Language::Preprocessed => Mode::Preprocessed,
        Language::Assembly | Language::AssemblyWithDirectives => Mode::Assembler,
    };
    options.features = Features {
        has_builtin: cbcc_check::has_builtin,
        has_attribute: cbcc_check::has_attribute,
        has_c_attribute: cbcc_check::has_c_attribute,
    };
    options.predefined = predefined(settings, features);
    add_folders(&mut options, settings);
    options
}

fn add_folders(options: &mut Options, settings: &Settings) {
    let root = toolchain::root(settings);
    let Options { quote_folders, include_folders, isystem_folders, after_folders, .. } = options;
    for folder in [quote_folders, include_folders, isystem_folders, after_folders].into_iter().flatten() {
        if let Ok(within) = folder.strip_prefix("=").or_else(|_| folder.strip_prefix("$SYSROOT")) {
            *folder = root.join(within);
        }
    }
    options.include_folders.extend(folders_in("CPATH"));
    options.isystem_folders.extend(folders_in("C_INCLUDE_PATH"));
    options.embedded_headers = settings.standard_includes;
    if settings.standard_includes {
        options.system_folders.extend(toolchain::header_folders(settings));
        options.missing_header_help = toolchain::missing_library(settings, &options.system_folders);
    }
}

/// As in `PATH`, an empty entry is the current folder.
fn folders_in(variable: &str) -> Vec<PathBuf> {
    let list = env::var_os(variable).filter(|list| !list.is_empty());
    let named = |folder: PathBuf| if folder.as_os_str().as_bytes().is_empty() { ".".into() } else { folder };
    list.iter().flat_map(env::split_paths).map(named).collect()
}

/// The search path in gcc's words, which CMake and Meson read from `-v`.
pub fn search_list(settings: &Settings) -> String {
    let mut options = settings.preprocess.clone();
    add_folders(&mut options, settings);
    let lines = |folders: &[PathBuf]| folders.iter().map(|at| format!(" {}\n", at.display())).collect::<String>();
    let angled = [options.include_folders, options.isystem_folders, options.system_folders, options.after_folders];
    format!(
        "#include \"...\" search starts here:\n{}#include <...> search starts here:\n{}End of search list.\n",
        lines(&options.quote_folders),
        lines(&angled.concat())
    )
}

fn predefined(settings: &Settings, features: &BTreeSet<String>) -> String {
    let (code, math) = (&settings.code, settings.code.fast_math);
    let mut text = format!("#define __STDC_HOSTED__ {}\n", u8::from(!settings.preprocess.freestanding));
    if settings.preprocess.only_standard_macros {
        return text;
    }
    let is_finite = math.no_nans && math.no_infinities;
    text += &format!("#define __FINITE_MATH_ONLY__ {}\n", u8::from(is_finite));
    text += &machine_macros::definitions(settings, features);
    if (FastMath { contract: false, ..math }) != FastMath::default() {
        text += "#undef __GCC_IEC_559\n#define __GCC_IEC_559 0\n";
        text += "#undef __GCC_IEC_559_COMPLEX\n#define __GCC_IEC_559_COMPLEX 0\n";
    }
    let conditional = [
        ("__OPTIMIZE__", 1, settings.optimises()),
        ("__OPTIMIZE_SIZE__", 1, settings.favours_size()),
        ("__NO_INLINE__", 1, !settings.optimises() || !code.inline),
        ("__GNUC_GNU_INLINE__", 1, settings.gnu89_inline()),
        ("__GNUC_STDC_INLINE__", 1, !settings.gnu89_inline()),
        ("__CHAR_UNSIGNED__", 1, !settings.target.char_is_signed),
        ("_REENTRANT", 1, settings.pthread),
        ("__PIC__", 2, code.relocation != Relocation::Static),
        ("__pic__", 2, code.relocation != Relocation::Static),
        ("__PIE__", 2, code.relocation == Relocation::Pie),
        ("__pie__", 2, code.relocation == Relocation::Pie),
        ("__FAST_MATH__", 1, is_finite && math.reassociate && !settings.semantics.math_errno),
        ("__NO_MATH_ERRNO__", 1, !settings.semantics.math_errno),
        ("__ASSOCIATIVE_MATH__", 1, math.reassociate),
        ("__RECIPROCAL_MATH__", 1, math.reciprocals),
        ("__NO_SIGNED_ZEROS__", 1, math.no_signed_zeros),
        ("__SSP__", 1, code.stack_protector == StackProtector::Basic),
        ("__SSP_ALL__", 2, code.stack_protector == StackProtector::All),
        ("__SSP_STRONG__", 3, code.stack_protector == StackProtector::Strong),
        ("__SANITIZE_ADDRESS__", 1, code.sanitizer == Some(Sanitizer::Address)),
        ("__SANITIZE_THREAD__", 1, code.sanitizer == Some(Sanitizer::Thread)),
    ];
    for (name, value, _) in conditional.into_iter().filter(|&(_, _, holds)| holds) {
        text += &format!("#define {name} {value}\n");
    }
    text
}
