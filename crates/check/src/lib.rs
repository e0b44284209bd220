//! Names, types, constants and the rules of CbC: from the syntax tree to the typed tree.
//!
//! Invariant: after an error the offending part has the type `Error`, which suits every use, so one fault gives
//! one message.

mod attribute;
mod builtin;
mod checker;
mod constant;
mod declaration;
mod expression;
mod initializer;
mod meta;
mod scope;
mod segment;
mod statement;
mod task;
pub mod typed;
mod warning;

use cbcc_diagnostics::{Diagnostics, Wanted};
use cbcc_ir::Visibility;
use cbcc_source::{Dialect, Names, Sources};
use cbcc_syntax::Tree;
use cbcc_target::Target;

pub use attribute::{has_attribute, has_c_attribute};
pub use builtin::has_builtin;
pub use meta::MetaOptions;

#[derive(Clone, Debug)]
pub struct Options {
    pub target: Target,
    pub dialect: Dialect,
    pub optimises: bool,
    /// `inline` and `extern inline` mean what they did before C99.
    pub gnu89_inline: bool,
    /// Tentative definitions in several files may be one object.
    pub common: bool,
    pub visibility: Visibility,
    /// The C library's functions may be taken to do what the standard says, but for those in `no_builtin`.
    pub builtins: bool,
    pub no_builtin: Vec<String>,
    pub math_errno: bool,
    pub hosted: bool,
    pub short_enums: bool,
    /// The most that a member is aligned to, where no pragma says.
    pub pack: Option<u64>,
    pub meta: MetaOptions,
    pub wanted: Wanted,
}

impl Options {
    /// As with no option on the command line.
    pub fn new(target: Target, dialect: Dialect) -> Self {
        Self {
            target,
            dialect,
            optimises: false,
            gnu89_inline: false,
            common: false,
            visibility: Visibility::Default,
            builtins: true,
            no_builtin: Vec::new(),
            math_errno: true,
            hosted: true,
            short_enums: false,
            pack: None,
            meta: MetaOptions::default(),
            wanted: Wanted::default(),
        }
    }
}

pub fn check(
    tree: &Tree,
    names: &mut Names,
    sources: &Sources,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> typed::Program {
    checker::Checker::new(tree, names, sources, options, diagnostics).translation_unit()
}
