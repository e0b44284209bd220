//! Adds one file's globals to a module, joining those that share a symbol.

use cbcc_diagnostics::{Diagnostics, catalogue::lower as report};
use cbcc_ir::{Anchor, Function, Global, GlobalId, Instruction, Item, Linkage, Module, Op, Operand, Piece, Terminator};
use cbcc_source::Span;
use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Entry {
    /// The number by which the file's other entries know it.
    pub id: GlobalId,
    pub global: Global,
    /// Sorts entries as the source has them.
    pub order: (u8, usize),
    pub span: Span,
}

pub fn link(mut entries: Vec<Entry>, module: &mut Module, diagnostics: &mut Diagnostics) {
    entries.sort_by_cached_key(|entry| entry.order);
    make_local_names_unique(&mut entries, module);

    let shared = module.globals.iter().filter(|(_, global)| !global.is_local());
    let mut by_name: FxHashMap<&str, GlobalId> = shared.map(|(id, global)| (global.name.as_str(), id)).collect();
    let mut numbers = SecondaryMap::with_default(GlobalId::new(0));
    let mut count = module.globals.len();
    for Entry { id, global, .. } in &entries {
        let fresh = GlobalId::new(count);
        numbers[*id] = if global.is_local() { fresh } else { *by_name.entry(&global.name).or_insert(fresh) };
        count += usize::from(numbers[*id] == fresh);
    }

    for Entry { id, mut global, span, .. } in entries {
        renumber(&mut global, &numbers);
        drop_self_referring_borrowed_body(&mut global, numbers[id]);
        match module.globals.get_mut(numbers[id]) {
            Some(known) => merge(known, global, span, diagnostics),
            None => _ = module.globals.push(global),
        }
    }
    keep_stores_to_declared_constants(module);
}

/// Programs such as BusyBox define a variable as writable, declare it `const` elsewhere and set it there through a
/// cast. gcc keeps that store, but LLVM deletes any store to a constant.
fn keep_stores_to_declared_constants(module: &mut Module) {
    let written = |instruction: &Instruction| match instruction.op {
        Op::Store { address: Operand::Global(id), .. }
        | Op::Copy { to: Operand::Global(id), .. }
        | Op::Zero { to: Operand::Global(id), .. } => Some(id),
        _ => None,
    };
    let bodies = module.globals.values().filter_map(Global::body);
    let written: FxHashSet<_> = bodies.flat_map(Function::instructions).filter_map(written).collect();
    for id in written {
        if let Item::Data(data) = &mut module.globals[id].item
            && data.contents.is_none()
        {
            data.is_constant = false;
        }
    }
}

fn make_local_names_unique(entries: &mut [Entry], module: &mut Module) {
    let globals = module.globals.values_mut().chain(entries.iter_mut().map(|entry| &mut entry.global));
    let (mut locals, shared): (Vec<&mut Global>, Vec<&mut Global>) = globals.partition(|global| global.is_local());
    let mut taken: FxHashSet<&str> = shared.iter().map(|global| global.name.as_str()).collect();
    let is_clashing: Vec<bool> = locals.iter().map(|global| !taken.insert(&global.name)).collect();
    let mut suffixes: FxHashMap<&str, u32> = FxHashMap::default();
    let mut renamed = Vec::new();
    for (index, global) in locals.iter().enumerate().filter(|&(index, _)| is_clashing[index]) {
        let suffix = suffixes.entry(&global.name).or_default();
        let name = loop {
            *suffix += 1;
            let name = format!("{}.{suffix}", global.name);
            if !taken.contains(name.as_str()) {
                break name;
            }
        };
        renamed.push((index, name));
    }
    for (index, name) in renamed {
        locals[index].name = name;
    }
}

fn renumber(global: &mut Global, numbers: &SecondaryMap<GlobalId, GlobalId>) {
    let update = |id: &mut GlobalId| *id = numbers[*id];
    let update_operand = |operand: &mut Operand| {
        if let Operand::Global(id) = operand {
            update(id);
        }
    };
    match &mut global.item {
        Item::Alias(target) | Item::Indirect(target) => update(target),
        Item::Routine(routine) => {
            for block in routine.body.iter_mut().flat_map(|function| function.blocks.values_mut()) {
                for instruction in &mut block.instructions {
                    match &mut instruction.op {
                        Op::ThreadLocal(id) => update(id),
                        op => op.each_operand_mut(update_operand),
                    }
                }
                block.terminator.each_operand_mut(update_operand);
                if let Terminator::Leave { function, .. } = &mut block.terminator {
                    update(function);
                }
            }
        }
        Item::Data(data) => {
            let update_anchor = |(Anchor::Global(id) | Anchor::Label(id, _)): &mut Anchor| update(id);
            for (_, piece) in data.contents.iter_mut().flatten() {
                match piece {
                    Piece::Bytes(_) => {}
                    Piece::Address { base, .. } => update_anchor(base),
                    Piece::Distance { left, right, .. } => [left, right].into_iter().for_each(update_anchor),
                }
            }
        }
    }
}

/// Such a body means the real function by its own symbol, and the optimiser would see endless recursion.
fn drop_self_referring_borrowed_body(global: &mut Global, own: GlobalId) {
    if global.linkage != Linkage::Borrowed {
        return;
    }
    let mut refers_to_itself = false;
    global.each_reference(|id| refers_to_itself |= id == own);
    if refers_to_itself && let Some(routine) = global.routine_mut() {
        routine.body = None;
        global.linkage = Linkage::External;
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    WeakDeclaration,
    Declaration,
    Borrowed,
    Weak,
    Common { size: u64 },
    Strong,
}

fn strength(global: &Global) -> Strength {
    match (global.linkage, &global.item) {
        (Linkage::Weak, _) if !global.is_defined() => Strength::WeakDeclaration,
        _ if !global.is_defined() => Strength::Declaration,
        (Linkage::Borrowed, _) => Strength::Borrowed,
        (Linkage::Weak, _) => Strength::Weak,
        (Linkage::Common, Item::Data(data)) => Strength::Common { size: data.size },
        _ => Strength::Strong,
    }
}

fn merge(known: &mut Global, mut other: Global, span: Span, diagnostics: &mut Diagnostics) {
    if strength(known) == Strength::Strong && strength(&other) == Strength::Strong {
        return diagnostics.report(report::symbol_defined_twice(span, &known.name));
    }
    if strength(&other) > strength(known) {
        std::mem::swap(known, &mut other);
    }
    known.visibility = known.visibility.max(other.visibility);
    known.keep = known.keep.max(other.keep);
    if let (Linkage::Common, Item::Data(kept), Item::Data(dropped)) = (other.linkage, &mut known.item, &other.item) {
        kept.align = kept.align.max(dropped.align);
    }
}
