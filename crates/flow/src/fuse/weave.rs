//! Builds one fused function: copies the segments that its gotos lead to, and turns those gotos into branches.
//!
//! A segment is copied once for each context that it is reached in, up to a limit, so that what one path has
//! stored decides where that copy goes next.

use std::collections::VecDeque;

use cbcc_diagnostics::{Diagnostic, catalogue::flow as says};
use cbcc_ir::{
    Align, BlockId, Function, GlobalId, Jump, Local, LocalId, Op, Operand, Passing, Predicate, Role, SegmentParameter,
    Signature, Site, Terminator, Type,
};
use cbcc_source::Span;
use rustc_hash::FxHashMap;

use super::Knowledge;
use super::predict::{Context, Forecast, forecast};
use super::scanning::expect_looping;
use super::splice::{Splice, splice};
use super::survey::{accepts, parameters};
use super::targets::MOST_CANDIDATES;
use crate::builder::Builder;

/// How many contexts a segment is copied for.
const MOST_COPIES: usize = 8;
const MOST_DISPATCHER_COPIES: usize = 32;
/// A segment of up to this many instructions that loops over bytes is unrolled this many times.
const LARGEST_UNROLLED: usize = 80;
const MOST_LAPS: usize = 12;
/// A table with more targets than this is an interpreter's, and keeps its one indirect jump.
const MOST_TABLE_CANDIDATES: usize = 4;
/// The bytes that copies may add to a frame.
const FRAME_BUDGET: u64 = 2048;

pub(super) type Remarks<'a> = Option<&'a mut dyn FnMut(Diagnostic)>;

#[derive(Clone)]
struct Copy {
    segment: GlobalId,
    context: Context,
    splice: Splice,
    entry: BlockId,
    /// Holds the stack pointer from before the copy's variable-length arrays.
    saved_stack: Option<LocalId>,
    /// In an unrolled loop: the first copy's place among those of its segment, and how many come before this one.
    lap: (usize, usize),
}

pub(super) struct Weaver<'a, 'r> {
    knowledge: &'a Knowledge<'a>,
    id: GlobalId,
    host: Function,
    copies: FxHashMap<GlobalId, Vec<Copy>>,
    unwoven: VecDeque<Copy>,
    budget: usize,
    /// The part of the budget that is kept for first copies.
    reserve: usize,
    frame_budget: u64,
    /// In a C function, where it goes on when the chain ends.
    resume: Option<BlockId>,
    /// Every copy is described as entered from here, since jumps do not nest.
    site: Site,
    has_changed: bool,
    remarks: Remarks<'r>,
}

impl<'a, 'r> Weaver<'a, 'r> {
    fn new(knowledge: &'a Knowledge, id: GlobalId, host: Function, budget: usize, remarks: Remarks<'r>) -> Self {
        let (copies, unwoven, site) =
            (FxHashMap::default(), VecDeque::new(), Site { location: host.location, ..Site::NOWHERE });
        Self {
            knowledge,
            id,
            host,
            copies,
            unwoven,
            budget,
            reserve: budget / 3,
            frame_budget: FRAME_BUDGET,
            resume: None,
            site,
            has_changed: false,
            remarks,
        }
    }

    /// A segment's new body, if any of its gotos could be fused.
    pub fn entry(knowledge: &'a Knowledge, id: GlobalId, budget: usize, remarks: Remarks<'r>) -> Option<Function> {
        let original = knowledge.module.globals[id].body()?;
        // The copy comes first, so its parameters keep their numbers.
        let host = Function::new(&Signature::default(), original.role.clone(), original.location);
        let mut weaver = Self::new(knowledge, id, host, budget, remarks);
        let own = weaver.copy(id, Context::new(), None, None)?;
        Builder::at_new_entry(&mut weaver.host).terminate(Terminator::Branch(own.entry));
        weaver.finish_chain();
        weaver.has_changed.then_some(weaver.host)
    }

