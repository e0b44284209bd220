//! The room in which a chain keeps its pending jump, and its own pointer. See `docs/jump-abi.md`.
//!
//! Invariant: a chain has a room exactly when its capacity is odd, and a room lasts until the chain ends.

use cbcc_ir::{
    Align, BinaryOp, Cast, Function, GlobalId, Instruction, Local, Module, Op, Operand, Predicate, Role, Routine,
    Terminator, Type,
};

use super::registers::{self, Registers};
use super::start::generated;
use super::{Chains, running_area, running_capacity};
use crate::builder::{Builder, long};

/// A room starts with the chain's pointer, and with the bytes that it has for a jump.
const DATA: u64 = 0;
const CAPACITY: u64 = 8;
const JUMP: u64 = 16;
const ALIGN: Align = Align::new(16);
const LEAST_CAPACITY: u64 = 240;
/// Where its address is among the arguments on the stack.
const ON_STACK: u64 = 16;

/// A chain that was fused into a C function keeps its jump in that function's frame.
pub fn give_rooms_to_functions(module: &mut Module) {
    let functions = module.globals.values_mut().filter_map(|global| global.body_mut());
    for function in functions.filter(|function| !matches!(function.role, Role::Segment(_))) {
        let mut room = None;
        for Instruction { op, .. } in function.blocks.values_mut().flat_map(|block| &mut block.instructions) {
            let Op::JumpRoom { size, align } = *op else { continue };
            let id = *room.get_or_insert_with(|| function.locals.push(Local::temporary("jump", size, align)));
            let local = &mut function.locals[id];
            (local.size, local.align) = (local.size.max(size), local.align.max(align));
            *op = offset_by(Operand::Local(id), long(0));
        }
    }
}

fn offset_by(base: Operand, index: Operand) -> Op {
    Op::Offset { base, index, scale: 1, in_bounds: true }
}

/// Makes a segment use the running chain's room, and gives the capacity that it needs, if it uses one.
pub(super) fn use_running(function: &mut Function) -> Option<u64> {
    let uses_room = |instruction: &Instruction| matches!(instruction.op, Op::JumpRoom { .. } | Op::ChainData);
    function.instructions().find(|instruction| uses_room(instruction))?;
    let mut need = 0;
    for block in function.layout.clone() {
        for mut instruction in std::mem::take(&mut function.blocks[block].instructions) {
            let builder = &mut Builder { function, block, site: instruction.site };
            match instruction.op {
                Op::ChainData => instruction.op = offset_by(running_room(builder), long(DATA)),
                Op::JumpRoom { size, align } => {
                    need = need.max(size + align.bytes().saturating_sub(ALIGN.bytes()));
                    let room = running_room(builder);
                    let start = builder.offset(room, JUMP);
                    instruction.op = offset_by(start, padding(builder, start, align));
                }
                _ => {}
            }
            function.blocks[block].instructions.push(instruction);
        }
    }
    Some(need)
}

fn padding(builder: &mut Builder, start: Operand, align: Align) -> Operand {
    if align <= ALIGN {
        return long(0);
    }
    let right = builder.cast(Cast::PointerToInteger, start, Type::I64);
    let left = builder.emit(Op::Binary { op: BinaryOp::Subtract, left: long(0), right });
    builder.emit(Op::Binary { op: BinaryOp::And, left, right: long(align.bytes() - 1) })
}

fn running_room(builder: &mut Builder) -> Operand {
    let arguments = builder.emit(Op::StackArguments);
    builder.load(Type::PTR, arguments, ON_STACK, Align::WORD)
}

/// One if the chain has a room, and else zero.
fn room_bit(builder: &mut Builder) -> Operand {
    let left = running_capacity(builder);
    builder.emit(Op::Binary { op: BinaryOp::And, left, right: long(1) })
}

/// The chain's room. If it has none, its area: that may be read, as the word after the capacity may not.
fn room_or_area(builder: &mut Builder, bit: Operand) -> Operand {
    let base = builder.emit(Op::StackArguments);
    let word = builder.emit(Op::Offset { base, index: bit, scale: ON_STACK, in_bounds: true });
    builder.load(Type::PTR, word, 0, Align::WORD)
}

pub(super) fn is_short(builder: &mut Builder, need: u64) -> Operand {
    let bit = room_bit(builder);
    if need <= LEAST_CAPACITY {
        return builder.compare(Predicate::Equal, bit, long(0));
    }
    let (room, has_room) = (room_or_area(builder, bit), builder.compare(Predicate::NotEqual, bit, long(0)));
    let stated = builder.load(Type::I64, room, CAPACITY, Align::WORD);
    let capacity = builder.emit(Op::Select(Box::new([has_room, stated, long(0)])));
    builder.compare(Predicate::UnsignedLess, capacity, long(need))
}

/// The words that go with a new area of this capacity, so that the chain keeps its room.
pub(super) fn passed_on(builder: &mut Builder, capacity: u64) -> [Operand; 2] {
    let bit = room_bit(builder);
    [builder.emit(Op::Binary { op: BinaryOp::Or, left: bit, right: long(capacity) }), room_or_area(builder, bit)]
}

/// Enters `segment` anew with a room of at least this capacity, which then serves the rest of the chain.
/// Sizes are powers of two, so all the rooms of a chain take less than twice the last.
pub(super) fn companion(segment: GlobalId, registers: &Registers, need: u64, chains: &Chains) -> Routine {
    generated(registers::signature(registers.types.iter().copied()), |builder| {
        let size = JUMP + need.max(LEAST_CAPACITY);
        let size = size.checked_next_power_of_two().unwrap_or(size);
        let room = Operand::Local(builder.function.locals.push(Local::temporary("room", size, ALIGN)));
        builder.store(Operand::NULL, room, DATA, ALIGN);
        builder.store(long(size - JUMP), room, CAPACITY, ALIGN);

        let (bit, inherit, enter) = (room_bit(builder), builder.new_block("inherit"), builder.new_block("enter"));
        let has_room = builder.compare(Predicate::NotEqual, bit, long(0));
        builder.branch_if(has_room, inherit, enter, Some(false));
        builder.block = inherit;
        let former = running_room(builder);
        let data = builder.load(Type::PTR, former, DATA, ALIGN);
        builder.store(data, room, DATA, ALIGN);
        builder.terminate(Terminator::Branch(enter));

        builder.block = enter;
        let (area, left) = (running_area(builder), running_capacity(builder));
        let capacity = builder.emit(Op::Binary { op: BinaryOp::Or, left, right: long(1) });
        chains.call(builder, Operand::Global(segment), registers, registers.parameters(), &[area, capacity, room]);
    })
}
