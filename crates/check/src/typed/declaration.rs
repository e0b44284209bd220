//! Functions, variables and their initial values.

use std::collections::BTreeMap;

use cbcc_ir::{Attributes, Keep, Linkage, TlsModel, Visibility};
use cbcc_source::{Location, Span, Symbol};
use cbcc_types::{FieldId, Type};

use super::{ExprId, GlobalId, LabelId, LocalId, StmtId};

/// A function, a segment, or an object that is not in a frame.
pub struct Global {
    /// Empty for a literal. Static locals of different functions may share one.
    pub name: Symbol,
    /// The symbol that an `asm` label or a pragma gives it. Several globals may come to share one.
    pub link_name: Option<String>,
    pub ty: Type,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub section: Option<String>,
    pub keep: Keep,
    /// An object's whole alignment.
    pub align: u64,
    pub thread_local: Option<TlsModel>,
    /// The function that declares a static local.
    pub owner: Option<GlobalId>,
    pub attributes: Option<Box<FunctionAttributes>>,
    pub definition: Definition,
    pub span: Span,
}

#[derive(Clone, Default)]
pub struct FunctionAttributes {
    pub machine: Attributes,
    /// Its result points to memory that nothing else does.
    pub returns_fresh_memory: bool,
    pub returns_nonnull: bool,
    /// The parameters, from zero, that are never null.
    pub nonnull: Vec<u32>,
}

pub enum Definition {
    Elsewhere,
    Function(Box<Function>),
    /// With `is_constant`, nothing may write to it.
    Object {
        image: Image,
        is_constant: bool,
    },
    Alias(GlobalId),
    /// `ifunc`, with its resolver.
    Indirect(GlobalId),
}

pub struct Function {
    /// Each variable, and the type that its argument arrives as. The two differ only in an old-style definition.
    pub parameters: Vec<(LocalId, Type)>,
    /// A block. A `main` that may reach its end has `return 0;` there.
    pub body: StmtId,
    /// All its variables have numbers in this range, and so do its labels in theirs.
    pub locals: std::ops::Range<usize>,
    pub labels: std::ops::Range<usize>,
    /// It names `__return` or `__environment`.
    pub has_environment: bool,
}

/// The first value of an object that is not in a frame.
#[derive(Clone, Default)]
pub struct Image {
    /// More than its type's size where a flexible array member is initialised.
    pub size: u64,
    /// The leading bytes. The rest are zero, and so are those under a relocation.
    pub bytes: Vec<u8>,
    pub relocations: BTreeMap<u64, Relocation>,
}

#[derive(Clone, Copy, Debug)]
pub enum Relocation {
    Address {
        base: Anchor,
        offset: i64,
    },
    /// `left - right + offset`, in this many bytes.
    Distance {
        left: Anchor,
        right: Anchor,
        offset: i64,
        size: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Global(GlobalId),
    Label(LabelId),
}

pub struct Local {
    /// Empty for a hidden variable, which no statement declares and which lives as long as the frame.
    pub name: Symbol,
    pub ty: Type,
    pub align: u64,
    pub location: Location,
    /// `&` is applied to it or to a part of it, or it is an array.
    pub is_addressed: bool,
    /// A label is in its scope, so it may be alive without its declaration having been reached.
    pub may_be_bypassed: bool,
    /// The function that gets its address when its scope is left.
    pub cleanup: Option<GlobalId>,
    /// From `register int x asm("rax")`. It binds only as an operand of inline assembly.
    pub register: Option<Symbol>,
}

pub struct Label {
    /// Empty for a `case`.
    pub name: Symbol,
    pub function: GlobalId,
    /// The last declared variable in scope here that has a cleanup or a variable size.
    /// Every jump to the label starts inside that variable's scope.
    pub guard: Option<LocalId>,
    pub is_addressed: bool,
    pub location: Location,
}

/// The first value of a variable in a frame.
pub enum Initializer {
    /// Of the variable's own type, which may be an array's.
    Value(ExprId),
    /// The variable is zeroed, and then these take effect in order.
    Parts(Vec<Part>),
}

#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub offset: u64,
    pub kind: PartKind,
}

#[derive(Clone, Copy, Debug)]
pub enum PartKind {
    /// Stores a value, which goes in `field` or in an element of it, if that is given.
    /// For a bit-field the offset is that of its unit.
    Store {
        value: ExprId,
        field: Option<FieldId>,
    },
    /// Copies the leading bytes of a string literal.
    Text {
        literal: GlobalId,
        size: u64,
    },
    Zero {
        size: u64,
    },
    /// Copies the `size` bytes here to each of the `count` elements that follow.
    Repeat {
        size: u64,
        count: u64,
    },
}
