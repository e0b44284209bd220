//! The warnings that depend on which paths a function has.

mod builder;
mod evaluation;
mod graph;
mod uninitialised;

use std::cell::LazyCell;

use cbcc_check::typed::{Definition, Function, GlobalId};
use cbcc_diagnostics::Diagnostic;
use cbcc_diagnostics::catalogue::lint::{self as says, Entry};
use cbcc_ir::Linkage;
use cbcc_source::{Location, Span};
use cbcc_syntax::StmtKind;
use cranelift_entity::EntitySet;
use rustc_hash::FxHashSet;

use crate::Linter;
use graph::{Fall, Graph};

impl Linter<'_> {
    pub fn check_flow(&self) {
        use Entry::*;
        let of_c = self.wanted.has_any([uninitialised, sometimes_uninitialised, missing_return, noreturn_returns])
            || self.wanted.has_any([falls_through, endless_recursion, index_outside]);
        if !of_c && !self.wanted.has_any([code_after_goto, segment_falls_off]) {
            return;
        }
        let (mut diverging, mut suspects) = (EntitySet::new(), Vec::new());
        let marked_cases = LazyCell::new(|| self.marked_cases());
        let is_marked = |case: Span| marked_cases.contains(&case.start);
        for (id, global) in &self.program.globals {
            let Definition::Function(function) = &global.definition else { continue };
            let is_naked = global.attributes.as_ref().is_some_and(|attributes| attributes.machine.naked);
            if !is_naked && !self.sources.is_system(global.span.start) {
                let found = self.search(id, function, &mut diverging, &is_marked);
                suspects.extend((!found.is_empty()).then_some((id, function)));
            }
        }
        // By now it is known which of the functions further down never return.
        for (id, function) in suspects {
            self.search(id, function, &mut diverging, &is_marked).into_iter().for_each(|found| _ = self.report(found));
        }
    }

    pub fn is_noreturn(&self, global: GlobalId) -> bool {
        self.program[global].attributes.as_ref().is_some_and(|attributes| attributes.machine.no_return)
    }

    /// Adds the function to `diverging` if it cannot return.
    fn search(
        &self,
        id: GlobalId,
        function: &Function,
        diverging: &mut EntitySet<GlobalId>,
        is_marked: &dyn Fn(Span) -> bool,
    ) -> Vec<Diagnostic> {
        let mut graph = builder::build(self, id, function, diverging);
        let (reached, global) = (graph.reached(|_| false), &self.program[id]);
        let faults = std::mem::take(&mut graph.faults).into_iter();
        let mut found: Vec<Diagnostic> = faults.filter(|&(block, _)| reached[block]).map(|(_, fault)| fault).collect();
        found.extend(self.wrong_end(id, function, &graph, &reached));
        found.extend(self.endless_recursion(id, &graph, &reached));
        for sequel in graph.sequels.iter().filter(|sequel| reached[sequel.goto.0] && !reached[sequel.statement.0]) {
            found.push(says::code_after_goto(sequel.statement.1).label(sequel.goto.1, "this goto never comes back"));
        }
        let falls = graph.falls.iter().filter(|fall| reached[fall.from] && self.wanted.has(Entry::falls_through));
        for Fall { case, last, .. } in falls.filter(|fall| !self.has_comment(fall) && !is_marked(fall.case)) {
            found.push(says::falls_through(*case).label(*last, "from here"));
        }
        if self.wanted.has_any([Entry::uninitialised, Entry::sometimes_uninitialised]) {
            self.find_uninitialised(&graph, &reached, &mut found);
        }
        let mut exits = graph.returns.iter().chain(&graph.gotos).map(|(block, _)| block).chain(graph.order.last());
        if !exits.any(|&block| reached[block]) && !function.has_environment && global.linkage != Linkage::Weak {
            diverging.insert(id);
        }
        found
    }

    fn wrong_end(&self, id: GlobalId, function: &Function, graph: &Graph, reached: &[bool]) -> Option<Diagnostic> {
        let (global, &end, body) = (&self.program[id], graph.order.last()?, self.program[function.body].span);
        let (ty, name) = (self.types.function(global.ty)?, self.spell(global.name));
        let brace = Span { start: Location(body.end.0.saturating_sub(1)), end: body.end };
        let is_surely_reached = |block: usize| reached[block] && graph.reached(|block| block.may_leave)[block];
        if self.is_noreturn(id) {
            let exit = graph.returns.iter().copied().chain([(end, brace)]).find(|&(block, _)| reached[block])?;
            is_surely_reached(exit.0).then(|| says::noreturn_returns(exit.1, name))
        } else if ty.is_segment {
            let &(_, goto) = graph.gotos.iter().find(|&&(block, _)| reached[block])?;
            reached[end].then(|| says::segment_falls_off(brace, name).label(goto, "this path goes on"))
        } else {
            (!self.types.is_void(ty.result) && is_surely_reached(end)).then(|| says::missing_return(brace, name))
        }
    }

    fn endless_recursion(&self, id: GlobalId, graph: &Graph, reached: &[bool]) -> Option<Diagnostic> {
        let call =
            graph.order.iter().filter(|&&block| reached[block]).find_map(|&block| graph.blocks[block].calls_itself)?;
        // In one pass from the end, a loop counts as a way round the call.
        let mut recurses = vec![false; graph.blocks.len()];
        for &block in graph.order.iter().rev() {
            let edges = graph.edges_of(block);
            let always = !edges.is_empty() && edges.iter().all(|&(next, _)| recurses[next]);
            let own = &graph.blocks[block];
            recurses[block] = !own.may_leave && (always || own.calls_itself.is_some());
        }
        let global = &self.program[id];
        let complaint = || says::endless_recursion(global.span, self.spell(global.name)).label(call, "as it does here");
        (recurses[graph.order[0]] && global.linkage != Linkage::Borrowed).then(complaint)
    }

    /// Whether a comment above the case says "fall through", "falls thru", "no break" or the like.
    fn has_comment(&self, fall: &Fall) -> bool {
        let text = self.text_between(fall.last, fall.case).unwrap_or_default();
        let letters: String =
            text.iter().filter(|byte| byte.is_ascii_alphabetic()).map(|&byte| char::from(byte | 0x20)).collect();
        ["fallthr", "fallsthr", "nobreak"].iter().any(|phrase| letters.contains(phrase))
    }

    /// The labels that follow a `[[fallthrough]];`.
    fn marked_cases(&self) -> FxHashSet<Location> {
        let (tree, mut marked) = (self.tree, FxHashSet::default());
        for (_, statement) in tree.stmts() {
            let StmtKind::Block(items) = statement.kind else { continue };
            for (index, &item) in tree[items].iter().enumerate() {
                if let StmtKind::Labeled { labels, .. } = tree[item].kind
                    && self.last_item(&tree[items][..index]).is_some_and(|above| self.ends_in_fallthrough(above))
                {
                    marked.extend(tree[labels].iter().map(|label| label.span.start));
                }
            }
        }
        marked
    }
}
