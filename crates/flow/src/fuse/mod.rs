//! Merges segments that jump to each other into one function, with gotos as branches. See `docs/fusion.md`.
//!
//! Invariants:
//! - Every segment keeps an entry of its own, so a goto that is not fused is still a jump.
//! - A guessed target is compared with the real one first, so a wrong guess costs only time.

mod plain_return;
mod predict;
mod scanning;
mod splice;
mod survey;
mod targets;
mod weave;

use cbcc_diagnostics::{Diagnostics, catalogue::flow as says};
use cbcc_ir::{Function, GlobalId, Module, Op, Role};
use cbcc_source::Span;

use crate::Options;
use survey::Survey;
pub(crate) use survey::obstacle;
use targets::Targets;
use weave::Weaver;

/// The instructions that may be copied into one start of a chain, and into one segment's entry.
const START_BUDGET: usize = 3600;
const ENTRY_BUDGET: usize = 300;
/// What all the starts of a module share, and what all its entries do. These keep the growth linear.
const ALL_STARTS_BUDGET: usize = 24_000;
const ALL_ENTRIES_BUDGET: usize = 9_000;
/// How much less is copied when size is favoured.
const THRIFT: usize = 16;

struct Knowledge<'m> {
    module: &'m Module,
    survey: Survey,
    targets: Targets,
}

pub fn fuse(module: &mut Module, options: &Options, diagnostics: &mut Diagnostics) {
    let is_segment = |function: &Function| matches!(function.role, Role::Segment(_));
    if !options.fuse || !module.globals.values().filter_map(|global| global.body()).any(is_segment) {
        return;
    }
    let survey = Survey::new(module, options);
    let knowledge = Knowledge { module, targets: Targets::new(module, &survey), survey };
    let is_start = |op: &Op| matches!(op, Op::StartChain(_));
    let bodies = || module.globals.iter().filter_map(|(id, global)| Some((id, global.body()?)));
    let starts = |function: &Function| function.instructions().filter(|instruction| is_start(&instruction.op)).count();
    let all_starts: usize =
        bodies().filter(|(_, function)| !is_segment(function)).map(|(_, function)| starts(function)).sum();
    let segments = bodies().filter(|(_, function)| is_segment(function)).count();
    let share = |most: usize, all: usize, among: usize| {
        most.min(all / among.max(1)) / if options.favours_size { THRIFT } else { 1 }
    };

    let mut fused: Vec<(GlobalId, Function)> = Vec::new();
    for (id, function) in bodies().filter(|(_, function)| is_segment(function) || starts(function) > 0) {
        let mut remark = |diagnostic| diagnostics.report(diagnostic);
        let remarks = options.remarks.then_some(&mut remark as &mut dyn FnMut(_));
        match (knowledge.survey.obstacle(id), remarks) {
            (Some(reason), Some(remark)) => {
                remark(says::kept_apart(Span::at(function.location), &module.globals[id].name, reason))
            }
            (Some(_), None) => {}
            (None, remarks) if is_segment(function) => {
                fused.extend(
                    Weaver::entry(&knowledge, id, share(ENTRY_BUDGET, ALL_ENTRIES_BUDGET, segments), remarks)
                        .map(|body| (id, body)),
                );
            }
            (None, remarks) => {
                fused.extend(
                    Weaver::starts(&knowledge, id, share(START_BUDGET, ALL_STARTS_BUDGET, all_starts), remarks)
                        .map(|body| (id, body)),
                );
            }
        }
    }
    for (id, mut function) in fused {
        plain_return::simplify(&mut function);
        if let Some(body) = module.globals[id].body_mut() {
            *body = function;
        }
    }
}
