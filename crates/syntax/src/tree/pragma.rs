//! The pragmas that later stages act on. `pack` is in [`super::Record::pack`].

use cbcc_source::{Location, Span};

use super::{List, Name, Strings};

#[derive(Clone, Copy, Debug)]
pub struct Pragma {
    pub kind: PragmaKind,
    pub span: Span,
}

/// The parser reports, and leaves out, a pop that has no push.
#[derive(Clone, Copy, Debug)]
pub enum PragmaKind {
    /// `weak name`, or `weak name = target`
    Weak {
        name: Name,
        target: Option<Name>,
    },
    /// `redefine_extname name symbol`
    RedefineExtname {
        name: Name,
        symbol: Name,
    },
    /// `GCC visibility push(...)`
    PushVisibility(Visibility),
    PopVisibility,
    /// `GCC target("a,b", "c")`, which adds to the options in force.
    Target(List<Strings>),
    PushOptions,
    PopOptions,
    /// `GCC reset_options`
    ResetOptions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Default,
    Hidden,
    Protected,
    Internal,
}

/// A `GCC diagnostic` or `clang diagnostic` pragma.
#[derive(Clone, Debug)]
pub struct DiagnosticPragma {
    pub location: Location,
    pub action: DiagnosticAction,
    /// The name of the option without its `-W`. Empty for a push or a pop.
    pub option: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiagnosticAction {
    Push,
    Pop,
    Ignored,
    Warning,
    Error,
}
