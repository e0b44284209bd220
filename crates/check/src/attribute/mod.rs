//! Attributes: which exist, what their arguments say, and what they do to a type.

mod arguments;
mod table;
mod types;

use cbcc_ir::{Sanitizer, TlsModel, Visibility};
use cbcc_source::Symbol;
use cbcc_syntax::Name;
use cbcc_types::Type;

use crate::typed::GlobalId;

pub use table::{has_attribute, has_c_attribute};

/// An attribute that has an effect. Mere hints never get this far.
#[derive(Clone, Debug)]
pub(crate) struct Attribute {
    pub name: Name,
    pub kind: AttributeKind,
}

#[derive(Clone, Debug)]
pub(crate) enum AttributeKind {
    Flag(Flag),
    Aligned(u64),
    Mode(Mode),
    VectorSize(u64),
    Section(String),
    Visibility(Visibility),
    TlsModel(TlsModel),
    Alias(Symbol),
    WeakReference(Option<Symbol>),
    Resolver(Symbol),
    SymbolVersion(String),
    Cleanup(GlobalId),
    /// `None` is `no_meta`.
    Meta(Option<GlobalId>),
    Constructor(u16),
    Destructor(u16),
    /// Parameters from zero. None means every pointer.
    Nonnull(Vec<u32>),
    AllocationSize(u32, Option<u32>),
    Target(String),
    Unsanitized(Vec<Sanitizer>),
    Deprecated(String),
    Unavailable(String),
    Forbidden(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flag {
    Packed,
    MayAlias,
    TransparentUnion,
    Weak,
    Used,
    Retain,
    Common,
    NoCommon,
    NoReturn,
    NoInline,
    AlwaysInline,
    GnuInline,
    Pure,
    Const,
    Hot,
    Cold,
    Malloc,
    ReturnsTwice,
    ReturnsNonnull,
    Naked,
    Flatten,
    NoStackProtector,
    MustUse,
}

/// What `mode(...)` asks for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mode {
    Integer { size: u64 },
    Float(Type),
    Complex(Type),
}

pub(crate) fn has_flag(attributes: &[Attribute], flag: Flag) -> bool {
    attributes.iter().any(|attribute| matches!(attribute.kind, AttributeKind::Flag(own) if own == flag))
}

pub(crate) fn greatest_alignment(attributes: &[Attribute]) -> Option<u64> {
    let asked =
        |attribute: &Attribute| if let AttributeKind::Aligned(align) = attribute.kind { Some(align) } else { None };
    attributes.iter().filter_map(asked).max()
}
