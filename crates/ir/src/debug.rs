//! What a debugger is told, in the terms of DWARF.

use cbcc_source::Location;
use cranelift_entity::PrimaryMap;

use crate::{Site, ids};

ids! {
    TypeId "debug_type";
    SubprogramId "subprogram";
    ScopeId "scope";
}

impl ScopeId {
    pub const FUNCTION: Self = Self(0);
}

#[derive(Default)]
pub struct Debug {
    /// They may form cycles, through records.
    pub types: PrimaryMap<TypeId, Type>,
    pub subprograms: PrimaryMap<SubprogramId, Subprogram>,
    /// Enumerations to describe even if no variable has their type, for their constants' sake.
    pub enumerations: Vec<TypeId>,
}

#[derive(Clone, Debug)]
pub enum Type {
    Void,
    Base {
        name: String,
        size: u64,
        encoding: Encoding,
    },
    Pointer(TypeId),
    Qualified(Qualifier, TypeId),
    Typedef {
        name: String,
        ty: TypeId,
        location: Location,
    },
    Array {
        element: TypeId,
        length: Option<u64>,
        size: u64,
        is_vector: bool,
    },
    /// Without members it is incomplete.
    Record {
        name: String,
        is_union: bool,
        size: u64,
        members: Option<Vec<Member>>,
        location: Location,
    },
    Enumeration {
        name: String,
        base: TypeId,
        size: u64,
        constants: Vec<(String, i128)>,
        location: Location,
    },
    Function {
        result: TypeId,
        parameters: Vec<TypeId>,
        is_variadic: bool,
        has_prototype: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Boolean,
    Signed,
    Unsigned,
    SignedCharacter,
    UnsignedCharacter,
    Float,
    Complex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    Const,
    Volatile,
    Restrict,
    Atomic,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    pub ty: TypeId,
    pub bit_offset: u64,
    pub bit_size: u64,
    pub is_bit_field: bool,
    pub location: Location,
}

/// A function or segment as the source has it.
#[derive(Clone, Debug)]
pub struct Subprogram {
    pub name: String,
    pub ty: TypeId,
    pub is_static: bool,
    pub is_segment: bool,
    pub location: Location,
    /// Where its body opens.
    pub body: Location,
}

impl Subprogram {
    /// Code that the source does not spell out, on behalf of what is at `location`.
    pub fn generated(name: String, ty: TypeId, location: Location) -> Self {
        Self { name, ty, is_static: true, is_segment: false, location, body: location }
    }
}

/// A scope refers only to earlier ones.
#[derive(Clone, Copy, Debug)]
pub enum Scope {
    /// A function's own scope, or that of a segment fused into it at `entered_from`.
    /// Several functions may have the same subprogram as their own.
    Subprogram {
        subprogram: SubprogramId,
        entered_from: Option<Site>,
    },
    Block {
        parent: ScopeId,
        location: Location,
    },
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub ty: TypeId,
    pub location: Location,
    /// Its place among the parameters, from one.
    pub parameter: Option<u32>,
    /// The address that describes it holds only a pointer to it.
    pub is_indirect: bool,
    /// The array type whose length it holds. It then has no name, and is described before that type is used.
    pub length_of: Option<TypeId>,
}

#[derive(Clone, Debug)]
pub struct StaticVariable {
    pub name: String,
    pub ty: TypeId,
    pub location: Location,
    /// The function that declares it.
    pub owner: Option<SubprogramId>,
}
