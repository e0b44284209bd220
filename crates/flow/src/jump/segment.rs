//! Gives a segment its signature, its entry and its jumps.

use cbcc_ir::{
    Align, BlockId, Function, GlobalId, Inline, Item, Module, Operand, Passing, Predicate, Role, Routine,
    SegmentParameter, Terminator, Type,
};

use super::placement::{Place, Placement};
use super::registers::{self, Registers};
use super::start::{generated, new_area};
use super::{Chains, room, running_area, running_capacity, send};
use crate::builder::{Builder, long, parameter, prepend_parameters};
use crate::symbols::Symbols;

pub fn rewrite(module: &mut Module, id: GlobalId, chains: &Chains, symbols: &mut Symbols) {
    let Some(Routine { signature, attributes, body: Some(function) }) = module.globals[id].routine_mut() else {
        return;
    };
    let Role::Segment(parameters) = std::mem::replace(&mut function.role, Role::Plain) else { return };
    let incoming = Placement::of_parameters(&parameters, chains.convention);
    let placed = |&block: &BlockId| match &function.blocks[block].terminator {
        Terminator::Goto(jump) => Some((block, Placement::of_jump(jump, function, chains.convention))),
        _ => None,
    };
    let gotos: Vec<_> = function.layout.iter().filter_map(placed).collect();
    let registers =
        Registers::serving(Some(&incoming), gotos.iter().map(|(_, placement)| placement), chains.convention);
    *signature = registers::signature(registers.types.iter().copied());
    // Inlined, it would lose the stack pointer by which it finds the area.
    attributes.inline = Inline::Never;

    prepend_parameters(function, &registers.types);
    if !attributes.naked {
        Builder::prologue(function, |builder| receive(builder, &parameters, &incoming, &registers));
    }
    for (block, placement) in &gotos {
        jump(&mut Builder::at_end(function, *block), placement, &registers, chains);
    }

    let need = gotos.iter().map(|(_, placement)| placement.area).max().unwrap_or(0);
    let (needs_area, room) = (need > chains.convention.least_area, room::use_running(function));
    if !needs_area && room.is_none() {
        return;
    }
    // A companion must come back to this definition, even if another object's replaces the symbol.
    let is_local = module.globals[id].is_local();
    let segment = if is_local { id } else { symbols.add_beside(module, id, "local", Item::Alias(id)) };
    let mut guard = |suffix: &str, companion: Routine, is_short: &dyn Fn(&mut Builder) -> Operand| {
        let companion = symbols.add_beside(module, id, suffix, Item::Routine(Box::new(companion)));
        if let Some(function) = module.globals[id].body_mut() {
            check_on_entry(function, is_short, companion, &registers);
        }
    };
    if let Some(need) = room {
        guard("room", room::companion(segment, &registers, need, chains), &|builder| room::is_short(builder, need));
    }
    if needs_area {
        guard("grow", companion(segment, &registers, incoming.area, need, chains), &|builder| {
            let capacity = running_capacity(builder);
            builder.compare(Predicate::UnsignedLess, capacity, long(need))
        });
    }
}

/// Puts the arguments in the parameters' locals.
fn receive(builder: &mut Builder, parameters: &[SegmentParameter], placement: &Placement, registers: &Registers) {
    // LLVM would else find that a segment touches only what its arguments point to, and believe that of a jump
    // that passes those pointers as integers.
    builder.barrier();
    let area = area_for(builder, placement);
    for (SegmentParameter { local, passing }, place) in parameters.iter().zip(&placement.places) {
        let (home, align) = (Operand::Local(*local), builder.function.locals[*local].align);
        match (place, passing) {
            (&Place::Area(offset), &Passing::Scalar(ty)) => {
                let value = builder.load(ty, area, offset, Align::WORD);
                builder.store(value, home, 0, align);
            }
            (&Place::Area(offset), Passing::Memory(shape)) => {
                let slot = builder.offset(area, offset);
                builder.copy((home, align), (slot, Align::WORD), shape.size);
            }
            (Place::Registers(pieces), _) => {
                for piece in pieces {
                    let value = builder.reinterpret(parameter(registers.position(piece.register)), piece.ty);
                    builder.store(value, home, piece.offset, align);
                }
            }
        }
    }
}

fn area_for(builder: &mut Builder, placement: &Placement) -> Operand {
    if placement.area == 0 { Operand::Undefined(Type::PTR) } else { running_area(builder) }
}

fn jump(builder: &mut Builder, placement: &Placement, registers: &Registers, chains: &Chains) {
    let terminator = &mut builder.function.blocks[builder.block].terminator;
    if let Terminator::Goto(jump) = std::mem::replace(terminator, Terminator::Unreachable) {
        let area = area_for(builder, placement);
        let arguments = send(builder, &jump, placement, registers, area);
        let target = if chains.may_be_absent(jump.target) { builder.opaque(jump.target) } else { jump.target };
        builder.terminate(Terminator::TailJump { target, arguments });
    }
}

/// Before it does anything else, the segment goes to its companion if the chain lacks space for one of its gotos.
fn check_on_entry(
    function: &mut Function,
    is_short: &dyn Fn(&mut Builder) -> Operand,
    companion: GlobalId,
    registers: &Registers,
) {
    let start = function.entry();
    function.blocks[start].name = "start";
    let builder = &mut Builder::at_new_entry(function);
    let (is_short, grow) = (is_short(builder), builder.new_block("grow"));
    builder.branch_if(is_short, grow, start, Some(false));
    builder.block = grow;
    builder.terminate(Terminator::TailJump { target: Operand::Global(companion), arguments: registers.parameters() });
}

/// Enters `segment` anew with a larger area, which then serves the rest of the chain.
/// Sizes are powers of two, so all the areas of a chain take less than twice the last.
fn companion(segment: GlobalId, registers: &Registers, incoming: u64, need: u64, chains: &Chains) -> Routine {
    generated(registers::signature(registers.types.iter().copied()), |builder| {
        let capacity = need.max(incoming).checked_next_power_of_two().unwrap_or(need);
        let area = Operand::Local(new_area(builder.function, capacity));
        if incoming > 0 {
            let former = running_area(builder);
            builder.copy((area, Align::WORD), (former, Align::WORD), incoming);
        }
        let [capacity, room] = room::passed_on(builder, capacity);
        chains.call(builder, Operand::Global(segment), registers, registers.parameters(), &[area, capacity, room]);
    })
}
