//! Finds the arguments of gotos that point into the frame that the goto ends, and those of tasks that point into a
//! segment's frame or to an environment.
//!
//! Invariant: an address is reported only if some path takes it to the goto, and nothing on that path could have
//! replaced it.

mod frame;
mod memory;
mod transfer;

use cbcc_diagnostics::{Diagnostic, Diagnostics, catalogue};
use cbcc_ir::{
    Block, BlockId, Function, Jump, Local, LocalId, Module, Op, Operand, Predicate, Role, Terminator, ValueId,
};
use cbcc_source::{Location, Span};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use frame::Frame;
use memory::Memory;
use transfer::Transfer;

/// Each sweep follows an address round one more loop. A segment gets this many, or as many as it takes to visit
/// [`LEAST_VISITS`] instructions, so that the time stays linear.
const LEAST_SWEEPS: usize = 16;
const LEAST_VISITS: usize = 1 << 18;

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
    fn join(self, other: Self) -> Self {
        let key = |pointer: &Self| (pointer.is_integer, pointer.object);
        if key(&self) != key(&other) {
            return Self { is_sure: false, ..std::cmp::min_by_key(self, other, key) };
        }
        let offset = self.offset.filter(|_| self.offset == other.offset);
        Self { offset, is_sure: self.is_sure && other.is_sure, ..self }
    }
}

/// An argument that points into the frame.
#[derive(Clone)]
struct Finding {
    span: Span,
    object: Object,
    is_for_task: bool,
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
        let found = find(module, function);
        if found.is_empty() {
            continue;
        }
        let allocations = allocations(function);
        for Finding { span, object, is_for_task } in found {
            // A C function's other locals may go to tasks, since it can wait for them.
            if let Role::Resumable { environment, .. } = function.role {
                if object == Object::Local(environment) {
                    diagnostics.report(catalogue::task::environment_to_task(span));
                }
                continue;
            }
            let description = match object {
                Object::Local(local) => describe(&function.locals[local]),
                Object::Allocated(value) => allocations[&value].clone(),
            };
            diagnostics.report(error(span, description, &global.name, is_for_task));
        }
    }
}

/// Each dangling argument, in the order of the code.
fn find(module: &Module, function: &Function) -> Vec<Finding> {
    let order = function.reverse_postorder();
    let Some(frame) = Frame::new(function, &order) else { return Vec::new() };
    let mut transfer = Transfer { module, function, frame: &frame, values: SecondaryMap::new() };
    let empty = Memory::new(frame.exposed.end);
    let mut ranks = SecondaryMap::<BlockId, usize>::new();
    order.iter().enumerate().for_each(|(rank, &block)| ranks[block] = rank);
    // Only what comes round a loop is kept between sweeps, so that the rest shares its memory within each.
    let mut from_loops = vec![empty.clone(); order.len()];
    let mut found = SecondaryMap::<BlockId, Vec<Finding>>::new();
    let size = order.len() + function.instructions().count();
    for _ in 0..LEAST_SWEEPS.max(LEAST_VISITS / size) {
        let (mut entries, mut has_changed) = (from_loops.clone(), false);
        for (rank, &id) in order.iter().enumerate() {
            let (block, mut memory) = (&function.blocks[id], std::mem::replace(&mut entries[rank], empty.clone()));
            let mut findings = Vec::new();
            for instruction in &block.instructions {
                if let Op::GiveToTask(jump) = &instruction.op {
                    findings.extend(dangling_arguments(&transfer, &memory, jump, true));
                }
                transfer.instruction(&mut memory, instruction);
            }
            if let Terminator::Goto(jump) = &block.terminator {
                findings.extend(dangling_arguments(&transfer, &memory, jump, false));
            }
            if findings.len() > found[id].len() {
                found[id] = findings;
            }
            block.terminator.each_successor(|next| {
                let mut memory = memory.clone();
                transfer.cleared(block, next).into_iter().for_each(|words| memory.remove(words));
                let next = first_round(function, block).unwrap_or(next);
                if ranks[next] > rank {
                    entries[ranks[next]].join(&memory);
                } else {
                    has_changed |= from_loops[ranks[next]].join(&memory);
                }
            });
        }
        if !has_changed {
            break;
        }
    }
    function.layout.iter().flat_map(|&block| std::mem::take(&mut found[block])).collect()
}

fn dangling_arguments(
    transfer: &Transfer,
    memory: &Memory,
    jump: &Jump,
    is_for_task: bool,
) -> impl Iterator<Item = Finding> {
    jump.arguments.iter().filter_map(move |argument| {
        Some(Finding { span: argument.span, object: transfer.dangling(memory, argument)?, is_for_task })
    })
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

/// What to call an object, and where it is made.
type Description = (String, Span);

fn describe(local: &Local) -> Description {
    let start = local.location;
    match &*local.name {
        _ if start == Location::NOWHERE => ("a temporary object".into(), Span::NOWHERE),
        // What lowering calls a compound literal.
        "hidden" => ("a local object".into(), Span { start, end: start.plus(1) }),
        name => (format!("`{name}`"), Span { start, end: start.plus(name.len() as u32) }),
    }
}

fn allocations(function: &Function) -> FxHashMap<ValueId, Description> {
    let mut descriptions = FxHashMap::default();
    for instructions in function.layout.iter().map(|&block| &function.blocks[block].instructions) {
        for (index, instruction) in instructions.iter().enumerate() {
            let Op::Allocate { .. } = instruction.op else { continue };
            // A variable-length array notes the stack pointer first, and then keeps its address under its own name.
            let is_array = index.checked_sub(2).is_some_and(|before| matches!(instructions[before].op, Op::SaveStack));
            let description = match instructions.get(index + 1).map(|next| &next.op) {
                Some(&Op::Store { address: Operand::Local(local), .. }) if is_array => {
                    describe(&function.locals[local])
                }
                _ => ("the memory from `alloca`".into(), Span::at(instruction.site.location)),
            };
            descriptions.insert(instruction.result, description);
        }
    }
    descriptions
}

fn error(argument: Span, (object, home): Description, segment: &str, is_for_task: bool) -> Diagnostic {
    let (complaint, reason) = match is_for_task {
        true => (catalogue::task::local_to_task(argument, object), "the task may run when that frame is gone"),
        false => (catalogue::flow::dangling_argument(argument, object), "that frame is gone once the jump is taken"),
    };
    complaint.label(home, format_args!("lives in the frame of `{segment}`")).label(argument, reason)
}
