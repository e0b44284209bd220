//! Builds a function's graph from its statements.
//!
//! Invariant: a block is filled once, so its events and its edges are each one run of the graph's arrays.

use cbcc_check::typed::{ExprId, ExprKind, Function, GlobalId, LabelId, LocalId, Node, StmtId, StmtKind, Switch};
use cbcc_source::{Span, Symbol};
use cranelift_entity::{EntityRef, EntitySet};

use super::graph::{Access, Block, BlockId, Cause, Event, Fall, Graph, Sequel};
use crate::Linter;

pub struct Builder<'a> {
    pub linter: &'a Linter<'a>,
    pub global: GlobalId,
    pub function: &'a Function,
    /// The functions that have been seen never to return, though nothing declares it.
    pub diverging: &'a EntitySet<GlobalId>,
    pub graph: Graph,
    pub current: BlockId,
    /// For each local of the function, its place among the graph's variables.
    variables: Vec<Option<usize>>,
    on_break: BlockId,
    on_continue: BlockId,
    /// The last statement since the last label.
    last: Option<Span>,
    /// It counts only if the case does something.
    fall: Option<Fall>,
    /// The goto, if that was the last statement.
    goto: Option<(BlockId, Span)>,
}

pub fn build(linter: &Linter, global: GlobalId, function: &Function, diverging: &EntitySet<GlobalId>) -> Graph {
    // The labels have the first blocks, and the computed gotos share the next.
    let computed = function.labels.len();
    let mut builder = Builder {
        linter,
        global,
        function,
        diverging,
        graph: Graph { blocks: vec![Block::default(); computed + 1], ..Graph::default() },
        current: computed,
        variables: vec![None; function.locals.len()],
        on_break: computed,
        on_continue: computed,
        last: None,
        fall: None,
        goto: None,
    };
    let addressed = function.labels.clone().map(LabelId::new).filter(|&label| linter.program[label].is_addressed);
    addressed.for_each(|label| builder.edge(builder.label(label), Cause::Other));
    builder.stop();
    builder.statement(function.body);
    let end = builder.new_block();
    builder.run_into(end);
    builder.close();
    builder.graph.order.insert(builder.graph.order.len() - 1, computed);
    builder.graph
}