    /// A C function's new body, if any chain that it starts could be fused.
    pub fn starts(knowledge: &'a Knowledge, id: GlobalId, budget: usize, remarks: Remarks<'r>) -> Option<Function> {
        let original = knowledge.module.globals[id].body()?;
        let mut weaver = Self::new(knowledge, id, original.clone(), budget, remarks);
        let mut starts: Vec<((BlockId, usize), Forecast)> =
            forecast(knowledge, id, original, &Context::new()).into_iter().collect();
        // Splitting a block leaves the earlier starts in it where they are.
        starts.sort_by_key(|&(place, _)| std::cmp::Reverse(place));
        for ((block, index), forecast) in starts {
            let resume = weaver.host.new_block("resume");
            weaver.host.layout.push(resume);
            let rest = weaver.host.blocks[block].instructions.split_off(index + 1);
            let start = weaver.host.blocks[block].instructions.pop()?;
            let Op::StartChain(jump) = start.op else { return None };
            let before = &mut weaver.host.blocks[block];
            let end = (
                std::mem::replace(&mut before.terminator, Terminator::Unreachable),
                std::mem::replace(&mut before.site, start.site),
            );
            let after = &mut weaver.host.blocks[resume];
            (after.instructions, (after.terminator, after.site)) = (rest, end);
            (weaver.resume, weaver.site, weaver.budget) = (Some(resume), start.site, budget);
            let guesses = weaver.guesses(id, original, &jump, &forecast);
            weaver.weave(block, &jump, &guesses, &forecast.context, None);
            weaver.finish_chain();
        }
        weaver.has_changed.then_some(weaver.host)
    }

    fn remark(&mut self, say: impl FnOnce(&Self) -> Diagnostic) {
        if let Some(diagnostic) = self.remarks.is_some().then(|| say(self)) {
            self.remarks.iter_mut().for_each(|remark| remark(diagnostic.clone()));
        }
    }

    fn names(&self, segments: &[GlobalId]) -> String {
        let names: Vec<String> =
            segments.iter().map(|&id| format!("`{}`", self.knowledge.module.globals[id].name)).collect();
        names.join(", ")
    }

    fn finish_chain(&mut self) {
        while let Some(copy) = self.unwoven.pop_front() {
            self.weave_copy(&copy);
        }
        let mut fused: Vec<GlobalId> =
            self.copies.drain().map(|(segment, _)| segment).filter(|&segment| segment != self.id).collect();
        fused.sort_unstable();
        if !fused.is_empty() {
            self.remark(|weaver| {
                says::fused(Span::at(weaver.site.location), weaver.names(&fused), weaver.names(&[weaver.id]))
            });
        }
    }

    fn copy(
        &mut self,
        segment: GlobalId,
        context: Context,
        entered_from: Option<Site>,
        lap: Option<(usize, usize)>,
    ) -> Option<Copy> {
        let original = self.knowledge.module.globals[segment].body()?;
        let splice = splice(&mut self.host, original, entered_from);
        if self.knowledge.survey.facts[segment].scans_bytes {
            expect_looping(&mut self.host, segment, original, splice);
        }
        let mut entry = splice.block(original.entry());
        let saved_stack = self.knowledge.survey.facts[segment].allocates.then(|| {
            let saved = self.host.locals.push(Local::scalar("stack", Type::PTR));
            let mut builder = Builder::at_end(&mut self.host, entry);
            builder.block = builder.new_block("save");
            let stack = builder.emit(Op::SaveStack);
            builder.store(stack, Operand::Local(saved), 0, Align::WORD);
            builder.terminate(Terminator::Branch(entry));
            entry = builder.block;
            saved
        });
        let copies = self.copies.entry(segment).or_default();
        let copy = Copy { segment, context, splice, entry, saved_stack, lap: lap.unwrap_or((copies.len(), 0)) };
        copies.push(copy.clone());
        self.unwoven.push_back(copy.clone());
        Some(copy)
    }

