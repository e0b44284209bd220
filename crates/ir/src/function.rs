//! The body of a C function or a segment, and how it is entered.

use cbcc_source::Location;
use cranelift_entity::{EntityRef, PrimaryMap};

use crate::{Align, Instruction, Op, Operand, Site, Terminator, Type, debug, ids};

ids! {
    BlockId "block";
    LocalId "local";
    ValueId "%";
}

#[derive(Clone)]
pub struct Function {
    /// The signature's parameters come first.
    pub values: PrimaryMap<ValueId, Type>,
    pub locals: PrimaryMap<LocalId, Local>,
    pub blocks: PrimaryMap<BlockId, Block>,
    /// The blocks that exist, in the order of their code. The first is the entry, and nothing branches to it.
    pub layout: Vec<BlockId>,
    /// Empty without debug information. Otherwise the first is the function's own.
    pub scopes: PrimaryMap<debug::ScopeId, debug::Scope>,
    pub role: Role,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub enum Role {
    /// Entered as its signature says.
    Plain,
    /// *Abstract.* A segment. On entry these locals hold its arguments.
    Segment(Vec<SegmentParameter>),
    /// *Abstract.* A C function that names `__return` or `__environment`.
    Resumable {
        /// What `__environment` points to. It starts with the return slot, and has no lifetime markers.
        environment: LocalId,
        /// The only block that returns. It reads nothing but `environment`, the signature's parameters and
        /// locals that it wrote itself.
        exit: BlockId,
    },
}

#[derive(Clone, Debug)]
pub struct SegmentParameter {
    pub local: LocalId,
    pub passing: Passing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Passing {
    /// An integer of up to 64 bits, a pointer, a `float` or a `double`.
    Scalar(Type),
    Memory(Shape),
}

/// How any other argument of a goto may be split over registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub size: u64,
    /// What each eight bytes hold, up to [`Shape::MOST_WORDS`] of them.
    pub words: Vec<Word>,
}

impl Shape {
    pub const MOST_WORDS: usize = 32;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Integer,
    /// Exactly one pointer.
    Pointer,
    /// Nothing but `_Float16`, `float`, `double`, `_Float128` or vector lanes.
    Float,
}

/// A slot in the frame.
#[derive(Clone, Debug)]
pub struct Local {
    pub size: u64,
    pub align: Align,
    /// The type that a scalar is loaded and stored as.
    pub scalar: Option<Type>,
    /// The variable's name, or a word for what a temporary holds.
    pub name: Box<str>,
    pub location: Location,
}

impl Local {
    pub fn temporary(name: &str, size: u64, align: Align) -> Self {
        Self { size, align, scalar: None, name: name.into(), location: Location::NOWHERE }
    }

    pub fn scalar(name: &str, ty: Type) -> Self {
        let size = ty.bytes().next_power_of_two();
        Self { scalar: Some(ty), ..Self::temporary(name, size, Align::new(size)) }
    }
}

#[derive(Clone, Debug)]
pub struct Block {
    /// A word for readers, such as `then` or `return`.
    pub name: &'static str,
    pub instructions: Vec<Instruction>,
    pub terminator: Terminator,
    /// Where the terminator is.
    pub site: Site,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Signature {
    pub convention: Convention,
    pub parameters: Vec<Parameter>,
    /// Several are returned in registers together.
    pub results: Vec<Parameter>,
    pub is_variadic: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Convention {
    #[default]
    C,
    /// The target's jump convention, in which the caller may have to save every register.
    Jump,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameter {
    pub ty: Type,
    pub mode: Mode,
    /// Every bit of it has a defined value.
    pub is_defined: bool,
    pub is_restrict: bool,
    pub is_nonnull: bool,
}

impl Parameter {
    pub fn plain(ty: Type) -> Self {
        Self { ty, mode: Mode::Plain, is_defined: false, is_restrict: false, is_nonnull: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    Plain,
    SignExtend,
    ZeroExtend,
    /// Points to an object that the call copies to the stack.
    OnStack {
        size: u64,
        align: Align,
    },
    /// Points to a copy that the caller made, and that the callee may change.
    Copied {
        size: u64,
        align: Align,
    },
    /// Points to where the result goes.
    Result {
        size: u64,
        align: Align,
    },
}

impl Mode {
    /// The alignment of the object, if the parameter stands for one by its address.
    pub fn object_align(self) -> Option<Align> {
        match self {
            Self::OnStack { align, .. } | Self::Copied { align, .. } | Self::Result { align, .. } => Some(align),
            Self::Plain | Self::SignExtend | Self::ZeroExtend => None,
        }
    }
}

impl Function {
    pub fn new(signature: &Signature, role: Role, location: Location) -> Self {
        Self {
            values: signature.parameters.iter().map(|parameter| parameter.ty).collect(),
            locals: PrimaryMap::new(),
            blocks: PrimaryMap::new(),
            layout: Vec::new(),
            scopes: PrimaryMap::new(),
            role,
            location,
        }
    }

    pub fn entry(&self) -> BlockId {
        self.layout[0]
    }

    /// Makes an empty block that is not yet in the layout.
    pub fn new_block(&mut self, name: &'static str) -> BlockId {
        let site = Site::NOWHERE;
        self.blocks.push(Block { name, instructions: Vec::new(), terminator: Terminator::Unreachable, site })
    }

    /// Appends `op`, and gives the first of the consecutive values that it defines.
    #[inline]
    pub fn push(&mut self, block: BlockId, op: Op, site: Site) -> ValueId {
        let result = self.values.next_key();
        for ty in op.result_types(self) {
            self.values.push(ty);
        }
        self.blocks[block].instructions.push(Instruction { op, result, site });
        result
    }

    #[inline]
    pub fn type_of(&self, operand: Operand) -> Type {
        match operand {
            Operand::Value(value) => self.values[value],
            Operand::Bits(ty, _) | Operand::Undefined(ty) => ty,
            Operand::Local(_) | Operand::Global(_) | Operand::Label(_) => Type::PTR,
        }
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.layout.iter().flat_map(|&block| &self.blocks[block].instructions)
    }

    pub fn terminators(&self) -> impl Iterator<Item = &Terminator> {
        self.layout.iter().map(|&block| &self.blocks[block].terminator)
    }

    /// The blocks that the entry reaches, each after those that dominate it.
    pub fn reverse_postorder(&self) -> Vec<BlockId> {
        let mut seen = vec![false; self.blocks.len()];
        let mut order = Vec::with_capacity(self.layout.len());
        let mut stack = vec![(self.entry(), false)];
        while let Some((block, is_finished)) = stack.pop() {
            if is_finished {
                order.push(block);
            } else if !std::mem::replace(&mut seen[block.index()], true) {
                stack.push((block, true));
                self.blocks[block].terminator.each_successor(|next| stack.push((next, false)));
            }
        }
        order.reverse();
        order
    }
}

impl ValueId {
    /// A later result of the same instruction.
    pub fn nth(self, n: usize) -> Self {
        Self::new(self.index() + n)
    }
}
