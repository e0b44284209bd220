//! The command line, read into [`Settings`].
//!
//! Invariant: an option is obeyed, or cannot change what a program means, or is an error.

mod arguments;
mod machine;
mod sanitizers;
mod switches;
mod table;
mod verdicts;

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
pub use arguments::{expand_response_files, parse, spellings};
use cbcc_diagnostics::{Appearance, Policy};
use cbcc_ir::Visibility;
use cbcc_lower::DebugLevel;
use cbcc_preprocess::TextOptions;
use cbcc_source::Standard;
use cbcc_target::{HOST, Target};
pub use machine::target_of_own_name;

/// Where the work stops. Of several, the earliest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    Dependencies,
    Preprocessed,
    Checked,
    Tree,
    Ir,
    Assembly,
    Object,
    #[default]
    Program,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Header,
    Preprocessed,
    Assembly,
    AssemblyWithDirectives,
}

#[derive(Clone, Debug)]
pub struct Source {
    /// `-` is standard input.
    pub path: PathBuf,
    pub language: Language,
}

/// What the linker gets, in the order of the command line.
#[derive(Clone, Debug)]
pub enum Input {
    Source(Source),
    /// An object, an archive, a shared library or a linker script.
    File(PathBuf),
    LinkOption(OsString),
}

impl Input {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Source(Source { path, .. }) | Self::File(path) => Some(path),
            Self::LinkOption(_) => None,
        }
    }
}

/// Something to print in place of compiling.
#[derive(Clone, Debug)]
pub enum Query {
    Help,
    Version,
    Machine,
    GccVersion {
        is_full: bool,
    },
    Sysroot,
    GdbScript,
    /// The options that start so, for a shell.
    Completions(String),
    /// A `-print-` option about the files and programs that linking uses.
    Linker(OsString),
}

/// The `-M` family.
#[derive(Clone, Debug, Default)]
pub struct DependencyOptions {
    pub are_wanted: bool,
    pub omit_system_headers: bool,
    pub phony_targets: bool,
    pub file: Option<PathBuf>,
    /// Already quoted for make.
    pub targets: Vec<Vec<u8>>,
}

/// The choices that change what C means.
#[derive(Clone, Debug)]
pub struct Semantics {
    pub gnu89_inline: Option<bool>,
    pub common: bool,
    pub visibility: Visibility,
    pub builtins: Option<bool>,
    pub math_errno: bool,
    pub short_enums: bool,
    pub pack: Option<u64>,
    pub integers_wrap: bool,
    pub pointers_wrap: bool,
    pub traps_overflow: bool,
    pub limited_complex_range: bool,
    pub strict_aliasing: bool,
    pub exceptions: bool,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub goal: Goal,
    pub queries: Vec<Query>,
    pub inputs: Vec<Input>,
    pub output: Option<PathBuf>,
    /// `-emit-llvm`.
    pub emits_llvm: bool,
    /// `-v`.
    pub verbose: bool,
    /// `-###`.
    pub dry_run: bool,
    pub time_report: bool,
    pub threads: Option<usize>,

    pub target: Target,
    /// `--target`, as it was typed.
    pub triple: Option<String>,
    pub sysroot: Option<PathBuf>,
    /// Off with `-nostdinc`.
    pub standard_includes: bool,
    pub pthread: bool,
    pub preprocess: cbcc_preprocess::Options,
    pub text: TextOptions,
    pub dependencies: DependencyOptions,
    pub semantics: Semantics,
    pub policy: Policy,
    pub appearance: Appearance,

    pub debug: DebugLevel,
    pub fuse: bool,
    pub setjmp_environment: bool,
    pub trail: bool,
    pub meta: cbcc_check::MetaOptions,
    pub lto: bool,
    pub code: cbcc_llvm::Options,
    /// The options that bear on the code made from preprocessed text, as typed.
    pub code_arguments: Vec<String>,
    pub assembler_arguments: Vec<OsString>,
    /// Options that the system's `cc` gets if it links, wherever they stood.
    pub link_arguments: Vec<OsString>,

