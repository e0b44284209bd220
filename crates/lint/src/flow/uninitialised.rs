//! Reads of variables that have no value.
//!
//! Invariant: a read is reported only if no path to it writes the variable, or if one outcome of one test leads to it
//! for certain with none. Neither depends on how two tests are related, which is where false alarms come from.

use cbcc_diagnostics::Diagnostic;
use cbcc_diagnostics::catalogue::lint as says;
use cbcc_source::Span;

use super::graph::{Access, BlockId, Cause, Graph};
use crate::{Linter, token};

/// One bit for each of the variables that are looked at together.
type Set = u64;
const AT_ONCE: usize = Set::BITS as usize;

/// The search gives up after this many passes over a function, so that its time stays linear.
const MOST_PASSES: usize = 400;

#[derive(Clone, Copy, Default)]
struct Facts {
    /// What the block does.
    declares: Set,
    writes: Set,
    touches: Set,
    reads_first: Set,
    /// On some path to its start.
    written: Set,
    /// On every path from its start, before anything else is done with them.
    will_read: Set,
}

impl Facts {
    fn written_at_end(self) -> Set {
        self.written & !self.declares | self.writes
    }
}

struct Search<'a> {
    graph: &'a Graph,
    /// Those that can run, in the order of the source.
    blocks: &'a [BlockId],
    /// The variable of the lowest bit.
    first: usize,
    facts: Vec<Facts>,
}

impl Linter<'_> {
    pub fn find_uninitialised(&self, graph: &Graph, reached: &[bool], found: &mut Vec<Diagnostic>) -> Option<()> {
        let blocks: Vec<BlockId> = graph.order.iter().copied().filter(|&block| reached[block]).collect();
        let mut passes = MOST_PASSES;
        for first in (0..graph.variables.len()).step_by(AT_ONCE) {
            let mut search =
                Search { graph, blocks: &blocks, first, facts: vec![Facts::default(); graph.blocks.len()] };
            search.summarise();
            for spread in [Search::spread_writes, Search::spread_reads] {
                while spread(&mut search) {
                    passes = passes.checked_sub(1)?;
                }
            }
            passes = passes.checked_sub(1)?;
            let mut reported = 0;
            search.certain(&mut reported, |variable, read| {
                let local = &self.program[graph.variables[variable]];
                let complaint = says::uninitialised(read, self.spell(local.name));
                found.push(complaint.label(self.name_span(local.name, local.location), "declared without one"));
            });
            search.conditional(&mut reported, |variable, read, cause| {
                let local = &self.program[graph.variables[variable]];
                let (span, text) = match cause {
                    // A part of an aggregate may be all that is needed.
                    _ if !self.types.is_scalar(local.ty) => return,
                    Cause::Condition(test, truth) => {
                        (self.program[test].span, format!("it has none when this is {truth}"))
                    }
                    Cause::Case(label) => (token(self.program[label].location, 1), "it has none in this case".into()),
                    Cause::Other => return,
                };
                found.push(says::sometimes_uninitialised(read, self.spell(local.name)).label(span, text));
            });
        }
        Some(())
    }
}

impl Search<'_> {
    fn bit(&self, variable: usize) -> Set {
        if (self.first..self.first + AT_ONCE).contains(&variable) { 1 << (variable - self.first) } else { 0 }
    }

    fn summarise(&mut self) {
        for &block in self.blocks {
            let (mut facts, mut read) = (Facts::default(), 0);
            for event in self.graph.events_of(block) {
                let bit = self.bit(event.variable);
                match event.access {
                    Access::Declare => {
                        (facts.declares, facts.writes, read) = (facts.declares | bit, facts.writes & !bit, read & !bit)
                    }
                    Access::Read => (facts.reads_first, read) = (facts.reads_first | bit & !facts.touches, read | bit),
                    // `sum = sum + x` in a loop must not excuse its own first round.
                    Access::Write => facts.writes |= bit & !read,
                }
                facts.touches |= bit;
            }
            self.facts[block] = facts;
        }
    }

    /// Says whether anything changed.
    fn spread_writes(&mut self) -> bool {
        let mut has_changed = false;
        for &block in self.blocks {
            let written = self.facts[block].written_at_end();
            for &(next, _) in self.graph.edges_of(block) {
                has_changed |= written & !self.facts[next].written != 0;
                self.facts[next].written |= written;
            }
        }
        has_changed
    }

    fn spread_reads(&mut self) -> bool {
        let mut has_changed = false;
        for &block in self.blocks.iter().rev() {
            let later = self.graph.edges_of(block).iter().map(|&(next, _)| self.facts[next].will_read);
            let later = later.reduce(|left, right| left & right).unwrap_or(0);
            let facts = &mut self.facts[block];
            let will_read = facts.reads_first | later & !facts.touches;
            has_changed |= std::mem::replace(&mut facts.will_read, will_read) != will_read;
        }
        has_changed
    }

    fn certain(&self, reported: &mut Set, mut report: impl FnMut(usize, Span)) {
        for &block in self.blocks {
            let mut written = self.facts[block].written;
            for event in self.graph.events_of(block) {
                let bit = self.bit(event.variable);
                match event.access {
                    Access::Declare => written &= !bit,
                    Access::Write => written |= bit,
                    Access::Read if bit & !written & !*reported != 0 => {
                        *reported |= bit;
                        report(event.variable, event.span);
                    }
                    Access::Read => {}
                }
            }
        }
    }

    fn conditional(&self, reported: &mut Set, mut report: impl FnMut(usize, Span, Cause)) {
        for &block in self.blocks {
            let unwritten = !self.facts[block].written_at_end();
            for &(next, cause) in self.graph.edges_of(block).iter().filter(|(_, cause)| !matches!(cause, Cause::Other))
            {
                while let doomed @ 1.. = self.facts[next].will_read & unwritten & !*reported {
                    let variable = self.first + doomed.trailing_zeros() as usize;
                    *reported |= self.bit(variable);
                    self.next_read(next, variable).into_iter().for_each(|read| report(variable, read, cause));
                }
            }
        }
    }

    /// Every path from `block` has one.
    fn next_read(&self, block: BlockId, variable: usize) -> Option<Span> {
        let path = std::iter::successors(Some(block), |&block| Some(self.graph.edges_of(block).first()?.0));
        let mut events = path.flat_map(|block| self.graph.events_of(block));
        events.find(|event| event.variable == variable).map(|event| event.span)
    }
}
