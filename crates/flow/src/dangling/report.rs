//! Puts what was found in words.

use cbcc_diagnostics::Diagnostics;
use cbcc_diagnostics::catalogue::{flow as says, task};
use cbcc_ir::{Function, Local, Op, Operand, Role, ValueId};
use cbcc_source::{Location, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Leak, Object};

pub fn report(
    name: &str,
    function: &Function,
    possible: Vec<(Leak, Object)>,
    certain: &FxHashSet<Leak>,
    diagnostics: &mut Diagnostics,
) {
    let allocations = allocations(function);
    for (leak, object) in possible {
        let is_certain = certain.contains(&leak);
        // A C function's other locals may go to tasks, since it can wait for them.
        if let Role::Resumable { environment, .. } = function.role {
            if let Leak::Task(span) = leak
                && object == Object::Local(environment)
            {
                diagnostics.report(match is_certain {
                    true => task::environment_to_task(span),
                    false => task::maybe_local_to_task(span, "an environment"),
                });
            }
            continue;
        }
        let (object, home) = match object {
            Object::Local(local) => describe(&function.locals[local]),
            Object::Allocated(value) => allocations[&value].clone(),
        };
        let (complaint, end) = match leak {
            Leak::Argument(span) if is_certain => (says::dangling_argument(span, object), span),
            Leak::Argument(span) => (says::maybe_dangling_argument(span, object), span),
            Leak::Task(span) if is_certain => (task::local_to_task(span, object), span),
            Leak::Task(span) => (task::maybe_local_to_task(span, object), span),
            Leak::Store { at, goto } => (says::dangling_store(Span::at(at), object), goto),
        };
        let reason = match leak {
            Leak::Task(_) => "the task may run when that frame is gone",
            _ => "that frame is gone once the jump is taken",
        };
        diagnostics.report(complaint.label(home, format_args!("lives in the frame of `{name}`")).label(end, reason));
    }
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
