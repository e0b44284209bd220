//! Appends instructions to the blocks of a function.

use cbcc_ir::{
    Access, Align, Assembly, BlockId, Call, Cast, Function, Intrinsic, Op, Operand, Predicate, Signature, Site,
    Terminator, Type, ValueId,
};

use cranelift_entity::EntityRef;

pub(crate) struct Builder<'f> {
    pub function: &'f mut Function,
    pub block: BlockId,
    pub site: Site,
}

pub(crate) fn long(value: u64) -> Operand {
    Operand::Bits(Type::I64, value)
}

impl<'f> Builder<'f> {
    /// Goes on after the last instruction of `block`, at the site of its terminator.
    pub fn at_end(function: &'f mut Function, block: BlockId) -> Self {
        Self { site: function.blocks[block].site, function, block }
    }

    /// Starts a new entry block. The former one, if any, can then be branched to.
    pub fn at_new_entry(function: &'f mut Function) -> Self {
        let block = function.new_block("entry");
        function.layout.insert(0, block);
        Self::at_end(function, block)
    }

    /// Puts what `build` appends in front of the function's first instruction.
    pub fn prologue(function: &mut Function, build: impl FnOnce(&mut Builder)) {
        let block = function.entry();
        let mut rest = std::mem::take(&mut function.blocks[block].instructions);
        build(&mut Builder { function, block, site: Site::NOWHERE });
        function.blocks[block].instructions.append(&mut rest);
    }

    /// Makes an empty block at the end of the layout.
    pub fn new_block(&mut self, name: &'static str) -> BlockId {
        let block = self.function.new_block(name);
        self.function.layout.push(block);
        block
    }

    /// Gives the first value that `op` defines.
    pub fn emit(&mut self, op: Op) -> Operand {
        self.function.push(self.block, op, self.site).into()
    }

    pub fn terminate(&mut self, terminator: Terminator) {
        let block = &mut self.function.blocks[self.block];
        (block.terminator, block.site) = (terminator, self.site);
    }

    pub fn branch_if(&mut self, condition: Operand, then: BlockId, otherwise: BlockId, likely: Option<bool>) {
        self.terminate(Terminator::If { condition, then, otherwise, likely });
    }

    pub fn offset(&mut self, base: Operand, bytes: u64) -> Operand {
        if bytes == 0 { base } else { self.emit(Op::Offset { base, index: long(bytes), scale: 1, in_bounds: true }) }
    }

    /// Loads from `offset` bytes past `base`, which has the alignment `align`.
    pub fn load(&mut self, ty: Type, base: Operand, offset: u64, align: Align) -> Operand {
        let address = self.offset(base, offset);
        self.emit(Op::Load { ty, address, access: Access::aligned(align.at(offset)) })
    }

    /// Stores at `offset` bytes past `base`, which has the alignment `align`.
    pub fn store(&mut self, value: Operand, base: Operand, offset: u64, align: Align) {
        let address = self.offset(base, offset);
        self.emit(Op::Store { value, address, access: Access::aligned(align.at(offset)) });
    }

    pub fn copy(&mut self, (to, to_align): (Operand, Align), (from, from_align): (Operand, Align), size: u64) {
        self.emit(Op::Copy { to, from, size, to_align, from_align, is_volatile: false });
    }

    /// A value that has the type already stays as it is.
    pub fn cast(&mut self, cast: Cast, value: Operand, ty: Type) -> Operand {
        match (cast, value) {
            _ if self.function.type_of(value) == ty => value,
            (Cast::ZeroExtend, Operand::Bits(_, bits)) => Operand::Bits(ty, bits),
            _ => self.emit(Op::Cast { cast, value, ty }),
        }
    }

