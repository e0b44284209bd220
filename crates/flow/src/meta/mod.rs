//! Decides of each intercepted goto whether it goes through its meta segment or straight to its target.
//!
//! Invariant: where every meta segment only resumes, the code that remains is that of a file without them.

mod idle;
mod names;

use cbcc_ir::{Function, Global, GlobalId, Item, Linkage, Module, Op, Operand, Role, Terminator};
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;

use crate::Options;
use names::Names;

pub fn settle(module: &mut Module, options: &Options) -> Names {
    let segments: Vec<GlobalId> = module.globals.keys().filter(|&id| segment(&module.globals[id]).is_some()).collect();
    let mut is_idle: FxHashMap<GlobalId, bool> = FxHashMap::default();
    for instruction in segments.iter().filter_map(|&id| module.globals[id].body()).flat_map(Function::instructions) {
        if let Op::OnlyResumes(Operand::Global(meta)) = instruction.op {
            is_idle.entry(meta).or_insert_with(|| options.fuse && idle::only_resumes(module, meta, options));
        }
    }
    if !is_idle.is_empty() {
        let mut dropped = Vec::new();
        for &id in &segments {
            module.globals[id]
                .body_mut()
                .into_iter()
                .for_each(|function| choose_paths(function, &is_idle, &mut dropped));
        }
        if is_idle.values().any(|&is_idle| is_idle) {
            drop_unused_segments(module, dropped);
        }
    }
    if module.names_segments || is_idle.values().any(|&is_idle| !is_idle) {
        Names::of(module)
    } else {
        Names::default()
    }
}

fn segment(global: &Global) -> Option<&Function> {
    global.body().filter(|function| matches!(function.role, Role::Segment(_)))
}

/// Joins each block that asks to the block that the answer leads to, and notes the globals that the other named.
fn choose_paths(function: &mut Function, is_idle: &FxHashMap<GlobalId, bool>, dropped: &mut Vec<GlobalId>) {
    let mut removed = EntitySet::new();
    for id in function.layout.clone() {
        let block = &mut function.blocks[id];
        let (Some(&Op::OnlyResumes(Operand::Global(meta))), &Terminator::If { then, otherwise, .. }) =
            (block.instructions.last().map(|last| &last.op), &block.terminator)
        else {
            continue;
        };
        block.instructions.pop();
        let (kept, other) = if is_idle[&meta] { (then, otherwise) } else { (otherwise, then) };
        let kept = function.blocks[kept].clone();
        let block = &mut function.blocks[id];
        block.instructions.extend(kept.instructions);
        (block.terminator, block.site) = (kept.terminator, kept.site);
        dropped.push(meta);
        for instruction in std::mem::take(&mut function.blocks[other].instructions) {
            if let Op::Store { value: Operand::Global(global), .. } = instruction.op {
                dropped.push(global);
            }
        }
        for gone in [then, otherwise] {
            (function.blocks[gone].instructions, function.blocks[gone].terminator) =
                (Vec::new(), Terminator::Unreachable);
            removed.insert(gone);
        }
    }
    function.layout.retain(|&block| !removed.contains(block));
}

/// Takes the bodies from the internal segments that only dropped code named, so that fusion spends nothing on them.
fn drop_unused_segments(module: &mut Module, mut suspects: Vec<GlobalId>) {
    let mut mentions: SecondaryMap<GlobalId, u32> = SecondaryMap::new();
    module.globals.values().for_each(|global| global.each_reference(|id| mentions[id] += 1));
    while let Some(id) = suspects.pop() {
        let global = &mut module.globals[id];
        if mentions[id] > 0 || !global.is_local() || global.keep != cbcc_ir::Keep::IfUsed || segment(global).is_none() {
            continue;
        }
        global.each_reference(|named| {
            mentions[named] -= 1;
            suspects.push(named);
        });
        if let Item::Routine(routine) = &mut global.item {
            (routine.body, global.linkage) = (None, Linkage::External);
        }
    }
}
