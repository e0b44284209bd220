//! Finds the addresses in a frame that outlive the goto that ends it: in its arguments, or in memory elsewhere.
//! The same goes for the arguments of tasks, which must not point to an environment either.
//!
//! Invariant: an address is reported only if some path takes it to the goto, and nothing on that path could have
//! replaced it. It is an error only if every path does, since the program may never take the others.

mod frame;
mod memory;
mod outside;
mod report;
mod transfer;

use cbcc_diagnostics::Diagnostics;
use cbcc_ir::{Block, BlockId, Function, Jump, LocalId, Module, Op, Operand, Predicate, Role, Terminator, ValueId};
use cbcc_source::{Location, Span};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use frame::Frame;
use memory::Memory;
use transfer::Transfer;

/// Each sweep follows an address round one more loop. A segment gets this many, or as many as it takes to visit
/// [`LEAST_VISITS`] instructions, so that the time stays linear.
const LEAST_SWEEPS: usize = 16;
const LEAST_VISITS: usize = 1 << 18;

const WORD: u64 = 8;

/// On which paths a word must hold an address for that to count.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Paths {
    Any,
    Every,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Object {
    Local(LocalId),
    /// By the instruction that defines this value.
    Allocated(ValueId),
}

/// An address in the frame that a value or a word holds on some path.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Pointer {
    object: Object,
    offset: Option<u64>,
    /// It points into `object` on every path.
    is_sure: bool,
    /// It was converted to a number, which may be passed on.
    is_integer: bool,
}

impl Pointer {
    fn to(object: Object) -> Self {
        Self { object, offset: Some(0), is_sure: true, is_integer: false }
    }

    /// Of two objects one is enough to report.
    fn join(self, other: Self, paths: Paths) -> Self {
        let key = |pointer: &Self| (pointer.is_integer == (paths == Paths::Any), pointer.object);
        if key(&self) != key(&other) {
            return Self { is_sure: false, ..std::cmp::min_by_key(self, other, key) };
        }
        let offset = self.offset.filter(|_| self.offset == other.offset);
        Self { offset, is_sure: self.is_sure && other.is_sure, ..self }
    }
}

fn is_analysed(function: &Function) -> bool {
    match function.role {
        Role::Plain => false,
        Role::Segment(_) => true,
        Role::Resumable { .. } => {
            function.instructions().any(|instruction| matches!(instruction.op, Op::GiveToTask(_)))
        }
    }
}

/// Removes the instructions that serve only this analysis.
pub fn forget_tasks(module: &mut Module) {
    let bodies = module.globals.values_mut().filter_map(|global| global.body_mut());
    for block in bodies
        .filter(|function| !matches!(function.role, Role::Plain))
        .flat_map(|function| function.blocks.values_mut())
    {
        block.instructions.retain(|instruction| !matches!(instruction.op, Op::GiveToTask(_)));
    }
}

pub fn check(module: &Module, diagnostics: &mut Diagnostics) {
    for global in module.globals.values() {
        let Some(function) = global.body().filter(|function| is_analysed(function)) else {
            continue;
        };
        let possible = find(module, function, Paths::Any);
        if possible.is_empty() {
            continue;
        }
        let certain: FxHashSet<Leak> = find(module, function, Paths::Every).into_iter().map(|(leak, _)| leak).collect();
        report::report(&global.name, function, possible, &certain, diagnostics);
    }
}

/// How an address gets past a goto.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Leak {
    Argument(Span),
    Task(Span),
    Store { at: Location, goto: Span },
}