    /// The copy of `segment` that a goto in `from` leads to, which is made if the limits allow.
    fn copy_for(&mut self, segment: GlobalId, context: &Context, from: Option<&Copy>) -> Option<Copy> {
        let facts = &self.knowledge.survey.facts[segment];
        let copies = self.copies.get(&segment).map_or(&[][..], Vec::as_slice);
        // An entry may always take one dispatcher: that is how an interpreter gets a dispatch for each instruction.
        let is_free = facts.is_dispatcher && self.resume.is_none() && self.copies.len() == 1 && copies.is_empty();
        let is_affordable = (is_free || facts.size <= self.budget) && facts.frame <= self.frame_budget;
        // Laps must leave room for the segments that have none yet.
        let may_unroll = is_affordable
            && facts.scans_bytes
            && facts.size <= LARGEST_UNROLLED
            && self.budget >= self.reserve + facts.size
            && self.resume.is_some();
        let (context, lap) = match from.filter(|from| from.segment == segment && from.context == *context) {
            Some(&Copy { lap: (first, laps), .. }) if may_unroll && laps + 1 < MOST_LAPS => {
                (context.clone(), Some((first, laps + 1)))
            }
            Some(from) => return Some(copies[from.lap.0].clone()),
            None => {
                let heads = || copies.iter().filter(|copy| copy.lap.1 == 0);
                let suitable = heads().filter(|copy| copy.context.iter().all(|fact| context.contains(fact)));
                let best = suitable.rev().max_by_key(|copy| copy.context.len()).cloned();
                let has_room = heads().count() < if facts.is_dispatcher { MOST_DISPATCHER_COPIES } else { MOST_COPIES };
                let twins = heads().filter(|copy| copy.context == *context).count();
                // A copy for one goto follows it without a jump, and has its own history in the branch predictor.
                let wanted = if facts.is_dispatcher { MOST_DISPATCHER_COPIES / 2 } else { 1 };
                if !is_affordable || twins >= wanted || best.is_some() && !has_room {
                    return best;
                }
                (if has_room { context.clone() } else { Context::new() }, None)
            }
        };
        (self.budget, self.frame_budget) = (self.budget.saturating_sub(facts.size), self.frame_budget - facts.frame);
        self.copy(segment, context, Some(self.site), lap)
    }

    fn weave_copy(&mut self, copy: &Copy) {
        let Some(original) = self.knowledge.module.globals[copy.segment].body() else { return };
        let forecasts = forecast(self.knowledge, copy.segment, original, &copy.context);
        for &own in &original.layout {
            let (block, place) = (copy.splice.block(own), (own, original.blocks[own].instructions.len()));
            match (self.host.blocks[block].terminator.clone(), &original.blocks[own].terminator, forecasts.get(&place))
            {
                (Terminator::Goto(jump), Terminator::Goto(written), Some(forecast)) => {
                    let guesses = self.guesses(copy.segment, original, written, forecast);
                    self.weave(block, &jump, &guesses, &forecast.context, Some(copy));
                }
                (Terminator::Goto(_), ..) => self.host.blocks[block].terminator = Terminator::Unreachable,
                (Terminator::Return(_), ..) => self.end_chain(block, copy.saved_stack),
                (Terminator::Leave { function, environment }, ..) if function == self.id => {
                    self.return_plainly(block, environment)
                }
                _ => {}
            }
        }
    }

    /// The segments to try at a goto of `function`, likeliest first.
    fn guesses(&mut self, id: GlobalId, function: &Function, jump: &Jump, forecast: &Forecast) -> Vec<GlobalId> {
        let Knowledge { module, survey, targets } = self.knowledge;
        let mut guesses = match (forecast.target, jump.target) {
            (Some(target), _) => vec![target],
            (None, Operand::Value(value)) => targets.candidates(id, value).to_vec(),
            _ => Vec::new(),
        };
        let is_from_table = matches!(jump.target, Operand::Value(value) if targets.is_from_table(id, value));
        let is_returning = |segment: &GlobalId| survey.facts[*segment].returns_from.is_some();
        let is_crowded = guesses.iter().filter(|segment| !is_returning(segment)).count() > MOST_CANDIDATES;
        guesses.retain(|&segment| accepts(module, segment, function, jump));
        // Leaving happens once a chain, and gains only in the function that is left.
        guesses.retain(|&segment| survey.facts[segment].returns_from.is_none_or(|owner| owner == self.id));
        if is_crowded || is_from_table && guesses.len() > MOST_TABLE_CANDIDATES {
            self.remark(|_| {
                says::not_guessed(jump.span, "it has many possible targets, so one indirect jump is fastest")
            });
            return Vec::new();
        }
        guesses.retain(|&segment| survey.obstacle(segment).is_none());
        guesses.retain(|&segment| self.resume.is_none() || !survey.facts[segment].needs_chain);
        guesses.sort_by_key(|segment| !targets.passed_by_segments.contains(segment));
        match jump.target {
            Operand::Global(_) => {}
            _ if guesses.is_empty() => {
                self.remark(|_| says::not_guessed(jump.span, "no segment that could be fused here is seen to reach it"))
            }
            _ => self.remark(|weaver| says::guessed(jump.span, weaver.names(&guesses))),
        }
        guesses
    }