    /// The low bits of a scalar of up to 64 bits, as another such type. Bits that `value` lacks are undefined.
    pub fn reinterpret(&mut self, value: Operand, ty: Type) -> Operand {
        const PAIR: Type = Type::FLOAT.vector(2);
        const FIRST: Operand = Operand::Bits(Type::I32, 0);
        let from = self.function.type_of(value);
        match (from, ty) {
            _ if from == ty => value,
            // By way of a vector, the value never leaves its floating-point register.
            (Type::FLOAT, Type::DOUBLE) => {
                let pair = self.emit(Op::InsertLane(Box::new([Operand::Undefined(PAIR), value, FIRST])));
                self.cast(Cast::Bits, pair, ty)
            }
            (Type::DOUBLE, Type::FLOAT) => {
                let vector = self.cast(Cast::Bits, value, PAIR);
                self.emit(Op::ExtractLane { vector, lane: FIRST })
            }
            _ => {
                let bits_of = |ty: Type| Type::int(ty.bits() as u8);
                let to_bits = if from == Type::PTR { Cast::PointerToInteger } else { Cast::Bits };
                let bits = self.cast(to_bits, value, bits_of(from));
                let resize = if ty.bits() < from.bits() { Cast::Truncate } else { Cast::ZeroExtend };
                let bits = self.cast(resize, bits, bits_of(ty));
                self.cast(if ty == Type::PTR { Cast::IntegerToPointer } else { Cast::Bits }, bits, ty)
            }
        }
    }

    pub fn compare(&mut self, predicate: Predicate, left: Operand, right: Operand) -> Operand {
        self.emit(Op::Compare { predicate, left, right })
    }

    pub fn call(&mut self, callee: Operand, signature: Signature, arguments: Vec<Operand>) -> Operand {
        self.emit(Op::Call(Box::new(Call { callee, signature, fixed: arguments.len() as u32, arguments })))
    }

    pub fn intrinsic(&mut self, name: &'static str, arguments: &[Operand], results: &[Type]) -> Operand {
        let (overloads, arguments, results) = (Default::default(), arguments.into(), results.into());
        self.emit(Op::Intrinsic(Box::new(Intrinsic { name, overloads, arguments, results })))
    }

    /// No instruction, but to LLVM it may read and write any memory.
    pub fn barrier(&mut self) {
        self.emit(Op::Assembly(Box::new(volatile_assembly("", "~{memory}", &[]))));
    }

    /// The same pointer, of which LLVM knows nothing.
    pub fn opaque(&mut self, pointer: Operand) -> Operand {
        let assembly = volatile_assembly("", "=r,0", &[pointer]);
        self.emit(Op::Assembly(Box::new(Assembly { results: vec![Type::PTR], is_volatile: false, ..assembly })))
    }
}

pub(crate) fn volatile_assembly(template: &str, constraints: &str, arguments: &[Operand]) -> Assembly {
    Assembly {
        template: template.into(),
        constraints: constraints.into(),
        arguments: arguments.iter().map(|&argument| (argument, None)).collect(),
        results: Vec::new(),
        is_volatile: true,
    }
}

/// The constraints that say that memory and these registers change.
pub(crate) fn clobbers(registers: &str) -> String {
    registers.split(' ').map(|name| format!("~{{{name}}},")).collect::<String>() + "~{memory}"
}

pub(crate) fn parameter(position: usize) -> Operand {
    ValueId::new(position).into()
}

/// Makes room for parameters of these types, by raising the number of every value by their count.
pub(crate) fn prepend_parameters(function: &mut Function, types: &[Type]) {
    function.values = types.iter().chain(function.values.values()).copied().collect();
    let renumber = |value: &mut ValueId| *value = value.nth(types.len());
    function.each_operand_mut(|operand| {
        if let Operand::Value(value) = operand {
            renumber(value);
        }
    });
    for block in function.blocks.values_mut() {
        block.instructions.iter_mut().for_each(|instruction| renumber(&mut instruction.result));
        if let Terminator::AssemblyGoto(goto) = &mut block.terminator {
            renumber(&mut goto.result);
        }
    }
}

/// The signature of a C function whose arguments and results are plain scalars.
pub(crate) fn c_signature(parameters: &[Type], results: &[Type]) -> Signature {
    let plain = |types: &[Type]| types.iter().copied().map(cbcc_ir::Parameter::plain).collect();
    Signature { parameters: plain(parameters), results: plain(results), ..Signature::default() }
}