/// Each address that gets past a goto on any path to it, or on every one, in the order of the code.
fn find(module: &Module, function: &Function, paths: Paths) -> Vec<(Leak, Object)> {
    let order = function.reverse_postorder();
    let Some(frame) = Frame::new(function, &order) else { return Vec::new() };
    let (values, stores) = Default::default();
    let mut transfer = Transfer { module, function, frame: &frame, values, paths, stores };
    let mut ranks = SecondaryMap::<BlockId, usize>::new();
    order.iter().enumerate().for_each(|(rank, &block)| ranks[block] = rank);
    // Only what comes round a loop is kept between sweeps, so that the rest shares its memory within each.
    let mut from_loops: Vec<Option<Memory>> = vec![None; order.len()];
    from_loops[0] = Some(Memory::new(frame.outside.bytes().end));
    let join = |known: &mut Option<Memory>, memory: Memory| match known {
        Some(known) => known.join(&memory, paths),
        None => known.replace(memory).is_none(),
    };
    let (mut found, mut has_changed) = (SecondaryMap::<BlockId, Vec<(Leak, Object)>>::new(), true);
    let size = order.len() + function.instructions().count();
    for _ in 0..LEAST_SWEEPS.max(LEAST_VISITS / size) {
        if !std::mem::take(&mut has_changed) {
            break;
        }
        let mut entries = from_loops.clone();
        for (rank, &id) in order.iter().enumerate() {
            let (block, Some(mut memory)) = (&function.blocks[id], entries[rank].take()) else { continue };
            let mut leaks = Vec::new();
            for instruction in &block.instructions {
                if let Op::GiveToTask(jump) = &instruction.op {
                    leaks.extend(passed(&transfer, &memory, jump, Leak::Task));
                }
                transfer.instruction(&mut memory, instruction);
            }
            if let Terminator::Goto(jump) = &block.terminator {
                leaks.extend(passed(&transfer, &memory, jump, Leak::Argument));
                leaks.extend(stored(&mut transfer, &memory, jump.span));
            }
            if leaks.len() > found[id].len() || paths == Paths::Every {
                found[id] = leaks;
            }
            block.terminator.each_successor(|next| {
                let mut memory = memory.clone();
                transfer.cleared(block, next).into_iter().for_each(|words| memory.remove(words));
                let next = first_round(function, block).unwrap_or(next);
                if ranks[next] > rank {
                    join(&mut entries[ranks[next]], memory);
                } else {
                    has_changed |= join(&mut from_loops[ranks[next]], memory);
                }
            });
        }
    }
    if has_changed && paths == Paths::Every {
        return Vec::new();
    }
    function.layout.iter().flat_map(|&block| std::mem::take(&mut found[block])).collect()
}

fn passed(
    transfer: &Transfer,
    memory: &Memory,
    jump: &Jump,
    leak: fn(Span) -> Leak,
) -> impl Iterator<Item = (Leak, Object)> {
    jump.arguments.iter().filter_map(move |argument| Some((leak(argument.span), transfer.dangling(memory, argument)?)))
}

/// One goto is enough to report a store, so it is then forgotten.
fn stored(transfer: &mut Transfer, memory: &Memory, goto: Span) -> Vec<(Leak, Object)> {
    let words = if transfer.stores.is_empty() { Vec::new() } else { memory.words(transfer.frame.outside.bytes()) };
    let leak = |(word, pointer): (u64, Pointer)| {
        Some((Leak::Store { at: transfer.stores.remove(&word)?, goto }, pointer.object))
    };
    words.into_iter().filter_map(leak).collect()
}

/// The body of the loop that `block` leads to, if it starts as `for (i = 0; i < 2; ...)` does, and so must run.
fn first_round(function: &Function, block: &Block) -> Option<BlockId> {
    let Terminator::Branch(head) = block.terminator else { return None };
    let Op::Store { value: Operand::Bits(_, start), address: counter @ Operand::Local(_), .. } =
        block.instructions.last()?.op
    else {
        return None;
    };
    let head = &function.blocks[head];
    let ([load, test], &Terminator::If { condition, then, .. }) = (&head.instructions[..], &head.terminator) else {
        return None;
    };
    let Op::Compare { predicate, left, right: Operand::Bits(ty, end) } = test.op else { return None };
    let tests_counter = matches!(load.op, Op::Load { address, .. } if address == counter)
        && left == load.result.into()
        && condition == test.result.into();
    let holds = match predicate {
        Predicate::NotEqual => start != end,
        Predicate::SignedLess | Predicate::UnsignedLess => start < end,
        Predicate::SignedLessEqual | Predicate::UnsignedLessEqual => start <= end,
        Predicate::SignedGreater | Predicate::UnsignedGreater => start > end,
        Predicate::SignedGreaterEqual | Predicate::UnsignedGreaterEqual => start >= end,
        _ => false,
    };
    let is_natural = || u128::from(start | end) < 1 << (ty.bytes() * 8 - 1);
    (tests_counter && holds && is_natural()).then_some(then)
}