    /// Ends `block` with branches to the guesses, and with the real jump for when none is right.
    fn weave(&mut self, mut block: BlockId, jump: &Jump, guesses: &[GlobalId], context: &Context, from: Option<&Copy>) {
        let saved_stack = from.and_then(|from| from.saved_stack);
        let site = self.host.blocks[block].site;
        for (index, &segment) in guesses.iter().enumerate() {
            let Some(copy) = self.copy_for(segment, context, from) else {
                self.remark(|weaver| {
                    says::over_budget(jump.span, weaver.names(&[segment]), weaver.names(&[weaver.id]))
                });
                continue;
            };
            self.has_changed = true;
            let parameters = parameters(self.knowledge.module, segment).unwrap_or_default();
            let mut builder = Builder { function: &mut self.host, block, site };
            if jump.target == Operand::Global(segment) {
                return enter(&mut builder, jump, &copy, parameters, saved_stack);
            }
            let is_right = builder.compare(Predicate::Equal, jump.target, Operand::Global(segment));
            let (right, wrong) = (builder.new_block("guessed"), builder.new_block("missed"));
            builder.branch_if(is_right, right, wrong, (index + 1 == guesses.len()).then_some(true));
            builder.block = right;
            enter(&mut builder, jump, &copy, parameters, saved_stack);
            block = wrong;
        }
        let mut builder = Builder { function: &mut self.host, block, site };
        if self.resume.is_none() {
            return builder.terminate(Terminator::Goto(Box::new(jump.clone())));
        }
        builder.emit(Op::StartChain(Box::new(jump.clone())));
        builder.terminate(Terminator::Unreachable);
        self.end_chain(block, saved_stack);
    }

    fn end_chain(&mut self, block: BlockId, saved_stack: Option<LocalId>) {
        if let Some(resume) = self.resume {
            let mut builder = Builder::at_end(&mut self.host, block);
            restore_stack(&mut builder, saved_stack);
            builder.terminate(Terminator::Branch(resume));
        }
    }

    /// Leaving to the activation that is running is only a return.
    fn return_plainly(&mut self, block: BlockId, environment: Operand) {
        let Role::Resumable { environment: own, exit } = self.host.role else { return };
        let mut builder = Builder::at_end(&mut self.host, block);
        let is_own = builder.compare(Predicate::Equal, environment, Operand::Local(own));
        let other = builder.new_block("other");
        builder.branch_if(is_own, exit, other, Some(true));
        builder.block = other;
        builder.terminate(Terminator::Leave { function: self.id, environment });
    }
}

fn restore_stack(builder: &mut Builder, saved_stack: Option<LocalId>) {
    if let Some(saved) = saved_stack {
        let stack = builder.load(Type::PTR, Operand::Local(saved), 0, Align::WORD);
        builder.emit(Op::RestoreStack(stack));
    }
}

fn enter(
    builder: &mut Builder,
    jump: &Jump,
    copy: &Copy,
    parameters: &[SegmentParameter],
    saved_stack: Option<LocalId>,
) {
    // An argument in memory may lie in a parameter that is about to be replaced, or in an array about to be freed.
    let held: Vec<(Operand, Align)> = (jump.arguments.iter())
        .map(|argument| match &argument.memory {
            Some((shape, align)) => {
                let temporary =
                    Operand::Local(builder.function.locals.push(Local::temporary("argument", shape.size, *align)));
                builder.copy((temporary, *align), (argument.operand, *align), shape.size);
                (temporary, *align)
            }
            None => (argument.operand, Align::BYTE),
        })
        .collect();
    restore_stack(builder, saved_stack);
    for (parameter, source) in parameters.iter().zip(held) {
        let local = copy.splice.local(parameter.local);
        let align = builder.function.locals[local].align;
        match &parameter.passing {
            Passing::Memory(shape) => builder.copy((Operand::Local(local), align), source, shape.size),
            &Passing::Scalar(ty) => {
                let value = builder.reinterpret(source.0, ty);
                builder.store(value, Operand::Local(local), 0, align);
            }
        }
    }
    builder.terminate(Terminator::Branch(copy.entry));
}