    /// The `-x` in force while the command line is read.
    language: Option<Language>,
    is_preprocessed: bool,
    chose_frame_pointers: bool,
    /// `-Og`.
    favours_debugging: bool,
    /// The names that `-fsanitize=` has given, and `-fno-sanitize=` has not taken back.
    sanitizers: Vec<String>,
    char_is_signed: Option<bool>,
    /// The options that wait for the target to be known.
    machine_options: Vec<OsString>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            goal: Goal::default(),
            queries: Vec::new(),
            inputs: Vec::new(),
            output: None,
            emits_llvm: false,
            verbose: false,
            dry_run: false,
            time_report: false,
            threads: None,
            target: HOST.clone(),
            triple: None,
            sysroot: None,
            standard_includes: true,
            pthread: false,
            preprocess: cbcc_preprocess::Options::default(),
            text: TextOptions::default(),
            dependencies: DependencyOptions::default(),
            semantics: Semantics {
                gnu89_inline: None,
                common: false,
                visibility: Visibility::Default,
                builtins: None,
                math_errno: true,
                short_enums: false,
                pack: None,
                integers_wrap: false,
                pointers_wrap: false,
                traps_overflow: false,
                limited_complex_range: false,
                strict_aliasing: true,
                exceptions: false,
            },
            policy: Policy::default(),
            appearance: Appearance { colour: crate::system::output::wants_colour(), ..Appearance::default() },
            debug: DebugLevel::None,
            fuse: true,
            setjmp_environment: false,
            trail: false,
            meta: cbcc_check::MetaOptions::default(),
            lto: false,
            code: cbcc_llvm::Options::new(HOST),
            code_arguments: Vec::new(),
            assembler_arguments: Vec::new(),
            link_arguments: Vec::new(),
            language: None,
            is_preprocessed: false,
            chose_frame_pointers: false,
            favours_debugging: false,
            sanitizers: Vec::new(),
            char_is_signed: None,
            machine_options: Vec::new(),
        }
    }
}

impl Settings {
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.inputs.iter().filter_map(|input| if let Input::Source(source) = input { Some(source) } else { None })
    }

    pub fn optimises(&self) -> bool {
        self.code.level.optimises()
    }

    pub fn fuses(&self) -> bool {
        // A sanitizer must see each segment's frame die.
        let keeps_apart = self.favours_debugging || self.code.sanitizer.is_some();
        self.optimises() && self.fuse && self.code.inline && !keeps_apart
    }

    pub fn favours_size(&self) -> bool {
        matches!(self.code.level, cbcc_llvm::Level::Os | cbcc_llvm::Level::Oz)
    }

    pub fn gnu89_inline(&self) -> bool {
        self.semantics.gnu89_inline.unwrap_or(!self.preprocess.dialect.since(Standard::C99))
    }

    pub fn links_with(&self, option: &str) -> bool {
        self.link_arguments.iter().any(|argument| argument == option)
    }

    pub fn links_default_libraries(&self) -> bool {
        !["-nostdlib", "-nodefaultlibs", "-r"].iter().any(|option| self.links_with(option))
    }

    fn stop_at(&mut self, goal: Goal) {
        self.goal = self.goal.min(goal);
    }

    fn add_input(&mut self, path: &OsStr) -> Result<()> {
        let path = PathBuf::from(path);
        self.inputs.push(match self.language.map_or_else(|| language_of(&path), |language| Ok(Some(language)))? {
            Some(language) => Input::Source(Source { path, language }),
            None => Input::File(path),
        });
        Ok(())
    }
}

/// The extensions of what the system's `cc` would compile, were it handed them to link.
const OTHER_LANGUAGES: &str = "cc cp cxx cpp CPP c++ C ii hh H hp hxx hpp HPP h++ tcc cppm ixx m mi mm M mii cu cl hip \
    f for ftn F FOR fpp FPP FTN f90 f95 f03 f08 F90 F95 F03 F08 go d di dd ads adb mod rs ll bc";

fn language_of(path: &Path) -> Result<Option<Language>> {
    Ok(Some(match path.extension().unwrap_or_default().as_bytes() {
        b"c" => Language::C,
        extension if extension.eq_ignore_ascii_case(b"cbc") => Language::C,
        b"h" => Language::Header,
        b"i" => Language::Preprocessed,
        b"s" => Language::Assembly,
        b"S" | b"sx" => Language::AssemblyWithDirectives,
        _ if path == Path::new("-") => Language::C,
        extension if OTHER_LANGUAGES.split(' ').any(|other| other.as_bytes() == extension) => {
            bail!("`{}` is not C, CbC or assembly, by its extension; if it is C, put `-x c` before it", path.display())
        }
        _ => return Ok(None),
    }))
}
