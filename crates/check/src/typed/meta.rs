//! The gotos that become values: for a meta segment, for `-ftrace`, or through `cbc_pending`.

use rustc_hash::FxHashMap;

use super::{Arguments, ExprId, GlobalId};

#[derive(Default)]
pub struct Jumps {
    /// By the expression that gives the target.
    pub sites: FxHashMap<ExprId, JumpSite>,
    /// Even if no goto here is intercepted, the program may ask for the names of this file's segments.
    pub names_segments: bool,
}

pub struct JumpSite {
    /// A `struct __cbc_site`.
    pub description: GlobalId,
    pub arguments: Arguments,
    pub layout: JumpLayout,
    pub meta: Option<GlobalId>,
    pub is_traced: bool,
}

/// Of a `struct cbc_jump` and the arguments that follow it. Each of those starts a word, and zeros fill the gaps.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct JumpLayout {
    pub offsets: Vec<u64>,
    pub size: u64,
    pub align: u64,
}

impl JumpLayout {
    pub const RESUMER: u64 = 0;
    pub const TARGET: u64 = 8;
    pub const SITE: u64 = 16;
    pub const ARGUMENTS: u64 = 24;
}
