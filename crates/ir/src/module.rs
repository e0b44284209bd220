//! What an object file holds: functions, data and aliases.

use cranelift_entity::PrimaryMap;

use crate::{Align, BlockId, Function, Signature, debug, ids};

ids! {
    GlobalId "@";
    AliasTypeId "alias_type";
    AliasTagId "alias_tag";
}

#[derive(Default)]
pub struct Module {
    pub source_name: String,
    pub globals: PrimaryMap<GlobalId, Global>,
    /// File-scope assembly, in order.
    pub assembly: Vec<Vec<u8>>,
    pub alias_types: PrimaryMap<AliasTypeId, AliasType>,
    pub alias_tags: PrimaryMap<AliasTagId, AliasTag>,
    pub debug: Option<debug::Debug>,
    /// The program may ask for the name of a segment by its address.
    pub names_segments: bool,
}

#[derive(Clone)]
pub struct Global {
    /// The symbol, unique in the module. A function named `llvm.*` is that intrinsic.
    pub name: String,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub section: Option<String>,
    /// Stays in the object even if nothing refers to it.
    pub keep: Keep,
    pub item: Item,
}

#[derive(Clone)]
pub enum Item {
    Routine(Box<Routine>),
    Data(Box<Data>),
    Alias(GlobalId),
    /// A function that the loader picks by calling this resolver.
    Indirect(GlobalId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    External,
    Internal,
    /// Internal, with no symbol and no identity: equal constants may share an address.
    Anonymous,
    /// Another definition may replace it. With no definition here, it may be null.
    Weak,
    Common,
    /// Defined in another object. The body here serves only for inlining.
    Borrowed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    Default,
    Protected,
    Hidden,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Keep {
    IfUsed,
    InObject,
    /// Survives the linker's garbage collection too.
    InProgram,
}

/// A C function or a segment.
#[derive(Clone)]
pub struct Routine {
    /// A segment's is empty while its parameters are abstract.
    pub signature: Signature,
    pub attributes: Attributes,
    pub body: Option<Function>,
}

#[derive(Clone, Debug, Default)]
pub struct Attributes {
    pub inline: Inline,
    pub effects: Effects,
    pub heat: Heat,
    pub align: Option<Align>,
    pub no_return: bool,
    pub returns_twice: bool,
    pub naked: bool,
    /// A segment that is meant to have no meta segment.
    pub no_meta: bool,
    /// Must not be taken for the C library's function of the same name.
    pub no_builtin: bool,
    pub no_stack_protector: bool,
    /// The sanitizers that must not check its accesses.
    pub unsanitized: Vec<Sanitizer>,
    /// Every call in the body is to be inlined.
    pub flatten: bool,
    /// The arguments of `target("...")`, as gcc spells them.
    pub target: Vec<String>,
    /// The parameters whose product is the size of the object that it returns.
    pub allocation_size: Option<(u32, Option<u32>)>,
    /// The priority with which it runs before `main`.
    pub constructor: Option<u16>,
    pub destructor: Option<u16>,
    /// A call that survives optimisation is an error with this message.
    pub forbidden: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sanitizer {
    Address,
    Thread,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inline {
    #[default]
    Unsaid,
    Hint,
    Always,
    Never,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effects {
    #[default]
    Any,
    /// Reads memory and always returns.
    Pure,
    /// Depends on its arguments alone and always returns.
    Const,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heat {
    #[default]
    Unsaid,
    Hot,
    Cold,
}

#[derive(Clone)]
pub struct Data {
    pub size: u64,
    pub align: Align,
    pub is_constant: bool,
    pub thread_local: Option<TlsModel>,
    /// In order of offset, without overlap. The gaps are zero. `None` if it is defined elsewhere.
    pub contents: Option<Vec<(u64, Piece)>>,
    pub debug: Option<debug::StaticVariable>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TlsModel {
    General,
    LocalDynamic,
    InitialExec,
    LocalExec,
}

#[derive(Clone, Debug)]
pub enum Piece {
    Bytes(Vec<u8>),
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
    Label(GlobalId, BlockId),
}

/// A node of the type-based alias graph. It refers only to earlier ones.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AliasType {
    /// Aliases everything.
    Character,
    Scalar {
        name: String,
        parent: AliasTypeId,
    },
    Record {
        name: String,
        fields: Vec<(u64, AliasTypeId)>,
    },
}

/// An access to a scalar of type `access`, at `offset` in an object of type `base`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AliasTag {
    pub base: AliasTypeId,
    pub access: AliasTypeId,
    pub offset: u64,
}

impl Global {
    pub fn new(name: String, linkage: Linkage, item: Item) -> Self {
        Self { name, linkage, visibility: Visibility::Default, section: None, keep: Keep::IfUsed, item }
    }

    pub fn routine(&self) -> Option<&Routine> {
        if let Item::Routine(routine) = &self.item { Some(routine) } else { None }
    }

    pub fn routine_mut(&mut self) -> Option<&mut Routine> {
        if let Item::Routine(routine) = &mut self.item { Some(routine) } else { None }
    }

    pub fn body(&self) -> Option<&Function> {
        self.routine()?.body.as_ref()
    }

    pub fn body_mut(&mut self) -> Option<&mut Function> {
        self.routine_mut()?.body.as_mut()
    }

    pub fn is_defined(&self) -> bool {
        match &self.item {
            Item::Routine(routine) => routine.body.is_some(),
            Item::Data(data) => data.contents.is_some(),
            Item::Alias(_) | Item::Indirect(_) => true,
        }
    }

    pub fn is_local(&self) -> bool {
        matches!(self.linkage, Linkage::Internal | Linkage::Anonymous)
    }
}
