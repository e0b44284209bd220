//! Finds the meta segments that do nothing but resume their jump.

use cbcc_ir::{GlobalId, Module, Op, Operand, Role, Terminator};
use rustc_hash::FxHashMap;

use crate::Options;
use crate::fuse::obstacle;

/// No idle meta segment passes through more blocks than this, and a loop must not be followed for ever.
const MOST_BLOCKS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Known {
    Jump,
    /// The jump's first word.
    Resumer,
}

/// Follows the one path from `meta`, which must reach the jump's resumer with no effect on the way.
pub(super) fn only_resumes(module: &Module, meta: GlobalId, options: &Options) -> bool {
    let mut blocks = 0..MOST_BLOCKS;
    let mut segment = meta;
    loop {
        let global = &module.globals[segment];
        let Some(function) = global.body().filter(|body| obstacle(module, global, body, options).is_none()) else {
            return false;
        };
        let Role::Segment(parameters) = &function.role else { return false };
        let [parameter] = &parameters[..] else { return false };
        // What each value is, and what each local holds.
        let mut known = FxHashMap::from_iter([(Operand::Local(parameter.local), Known::Jump)]);
        let mut block = &function.blocks[function.entry()];
        let jump = loop {
            if blocks.next().is_none()
                || !block.instructions.iter().all(|it| step(&it.op, it.result.into(), &mut known))
            {
                return false;
            }
            match &block.terminator {
                &Terminator::Branch(next) => block = &function.blocks[next],
                Terminator::Goto(jump) => break jump,
                _ => return false,
            }
        };
        let is = |operand: Operand, what: Known| value(&known, operand) == Some(what);
        match (jump.target, &jump.arguments[..]) {
            (Operand::Global(next), [only]) if is(only.operand, Known::Jump) => segment = next,
            (target, [first, release]) => {
                return is(target, Known::Resumer)
                    && is(first.operand, Known::Jump)
                    && release.operand == Operand::NULL;
            }
            _ => return false,
        }
    }
}

fn value(known: &FxHashMap<Operand, Known>, operand: Operand) -> Option<Known> {
    known.get(&operand).copied().filter(|_| matches!(operand, Operand::Value(_)))
}

/// Says whether `op` has no effect outside the frame.
fn step(op: &Op, result: Operand, known: &mut FxHashMap<Operand, Known>) -> bool {
    let (place, now) = match *op {
        Op::Load { access, .. } | Op::Store { access, .. } if access.is_volatile || access.ordering.is_some() => {
            return false;
        }
        Op::Load { address: local @ Operand::Local(_), .. } => (result, known.get(&local).copied()),
        Op::Load { address, .. } => (result, (value(known, address) == Some(Known::Jump)).then_some(Known::Resumer)),
        Op::Store { value: stored, address: local @ Operand::Local(_), .. } => (local, value(known, stored)),
        Op::Offset { .. } | Op::Binary { .. } | Op::Compare { .. } | Op::Cast { .. } | Op::Select(_) => return true,
        Op::Begin(_) | Op::End(_) | Op::Describe { .. } => return true,
        _ => return false,
    };
    match now {
        Some(now) => known.insert(place, now),
        None => known.remove(&place),
    };
    true
}
