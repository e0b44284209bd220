//! Rewrites segments, gotos and the starts of chains in the jump convention.
//!
//! Invariants:
//! - Every segment of a chain is entered with the same stack pointer, and so finds the same argument area.
//! - The area holds nothing between a segment's entry and its jump.

mod placement;
mod registers;
mod room;
mod segment;
mod start;

use cbcc_ir::{Align, Convention, Effects, Jump, Linkage, Module, Op, Operand, Role, Type};

use crate::builder::Builder;
use crate::symbols::Symbols;
use placement::{Place, Placement};
use registers::Registers;
pub use room::give_rooms_to_functions;
pub use start::{Chains, generated};

pub fn rewrite(module: &mut Module, chains: &Chains, symbols: &mut Symbols) {
    for &id in &chains.starters {
        chains.rewrite_starts(module, id, symbols);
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
                    contents[position] = registers.fill(builder, position, value);
                }
            }
        }
    }
    contents
}
