//! The options that stand alone, and those that take a value.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use cbcc_ir::{TlsModel, Visibility};
use cbcc_llvm::{CodeModel, Level};
use cbcc_preprocess::{MacroDump, MacroOption};
use cbcc_source::{Dialect, Standard};

use self::Form::{Either, Joined, Separate};
use super::arguments::unknown;
use super::{DebugLevel, Goal, Input, Language, Query, Settings, sanitizers, switches};
use crate::dependencies::quote;

/// Spellings, and what to do. The action gets the spelling that was used.
type Flag = (&'static str, fn(&mut Settings, &str));

pub const FLAGS: &[Flag] = &[
    ("-c", |s, _| s.stop_at(Goal::Object)),
    ("-S", |s, _| s.stop_at(Goal::Assembly)),
    ("-E", |s, _| s.stop_at(Goal::Preprocessed)),
    ("-fsyntax-only", |s, _| s.stop_at(Goal::Checked)),
    ("-emit-llvm", |s, _| s.emits_llvm = true),
    ("-v --verbose", |s, _| s.verbose = true),
    ("-###", |s, _| s.dry_run = true),
    ("--help -h", |s, _| s.queries.push(Query::Help)),
    ("--version", |s, _| s.queries.push(Query::Version)),
    ("-dumpmachine -print-multiarch --print-multiarch", |s, _| s.queries.push(Query::Machine)),
    ("-dumpversion", |s, _| s.queries.push(Query::GccVersion { is_full: false })),
    ("-dumpfullversion", |s, _| s.queries.push(Query::GccVersion { is_full: true })),
    ("-print-sysroot --print-sysroot", |s, _| s.queries.push(Query::Sysroot)),
    ("-print-gdb-script --print-gdb-script", |s, _| s.queries.push(Query::GdbScript)),
    // The preprocessor.
    ("-ansi", |s, _| s.preprocess.dialect = Dialect { standard: Standard::C89, gnu: false }),
    ("-fno-meta", |s, _| s.meta.segment = None),
    ("-trigraphs", |s, _| s.preprocess.trigraphs = true),
    ("-undef", |s, _| s.preprocess.only_standard_macros = true),
    ("-nostdinc", |s, _| s.standard_includes = false),
    ("-P", |s, _| s.text.omit_line_markers = true),
    ("-C -CC", |s, _| s.text.keep_comments = true),
    ("-dM", |s, _| s.text.macros = MacroDump::Only),
    ("-dD", |s, _| s.text.macros = MacroDump::InPlace),
    ("-M -MM -MD -MMD", |s, name| {
        s.dependencies.are_wanted = true;
        s.dependencies.omit_system_headers = name.starts_with("-MM");
        s.stop_at(if name.ends_with('D') { Goal::Program } else { Goal::Dependencies });
    }),
    ("-MP", |s, _| s.dependencies.phony_targets = true),
    ("-MG", |s, _| s.preprocess.tolerate_missing_headers = true),
    // Messages.
    ("-w", |s, _| s.policy.silent = true),
    ("-pedantic --pedantic", |s, _| _ = s.policy.apply("pedantic")),
    ("-pedantic-errors --pedantic-errors", |s, _| s.policy.pedantic_errors = true),
    ("-fdiagnostics-plain-output", |s, _| (s.appearance.colour, s.appearance.shows_source) = (false, false)),
    // Code.
    ("-g0 -ggdb0", |s, _| s.debug = DebugLevel::None),
    ("-g1 -ggdb1 -gline-tables-only -gmlt", |s, _| s.debug = DebugLevel::Lines),
    ("-g -g2 -g3 -ggdb -ggdb2 -ggdb3 -gdwarf", |s, _| s.debug = DebugLevel::Full),
    // Linking.
    ("-pthread", |s, name| {
        s.pthread = true;
        s.link_arguments.push(name.into());
    }),
    (
        "-shared -static -static-pie -pie -no-pie -r -s -rdynamic -nostdlib -nostartfiles -nodefaultlibs -nolibc \
         -static-libasan -static-libtsan -static-liblsan -static-libgcc -shared-libgcc -static-libstdc++ -symbolic",
        |s, name| s.link_arguments.push(name.into()),
    ),
    ("--shared --static", |s, name| s.link_arguments.push(name[1..].into())),
    ("-export-dynamic", |s, _| s.link_arguments.push("-rdynamic".into())),
];

/// Where an option's value stands.
pub enum Form {
    Joined,
    Separate,
    Either,
}

pub struct Value {
    pub option: &'static str,
    pub raw: OsString,
}

/// Spellings, the form, and what to do. Of the spellings that an argument starts with, the longest wins.
type Valued = (&'static str, Form, fn(&mut Settings, &Value) -> Result<()>);

/// Makes an action of a statement, which may use `?`.
macro_rules! act {
    (|$settings:pat_param, $value:pat_param| $action:expr) => {
        |$settings, $value| {
            $action;
            Ok(())
        }
    };
}

pub const VALUED: &[Valued] = &[
    ("-o --output=", Either, act!(|s, v| s.output = Some(v.path()))),
    ("-x", Either, act!(|s, v| s.language = v.among(LANGUAGES)?)),
    ("--emit=", Joined, emit),
    ("-fthreads=", Joined, act!(|s, v| s.threads = Some(v.number()?).filter(|&count| count > 0))),
    ("-print- --print-", Joined, linker_query),
    ("--completion=", Joined, act!(|s, v| s.queries.push(Query::Completions(v.text()?.to_owned())))),
    ("--target= -target", Either, |s, v| super::machine::choose_target(s, v.text()?)),
    // The preprocessor.
    ("-D", Either, act!(|s, v| s.preprocess.macros.push(MacroOption::Define(v.bytes().to_vec())))),
    ("-U", Either, act!(|s, v| s.preprocess.macros.push(MacroOption::Undefine(v.bytes().to_vec())))),
    ("-I", Either, act!(|s, v| s.preprocess.include_folders.push(v.path()))),
    ("-iquote", Either, act!(|s, v| s.preprocess.quote_folders.push(v.path()))),
    ("-isystem", Either, act!(|s, v| s.preprocess.isystem_folders.push(v.path()))),
    ("-idirafter", Either, act!(|s, v| s.preprocess.after_folders.push(v.path()))),
    ("--embed-dir=", Joined, act!(|s, v| s.preprocess.embed_folders.push(v.path()))),
    ("-include --include=", Either, act!(|s, v| s.preprocess.include_files.push(v.path()))),
    ("-imacros", Either, act!(|s, v| s.preprocess.macro_files.push(v.path()))),
    ("-isysroot", Either, act!(|s, v| s.sysroot = Some(v.path()))),
    ("--sysroot= --sysroot", Either, |s, v| {
        s.sysroot = Some(v.path());
        s.link_arguments.push(v.after("--sysroot="));
        Ok(())
    }),
    ("-MF", Either, act!(|s, v| s.dependencies.file = Some(v.path()))),
    ("-MT", Either, act!(|s, v| s.dependencies.targets.push(v.bytes().to_vec()))),
    ("-MQ", Either, act!(|s, v| s.dependencies.targets.push(quote(v.bytes())))),
    ("-finput-charset= -fexec-charset=", Joined, act!(|_, v| v.among(&[("UTF-8 utf-8 UTF8 utf8", ())])?)),
    ("-ffile-prefix-map= -fmacro-prefix-map= -fdebug-prefix-map=", Joined, prefix_map),
    // The language.
    ("-std= --std=", Joined, standard),
    ("-fvisibility=", Joined, act!(|s, v| s.semantics.visibility = v.among(VISIBILITIES)?)),
    ("-fno-builtin-", Joined, act!(|s, v| s.code.no_builtin_names.push(v.text()?.to_owned()))),
    ("-fpack-struct=", Joined, |s, v| {
        s.semantics.pack = Some(v.among(&[("1", 1), ("2", 2), ("4", 4), ("8", 8), ("16", 16)])?);
        Ok(())
    }),
    ("-fenvironment=", Joined, act!(|s, v| s.setjmp_environment = v.among(&[("direct", false), ("setjmp", true)])?)),
    ("-fmeta=", Joined, meta),
    ("-ffp-contract=", Joined, act!(|s, v| s.code.fast_math.contract = v.among(&[("off on", false), ("fast", true)])?)),
    // Messages.
    ("-W", Joined, warning),
    ("-Rpass= -Rpass-missed=", Joined, act!(|s, v| s.policy.remarks.push(v.among(&[("fuse .*", "fuse")])?.into()))),
    ("-fmax-errors= -ferror-limit=", Joined, |s, v| {
        s.appearance.error_limit = Some(v.number()?).filter(|&limit| limit > 0).unwrap_or(usize::MAX);
        Ok(())
    }),
    ("-fdiagnostics-format=", Joined, |s, v| {
        use cbcc_diagnostics::Format::*;
        s.appearance.format =
            v.among(&[("text", Text), ("sarif sarif-stderr", Sarif), ("sarif-file", TextAndSarifFile)])?;
        Ok(())
    }),
    ("-fdiagnostics-color=", Joined, |s, v| {
        let choice = v.among(&[("always", Some(true)), ("never", Some(false)), ("auto", None)])?;
        s.appearance.colour = choice.unwrap_or_else(crate::system::output::wants_colour);
        Ok(())
    }),
    // Code.
    ("-O", Joined, level),
    ("-flto=", Joined, act!(|s, _| s.lto = true)),
    ("--param", Separate, |_, _| Ok(())),
    ("-gdwarf-", Joined, |s, v| {
        (s.debug, s.code.dwarf_version) = (DebugLevel::Full, v.among(&[("2", 2), ("3", 3), ("4", 4), ("5", 5)])?);
        Ok(())
    }),
    ("-fdebug-compilation-dir=", Joined, act!(|s, v| s.code.compilation_folder = v.path())),
    ("-fsanitize= -fno-sanitize=", Joined, act!(|s, v| sanitizers::choose(s, v.text()?, v.option == "-fsanitize="))),
    ("-ftls-model=", Joined, act!(|s, v| s.code.tls_model = v.among(TLS_MODELS)?)),
    ("-fcf-protection=", Joined, act!(|s, v| (s.code.protect_branches, s.code.protect_returns) = v.among(GUARDS)?)),
    ("-march=", Joined, act!(|s, v| ensure!(s.code.processor.set_cpu(v.text()?), v.unknown_processor()))),
    ("-mtune=", Joined, act!(|s, v| ensure!(s.code.processor.set_tune(v.text()?), v.unknown_processor()))),
    ("-mcmodel=", Joined, act!(|s, v| s.code.code_model = v.among(CODE_MODELS)?)),
    ("-masm=", Joined, act!(|s, v| s.code.intel_syntax = v.among(&[("att", false), ("intel", true)])?)),
    ("-m -mno-", Joined, |s, v| {
        let is_known = s.code.processor.set_feature(v.text()?, v.option == "-m");
        if is_known { Ok(()) } else { Err(unknown(&v.after(v.option).to_string_lossy())) }
    }),
    // The assembler and the linker.
    ("-Wa,", Joined, |s, v| {
        s.assembler_arguments.extend(v.bytes().split(|&byte| byte == b',').map(|word| OsStr::from_bytes(word).into()));
        Ok(())
    }),
    ("-Xassembler", Separate, act!(|s, v| s.assembler_arguments.push(v.raw.clone()))),
    ("-l -Wl,", Either, act!(|s, v| s.inputs.push(Input::LinkOption(v.after(v.option))))),
    ("-Xlinker", Separate, act!(|s, v| s.inputs.extend([v.option.into(), v.raw.clone()].map(Input::LinkOption)))),
    ("-L -B -T -fuse-ld= --ld-path= --entry=", Either, act!(|s, v| s.link_arguments.push(v.after(v.option)))),
    ("-u -e -z", Separate, act!(|s, v| s.link_arguments.extend([v.option.into(), v.raw.clone()]))),
];

const LANGUAGES: &[(&str, Option<Language>)] = &[
    ("c cbc", Some(Language::C)),
    ("c-header", Some(Language::Header)),
    ("cpp-output", Some(Language::Preprocessed)),
    ("assembler", Some(Language::Assembly)),
    ("assembler-with-cpp", Some(Language::AssemblyWithDirectives)),
    ("none", None),
];
const VISIBILITIES: &[(&str, Visibility)] =
    &[("default", Visibility::Default), ("protected", Visibility::Protected), ("hidden internal", Visibility::Hidden)];
const TLS_MODELS: &[(&str, TlsModel)] = &[
    ("global-dynamic", TlsModel::General),
    ("local-dynamic", TlsModel::LocalDynamic),
    ("initial-exec", TlsModel::InitialExec),
    ("local-exec", TlsModel::LocalExec),
];
const CODE_MODELS: &[(&str, CodeModel)] = &[
    ("small", CodeModel::Small),
    ("kernel", CodeModel::Kernel),
    ("medium", CodeModel::Medium),
    ("large", CodeModel::Large),
];
/// Whether branches, and returns, are protected.
const GUARDS: &[(&str, (bool, bool))] =
    &[("full", (true, true)), ("branch", (true, false)), ("return", (false, true)), ("none", (false, false))];
const STANDARDS: &[(&str, Standard)] = &[
    ("c89 c90 gnu89 gnu90 iso9899:1990", Standard::C89),
    ("iso9899:199409", Standard::C94),
    ("c99 c9x gnu99 gnu9x iso9899:1999", Standard::C99),
    ("c11 c1x gnu11 gnu1x iso9899:2011", Standard::C11),
    ("c17 c18 gnu17 gnu18 iso9899:2017 iso9899:2018", Standard::C17),
    ("c23 c2x gnu23 gnu2x iso9899:2024", Standard::C23),
];

impl Value {
    fn bytes(&self) -> &[u8] {
        self.raw.as_bytes()
    }

    fn path(&self) -> PathBuf {
        PathBuf::from(&self.raw)
    }

    fn after(&self, start: &str) -> OsString {
        [OsStr::new(start), &self.raw].into_iter().collect()
    }

    fn text(&self) -> Result<&str> {
        self.raw.to_str().with_context(|| format!("the value of `{}` is not UTF-8", self.option))
    }

    fn number(&self) -> Result<usize> {
        self.text()?.parse().map_err(|_| anyhow!("`{}` takes a number, not `{}`", self.option, self.raw.display()))
    }

    pub(super) fn among<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let found = choices.iter().find(|(names, _)| names.split(' ').any(|name| self.raw == name));
        found.map(|&(_, choice)| choice).with_context(|| {
            let names: Vec<&str> = choices.iter().flat_map(|(names, _)| names.split(' ')).collect();
            format!("`{}` does not take `{}`; it takes {}", self.option, self.raw.display(), names.join(", "))
        })
    }

    pub(super) fn unknown_processor(&self) -> anyhow::Error {
        anyhow!("`{}{}` names no known processor", self.option, self.raw.display())
    }
}

fn emit(settings: &mut Settings, value: &Value) -> Result<()> {
    let stages = [
        ("ast", Goal::Tree),
        ("ir", Goal::Ir),
        ("llvm", Goal::Assembly),
        ("asm", Goal::Assembly),
        ("obj", Goal::Object),
    ];
    settings.stop_at(value.among(&stages)?);
    settings.emits_llvm = value.raw == "llvm";
    Ok(())
}

fn linker_query(settings: &mut Settings, value: &Value) -> Result<()> {
    let question = value.bytes().split(|&byte| byte == b'=').next().unwrap_or_default();
    let known = "search-dirs libgcc-file-name file-name prog-name multi-directory multi-lib multi-os-directory";
    if !known.split(' ').any(|name| name.as_bytes() == question) {
        return Err(unknown(&value.after(value.option).to_string_lossy()));
    }
    settings.queries.push(Query::Linker(value.after("-print-")));
    Ok(())
}

fn meta(settings: &mut Settings, value: &Value) -> Result<()> {
    let name = value.text()?;
    let is_word = name.chars().all(|letter| letter.is_alphanumeric() || "_$".contains(letter));
    ensure!(
        is_word && name.starts_with(|first: char| !first.is_numeric()),
        "`-fmeta=` takes one segment's name, not `{name}`"
    );
    settings.meta.segment = Some(name.to_owned());
    Ok(())
}

fn prefix_map(settings: &mut Settings, value: &Value) -> Result<()> {
    let Some(equals) = value.bytes().iter().rposition(|&byte| byte == b'=') else {
        bail!("`{}` takes OLD=NEW", value.option);
    };
    let path = |bytes: &[u8]| PathBuf::from(OsStr::from_bytes(bytes));
    let pair = (path(&value.bytes()[..equals]), path(&value.bytes()[equals + 1..]));
    if value.option != "-fdebug-prefix-map=" {
        settings.preprocess.macro_prefix_map.push(pair.clone());
        settings.meta.prefix_map.push(pair.clone());
    }
    if value.option != "-fmacro-prefix-map=" {
        settings.code.prefix_map.push(pair);
    }
    Ok(())
}

fn standard(settings: &mut Settings, value: &Value) -> Result<()> {
    settings.preprocess.dialect = Dialect { standard: value.among(STANDARDS)?, gnu: value.bytes().starts_with(b"gnu") };
    Ok(())
}

fn warning(settings: &mut Settings, value: &Value) -> Result<()> {
    let name = Some(value.text()?).filter(|name| !name.is_empty()).unwrap_or("extra");
    settings.policy.apply(name).map_err(|_| unknown(&format!("-W{name}")))
}

fn level(settings: &mut Settings, value: &Value) -> Result<()> {
    settings.favours_debugging = value.raw == "g";
    settings.code.level = match value.text()? {
        "0" => Level::O0,
        "" | "1" | "g" => Level::O1,
        "2" => Level::O2,
        "s" => Level::Os,
        "z" => Level::Oz,
        "fast" => {
            switches::fast_math(settings, true);
            Level::O3
        }
        number if number.parse::<u32>().is_ok() => Level::O3,
        other => bail!("`-O` does not take `{other}`; it takes 0, 1, 2, 3, s, z, g, fast"),
    };
    Ok(())
}
