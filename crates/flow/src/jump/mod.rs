//! Rewrites segments, gotos and the starts of chains in the jump convention.
//!
//! Invariants:
//! - Every segment of a chain is entered with the same stack pointer, and so finds the same argument area.
//! - The area holds nothing between a segment's entry and its jump.

mod placement;
mod registers;
mod segment;

use cbcc_ir::{
    Align, Convention, Effects, Function, GlobalId, Jump, Linkage, Local, LocalId, Module, Op, Operand, Role,
    Terminator, Type,
};
use cbcc_target::JumpConvention;

use crate::builder::{Builder, long};
use crate::symbols::Symbols;
use placement::{Place, Placement};
use registers::Registers;

/// The most that a chain is given for gotos that it may never reach.
const MOST_FORESEEN: u64 = 4096;

/// What the chains of one module have in common.
pub struct Chains {
    convention: JumpConvention,
    /// The bytes of argument area that each starts with, at least.
    capacity: u64,
    /// The functions that start one.
    starters: Vec<GlobalId>,
}

pub fn rewrite(module: &mut Module, chains: &Chains, symbols: &mut Symbols) {
    for &id in &chains.starters {
        module.globals[id].body_mut().and_then(|function| chains.rewrite_starts(function));
    }
    for id in module.globals.keys() {
        let global = &mut module.globals[id];
        let is_borrowed = global.linkage == Linkage::Borrowed;
        let Some(routine) = global.routine_mut() else { continue };
        if routine.signature.convention == Convention::Jump {
            // Whatever a segment's own code does, it may use the area.
            routine.attributes.effects = Effects::Any;
        }
        if !routine.body.as_ref().is_some_and(|function| matches!(function.role, Role::Segment(_))) {
            continue;
        }
        if is_borrowed {
            // LLVM never inlines a segment, so it has no use for this body.
            routine.body = None;
            global.linkage = Linkage::External;
        } else {
            segment::rewrite(module, id, chains, symbols);
        }
    }
}

/// In a segment, the address of the running chain's argument area.
pub fn running_area(builder: &mut Builder) -> Operand {
    let arguments = builder.emit(Op::StackArguments);
    builder.load(Type::PTR, arguments, 0, Align::WORD)
}

fn running_capacity(builder: &mut Builder) -> Operand {
    let arguments = builder.emit(Op::StackArguments);
    builder.load(Type::I64, arguments, 8, Align::WORD)
}

fn started_jumps(function: &Function) -> impl Iterator<Item = &Jump> {
    function.instructions().filter_map(|each| if let Op::StartChain(jump) = &each.op { Some(&**jump) } else { None })
}

impl Chains {
    pub fn survey(module: &Module, convention: JumpConvention) -> Self {
        let mut chains = Self { convention, capacity: convention.least_area, starters: Vec::new() };
        for (id, function) in module.globals.iter().filter_map(|(id, global)| Some((id, global.body()?))) {
            if started_jumps(function).next().is_some() {
                chains.starters.push(id);
            }
            for terminator in function.terminators() {
                if let Terminator::Goto(jump) = terminator {
                    let need = Placement::of_jump(jump, function, convention).area;
                    chains.capacity = chains.capacity.max(need.min(MOST_FORESEEN));
                }
            }
        }
        chains
    }

    /// Turns each start of a chain into a call. Gives the area that they share, if there is any start.
    pub fn rewrite_starts(&self, function: &mut Function) -> Option<LocalId> {
        let needs = started_jumps(function).map(|jump| Placement::of_jump(jump, function, self.convention).area);
        let capacity = needs.max()?.max(self.capacity);
        let area = new_area(function, capacity);
        for block in function.layout.clone() {
            for instruction in std::mem::take(&mut function.blocks[block].instructions) {
                let Op::StartChain(jump) = &instruction.op else {
                    function.blocks[block].instructions.push(instruction);
                    continue;
                };
                let placement = Placement::of_jump(jump, function, self.convention);
                let registers = Registers::serving(None, [&placement]);
                let builder = &mut Builder { function, block, site: instruction.site };
                let arguments = send(builder, jump, &placement, &registers, Operand::Local(area));
                self.call(builder, jump.target, &registers, arguments, area);
            }
        }
        Some(area)
    }

    /// Calls a segment, with `area` and its size as the first two arguments on the stack.
    fn call(
        &self,
        builder: &mut Builder,
        target: Operand,
        registers: &Registers,
        mut all: Vec<Operand>,
        area: LocalId,
    ) {
        let unused = registers.integers..self.convention.llvm_integer_registers as usize;
        let on_stack = [Operand::Local(area), long(builder.function.locals[area].size)];
        all.splice(unused.start..unused.start, unused.map(|_| Operand::Undefined(Type::I64)).chain(on_stack));
        let signature = registers::signature(all.iter().map(|&argument| builder.function.type_of(argument)));
        // If LLVM saw the callee, it would drop the arguments that the callee does not declare.
        let target = builder.opaque(target);
        builder.call(target, signature, all);
    }
}

fn new_area(function: &mut Function, capacity: u64) -> LocalId {
    function.locals.push(Local::temporary("area", capacity, Align::new(16)))
}

/// Writes the arguments that go in `area`, and gives what each of the registers holds.
fn send(
    builder: &mut Builder,
    jump: &Jump,
    placement: &Placement,
    registers: &Registers,
    area: Operand,
) -> Vec<Operand> {
    let mut contents: Vec<_> = registers.types.iter().map(|&ty| Operand::Undefined(ty)).collect();
    for (argument, place) in jump.arguments.iter().zip(&placement.places) {
        match (place, &argument.memory) {
            (&Place::Area(offset), None) => builder.store(argument.operand, area, offset, Align::WORD),
            (&Place::Area(offset), Some((shape, align))) => {
                let slot = builder.offset(area, offset);
                builder.copy((slot, Align::WORD), (argument.operand, *align), shape.size);
            }
            (Place::Registers(pieces), memory) => {
                for piece in pieces {
                    let value = match memory {
                        Some((_, align)) => builder.load(piece.ty, argument.operand, piece.offset, *align),
                        None => argument.operand,
                    };
                    let position = registers.position(piece.register);
                    contents[position] = builder.reinterpret(value, registers.types[position]);
                }
            }
        }
    }
    contents
}
