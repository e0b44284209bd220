//! Removes the environment of a fused function when nothing outside can get hold of it.
//!
//! Unlike the guesses, what is found here is certain: it follows only variables whose address is never taken.

use cbcc_ir::{Function, LocalId, Op, Operand, Predicate, Role, Terminator, Type, ValueId};
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Default, PartialEq)]
enum Holds {
    #[default]
    Nothing,
    Only(Operand),
    Anything,
}

pub(super) fn simplify(function: &mut Function) {
    let Role::Resumable { environment, exit } = function.role else { return };
    substitute_constants(function);
    fold_guards(function);
    let mut reached = EntitySet::new();
    reached.extend(function.reverse_postorder());
    function.layout.retain(|&block| reached.contains(block) || block == exit);
    if !escapes(function, environment) {
        function.role = Role::Plain;
    }
}

/// Finds the variables that only ever hold one address, and uses that address instead.
fn substitute_constants(function: &mut Function) {
    let mut holds: SecondaryMap<LocalId, Holds> = SecondaryMap::new();
    let mut loads: FxHashMap<ValueId, LocalId> = FxHashMap::default();
    let mut stores: Vec<(LocalId, Operand)> = Vec::new();
    let mut spoil = |operand: Operand| {
        if let Operand::Local(local) = operand {
            holds[local] = Holds::Anything;
        }
    };
    for instruction in function.instructions() {
        match instruction.op {
            Op::Load { ty: Type::PTR, address: Operand::Local(local), access } if !access.is_volatile => {
                loads.insert(instruction.result, local);
            }
            Op::Store { value, address: Operand::Local(local), .. } => {
                spoil(value);
                stores.push((local, value));
            }
            Op::Describe { .. } => {}
            ref op => op.each_operand(&mut spoil),
        }
    }
    function.terminators().for_each(|end| end.each_operand(&mut spoil));

    let mut copies: FxHashMap<LocalId, Vec<LocalId>> = FxHashMap::default();
    let mut pending: Vec<(LocalId, Holds)> = Vec::new();
    for (to, value) in stores {
        match value {
            Operand::Global(_) | Operand::Local(_) => pending.push((to, Holds::Only(value))),
            Operand::Value(value) if let Some(&from) = loads.get(&value) => {
                copies.entry(from).or_default().push(to);
                pending.push((to, holds[from]));
            }
            _ => pending.push((to, Holds::Anything)),
        }
    }
    while let Some((local, arriving)) = pending.pop() {
        if arriving != Holds::Nothing && holds[local] != arriving && holds[local] != Holds::Anything {
            holds[local] = if holds[local] == Holds::Nothing { arriving } else { Holds::Anything };
            pending.extend(copies.get(&local).into_iter().flatten().map(|&to| (to, holds[local])));
        }
    }

    function.each_operand_mut(|operand| {
        if let Operand::Value(value) = *operand
            && let Some(Holds::Only(constant)) = loads.get(&value).map(|&local| holds[local])
        {
            *operand = constant;
        }
    });
    let Role::Resumable { environment, .. } = function.role else { return };
    let is_needless = |op: &Op| matches!(*op, Op::Store { address: Operand::Local(local), .. } if holds[local] == Holds::Only(Operand::Local(environment)));
    function
        .blocks
        .values_mut()
        .for_each(|block| block.instructions.retain(|instruction| !is_needless(&instruction.op)));
}

fn fold_guards(function: &mut Function) {
    for block in function.blocks.values_mut() {
        if let (Some(last), Terminator::If { condition, then, .. }) = (block.instructions.last(), &block.terminator)
            && let Op::Compare { predicate: Predicate::Equal, left, right } = last.op
            && *condition == Operand::Value(last.result)
            && left == right
            && matches!(left, Operand::Local(_) | Operand::Global(_))
        {
            block.terminator = Terminator::Branch(*then);
        }
    }
}

fn escapes(function: &Function, environment: LocalId) -> bool {
    let mut inside: EntitySet<ValueId> = EntitySet::new();
    let mut escapes = false;
    for block in function.reverse_postorder() {
        let points_inside = |inside: &EntitySet<ValueId>, operand: Operand| match operand {
            Operand::Value(value) => inside.contains(value),
            _ => operand == Operand::Local(environment),
        };
        for instruction in &function.blocks[block].instructions {
            match instruction.op {
                Op::Offset { base, .. } if points_inside(&inside, base) => _ = inside.insert(instruction.result),
                Op::Load { .. } | Op::Copy { .. } | Op::Zero { .. } | Op::Compare { .. } => {}
                Op::Store { value, .. } => escapes |= points_inside(&inside, value),
                ref op => op.each_operand(|operand| escapes |= points_inside(&inside, operand)),
            }
        }
        function.blocks[block].terminator.each_operand(|operand| escapes |= points_inside(&inside, operand));
    }
    escapes
}