impl Builder<'_> {
    pub fn new_block(&mut self) -> BlockId {
        self.graph.blocks.push(Block::default());
        self.graph.blocks.len() - 1
    }

    fn label(&self, label: LabelId) -> BlockId {
        label.index() - self.function.labels.start
    }

    pub fn edge(&mut self, to: BlockId, cause: Cause) {
        self.graph.edges.push((to, cause));
    }

    fn close(&mut self) {
        let block = &mut self.graph.blocks[self.current];
        (block.events.end, block.edges.end) = (self.graph.events.len(), self.graph.edges.len());
    }

    /// Goes on in `next`, with no edge to it.
    pub fn open(&mut self, next: BlockId) {
        self.close();
        let block = &mut self.graph.blocks[next];
        (block.events.start, block.edges.start) = (self.graph.events.len(), self.graph.edges.len());
        self.graph.order.push(next);
        self.current = next;
    }

    pub fn run_into(&mut self, next: BlockId) {
        self.edge(next, Cause::Other);
        self.open(next);
    }

    /// Goes on in a block that nothing reaches.
    pub fn stop(&mut self) {
        let next = self.new_block();
        self.open(next);
    }

    fn jump(&mut self, to: BlockId) {
        self.edge(to, Cause::Other);
        self.stop();
    }

    pub fn access(&mut self, local: LocalId, access: Access, span: Span) {
        if let Some(&Some(variable)) = self.variables.get(local.index().wrapping_sub(self.function.locals.start)) {
            self.graph.events.push(Event { access, variable, span });
        }
    }

    fn declare(&mut self, id: LocalId, span: Span) {
        let (local, types) = (&self.linter.program[id], self.linter.types);
        if !types.innermost(local.ty).is_volatile() && local.register.is_none() && types.size(local.ty) > 0 {
            self.variables[id.index() - self.function.locals.start] = Some(self.graph.variables.len());
            self.graph.variables.push(id);
            self.access(id, Access::Declare, span);
        }
    }

    pub fn statement(&mut self, id: StmtId) {
        let program = self.linter.program;
        let (kind, span) = (&program[id].kind, program[id].span);
        match *kind {
            StmtKind::Block(ref statements) => statements.iter().for_each(|&inner| self.statement(inner)),
            StmtKind::Label(label) => self.place_label(label, span),
            StmtKind::Declare { local, initializer: None } => self.declare(local, span),
            _ => {
                let (is_first, is_inert) = (self.last.is_none(), self.is_assertion(kind, span));
                self.begin(kind, span);
                self.action(id, kind, span);
                self.last = self.last.or(Some(span)).filter(|_| !(is_first && is_inert));
            }
        }
    }

    /// Whether it is a macro such as `assert`. A case that holds no more than that is as good as empty.
    fn is_assertion(&self, kind: &StmtKind, span: Span) -> bool {
        span.start.is_expanded()
            && match *kind {
                StmtKind::Evaluate(value) => {
                    let value = &self.linter.program[value];
                    self.linter.types.is_void(value.ty) && !matches!(value.kind, ExprKind::Call { .. })
                }
                _ => matches!(kind, StmtKind::If { otherwise: None, .. }),
            }
    }

    fn action(&mut self, id: StmtId, kind: &StmtKind, span: Span) {
        cbcc_source::progress::reach(span.start);
        match *kind {
            StmtKind::If { ref arms, otherwise } => return self.choice(arms, otherwise),
            StmtKind::Loop { condition, step, body, tests_first } => {
                return self.looping(condition, step, body, tests_first);
            }
            StmtKind::Switch(ref switch) => return self.switch(switch),
            StmtKind::Evaluate(value) => self.value(value),
            StmtKind::Goto(label) => self.jump(self.label(label)),
            StmtKind::Break => self.jump(self.on_break),
            StmtKind::Continue => self.jump(self.on_continue),
            StmtKind::ComputedGoto(target) => {
                self.value(target);
                self.jump(self.function.labels.len());
            }
            StmtKind::Return(value) => {
                value.into_iter().for_each(|value| self.value(value));
                self.graph.returns.push((self.current, span));
                self.stop();
            }
            StmtKind::Jump(call) => {
                self.children(Node::Expression(call));
                self.graph.gotos.push((self.current, span));
                self.goto = Some((self.current, span));
                self.stop();
            }
            StmtKind::Assembly(ref assembly) => {
                self.children(Node::Statement(id));
                assembly.labels.iter().for_each(|&(_, label)| self.edge(self.label(label), Cause::Other));
                let next = self.new_block();
                self.run_into(next);
            }
            _ => self.children(Node::Statement(id)),
        }
        self.last = Some(span);
    }

    /// Settles what waited to see the next statement.
    fn begin(&mut self, kind: &StmtKind, span: Span) {
        let only_leaves = matches!(kind, StmtKind::Break | StmtKind::Continue | StmtKind::Return(None));
        self.graph.falls.extend(self.fall.take().filter(|_| !only_leaves && !matches!(kind, StmtKind::Goto(_))));
        let is_safeguard = || matches!(*kind, StmtKind::Evaluate(value) if self.never_returns(value));
        let goto = self.goto.filter(|_| !only_leaves && !is_safeguard());
        self.graph.sequels.extend(goto.map(|goto| Sequel { goto, statement: (self.current, span) }));
        (self.goto, self.last) = (None, None);
    }

    fn place_label(&mut self, label: LabelId, case: Span) {
        if let Some(last) = self.last.take()
            && self.linter.program[label].name == Symbol::EMPTY
        {
            self.fall = Some(Fall { from: self.current, last, case });
        }
        self.goto = None;
        self.run_into(self.label(label));
    }

    fn choice(&mut self, arms: &[(ExprId, StmtId)], otherwise: Option<StmtId>) {
        let (end, program) = (self.new_block(), self.linter.program);
        for &(condition, body) in arms {
            let (then, next) = (self.new_block(), self.new_block());
            self.branch(condition, then, next);
            self.open(then);
            self.statement(body);
            self.edge(end, Cause::Other);
            self.open(next);
            // What a constant cuts off is there for another configuration.
            self.goto = None;
        }
        otherwise.into_iter().for_each(|body| self.statement(body));
        self.run_into(end);
        if arms.iter().any(|&(condition, _)| matches!(program[condition].kind, ExprKind::Small(_))) {
            self.goto = None;
        }
    }

    fn looping(&mut self, condition: Option<ExprId>, step: Option<ExprId>, body: StmtId, tests_first: bool) {
        let [head, start, next, end] = [(); 4].map(|()| self.new_block());
        self.run_into(head);
        match condition.filter(|_| tests_first) {
            Some(condition) => self.branch(condition, start, end),
            None => self.edge(start, Cause::Other),
        }
        self.open(start);
        let outer = (std::mem::replace(&mut self.on_break, end), std::mem::replace(&mut self.on_continue, next));
        self.statement(body);
        (self.on_break, self.on_continue) = outer;
        self.run_into(next);
        step.into_iter().for_each(|step| self.value(step));
        match condition.filter(|_| !tests_first) {
            Some(condition) => self.branch(condition, head, end),
            None => self.edge(head, Cause::Other),
        }
        self.open(end);
    }

    fn switch(&mut self, switch: &Switch) {
        self.value(switch.value);
        let (end, known) = (self.new_block(), self.linter.integer_constant(switch.value));
        let is_taken = |low: i128, high: i128| known.is_none_or(|value| (low..=high).contains(&value));
        let mut is_matched = false;
        for case in switch.cases.iter().filter(|case| is_taken(case.low, case.high)) {
            self.edge(self.label(case.label), Cause::Case(case.label));
            is_matched = known.is_some();
        }
        match switch.default {
            _ if is_matched => {}
            Some(label) => self.edge(self.label(label), Cause::Case(label)),
            None if self.linter.unhandled(switch).is_some_and(|mut missing| missing.next().is_none()) => {}
            None => self.edge(end, Cause::Other),
        }
        self.stop();
        let outer = std::mem::replace(&mut self.on_break, end);
        self.last = None;
        self.statement(switch.body);
        (self.on_break, self.fall) = (outer, None);
        self.goto.take_if(|_| known.is_some());
        self.run_into(end);
    }
}
