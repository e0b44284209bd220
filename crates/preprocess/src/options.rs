//! What the caller gives the preprocessor, and what it gets back.

use std::path::PathBuf;

use cbcc_diagnostics::Diagnostics;
use cbcc_source::{Dialect, Names, Sources};
use cbcc_target::Target;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    C,
    /// Assembly with directives, where unknown directives and lone quotes pass through.
    Assembler,
    /// The text of an earlier `-E`: line markers and pragmas count, and nothing is expanded.
    Preprocessed,
}

/// One `-D` or `-U`, with its argument as typed: `NAME`, `NAME=BODY` or `NAME(a, b)=BODY`.
#[derive(Clone, Debug)]
pub enum MacroOption {
    Define(Vec<u8>),
    Undefine(Vec<u8>),
}

/// The checker's answers to the `__has_*` tests. Attribute names come without `gnu::` or surrounding `__`.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    pub has_builtin: fn(&str, &Target) -> bool,
    /// For GNU attributes.
    pub has_attribute: fn(&str) -> bool,
    /// The date of a standard attribute, or zero.
    pub has_c_attribute: fn(&str) -> u32,
}

impl Default for Features {
    fn default() -> Self {
        Self { has_builtin: |_, _| false, has_attribute: |_| false, has_c_attribute: |_| 0 }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub dialect: Dialect,
    pub mode: Mode,
    /// `-iquote`.
    pub quote_folders: Vec<PathBuf>,
    /// `-I`.
    pub include_folders: Vec<PathBuf>,
    /// `-isystem`.
    pub isystem_folders: Vec<PathBuf>,
    /// Searches the compiler's own headers, between `isystem_folders` and `system_folders`.
    pub embedded_headers: bool,
    /// The C library's folders. If there are any, `stdc-predef.h` is read first unless `freestanding`.
    pub system_folders: Vec<PathBuf>,
    /// `--embed-dir`.
    pub embed_folders: Vec<PathBuf>,
    /// `-idirafter`.
    pub after_folders: Vec<PathBuf>,
    pub freestanding: bool,
    /// `#define` lines for the macros that depend on flags. They follow the target's, and precede `macros`.
    pub predefined: String,
    /// `-undef`: leaves out every predefined macro that the standard does not ask for.
    pub only_standard_macros: bool,
    pub macros: Vec<MacroOption>,
    /// `-imacros`.
    pub macro_files: Vec<PathBuf>,
    /// `-include`.
    pub include_files: Vec<PathBuf>,
    /// `-trigraphs`. Strict dialects before C23 have them regardless.
    pub trigraphs: bool,
    /// `-MG`: a header that is missing becomes a dependency rather than an error.
    pub tolerate_missing_headers: bool,
    /// What to suggest when a header in angle brackets is missing.
    pub missing_header_help: Option<String>,
    /// `-fmacro-prefix-map`, as old and new prefixes of `__FILE__`. The last that matches wins.
    pub macro_prefix_map: Vec<(PathBuf, PathBuf)>,
    pub features: Features,
    /// What `__has_feature` knows of because of an option, such as `address_sanitizer`.
    pub chosen_features: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MacroDump {
    #[default]
    None,
    /// `-dD`: each `#define` and `#undef` stays where it is.
    InPlace,
    /// `-dM`: only the macros that are defined at the end.
    Only,
}

/// How `-E` writes its text.
#[derive(Clone, Copy, Debug, Default)]
pub struct TextOptions {
    /// `-P`.
    pub omit_line_markers: bool,
    /// `-C`.
    pub keep_comments: bool,
    pub macros: MacroDump,
}

/// The main file. For standard input, name it `<stdin>`.
pub struct Input {
    pub path: PathBuf,
    pub text: Vec<u8>,
}

/// What one compilation shares among its stages.
pub struct Context<'a> {
    pub target: &'a Target,
    pub names: &'a mut Names,
    pub sources: &'a mut Sources,
    pub diagnostics: &'a mut Diagnostics,
}

/// A file that was read by `#include`, `#embed`, `-include` or `-imacros`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependency {
    pub path: PathBuf,
    pub is_system: bool,
}

pub struct Output<T> {
    pub value: T,
    /// In order, once each, without the main file and the compiler's own headers.
    pub dependencies: Vec<Dependency>,
    /// An error, such as a missing header, ended the work early, so parsing `value` would only add noise.
    pub stopped: bool,
}
