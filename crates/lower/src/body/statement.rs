//! Statements.

use cbcc_check::typed::{Case, ExprId, InitializerId, LocalId, StmtId, StmtKind, Switch};
use cbcc_ir::{self as ir, BinaryOp, BlockId, Op, Operand, Predicate, Terminator};

use super::emit::{FALSE, ones};
use super::scope::{Action, Target};
use super::{Builder, Home};
use crate::DebugLevel;
use crate::representation::{Form, form, object_align};

/// A range of cases that is longer than this is tested apart, and not listed value by value.
const LONGEST_LISTED_RANGE: u128 = 64;

impl Builder<'_, '_> {
    pub(super) fn statement(&mut self, id: StmtId) {
        let statement = &self.program[id];
        self.site.location = statement.span.start;
        cbcc_source::progress::reach(statement.span.start);
        match &statement.kind {
            // A label further on may be in their scope, so they count even where they are not reached.
            &StmtKind::Declare { local, initializer } => self.declare(local, initializer),
            &StmtKind::DeclareVariable { local, size, is_zeroed } => self.declare_array(local, size, is_zeroed),
            _ if !self.is_reachable() && !self.holds_label(id) => {}
            StmtKind::Evaluate(expression) => self.discard(*expression),
            StmtKind::Block(statements) => {
                let scope = self.open_scope(statements, statement.span);
                statements.iter().for_each(|&statement| self.statement(statement));
                self.close_scope(scope);
            }
            StmtKind::If { arms, otherwise } => self.if_statement(arms, *otherwise),
            &StmtKind::Loop { condition, step, body, tests_first } => {
                self.loop_statement(condition, step, body, tests_first)
            }
            StmtKind::Switch(switch) => self.switch(switch),
            StmtKind::Label(label) => self.place_label(*label),
            StmtKind::Goto(label) => {
                self.keep_for_breakpoints();
                self.goto(*label);
            }
            StmtKind::ComputedGoto(target) => self.computed_goto(*target),
            StmtKind::Break => self.break_or_continue(self.scopes.on_break),
            StmtKind::Continue => self.break_or_continue(self.scopes.on_continue),
            StmtKind::Return(value) => {
                self.keep_for_breakpoints();
                self.return_statement(*value);
            }
            StmtKind::Jump(call) => self.jump_statement(*call),
            StmtKind::Spawn(spawn) => self.spawn(spawn, statement.span),
            StmtKind::Assembly(assembly) => self.assembly(assembly, statement.span),
        }
    }

    /// A line that only jumps still needs an instruction to stop at.
    fn keep_for_breakpoints(&mut self) {
        if let Some(open) = self.open.filter(|_| self.options.debug != DebugLevel::None && !self.options.optimises) {
            self.blocks[open].is_pinned |= self.function.blocks[open].instructions.is_empty();
        }
    }

    fn break_or_continue(&mut self, target: Option<Target>) {
        self.keep_for_breakpoints();
        target.into_iter().for_each(|target| self.jump_to_target(target));
    }

    #[inline(never)]
    fn declare(&mut self, local: LocalId, initializer: Option<InitializerId>) {
        let variable = &self.program[local];
        if self.is_reachable() {
            let place = self.variable(local);
            let is_in_memory = variable.is_addressed || form(self.types, variable.ty) == Form::Memory;
            if let Some(Home::Slot(slot)) = *self.home(local)
                && self.options.marks_lifetimes
                && is_in_memory
                && !variable.may_be_bypassed
            {
                self.begin_lifetime(slot);
            }
            self.describe(local, None);
            initializer.into_iter().for_each(|initializer| self.initialize(place, initializer));
        } else if variable.may_be_bypassed {
            self.describe(local, None);
        }
        self.register_cleanup(local);
    }

    #[inline(never)]
    fn declare_array(&mut self, local: LocalId, size: ExprId, is_zeroed: bool) {
        let variable = &self.program[local];
        let size = self.scalar(size);
        let saved = self.scalar_slot("stack", ir::Type::PTR);
        let stack = self.emit(Op::SaveStack);
        self.store(stack, saved);
        self.scopes.push(local, Action::RestoreStack(saved));
        let address = self.emit(Op::Allocate { size, align: object_align(self.types, variable.ty, variable.align) });
        let slot = self.new_home(local);
        self.store(address, self.slot_address(slot));
        if is_zeroed {
            let arguments = [address, Operand::Bits(ir::Type::I8, 0), size, FALSE];
            self.intrinsic("llvm.memset", &[ir::Type::PTR, ir::Type::I64], &arguments, &[]);
        }
        if self.is_reachable() {
            self.describe(local, None);
        }
        self.register_cleanup(local);
    }

    fn register_cleanup(&mut self, local: LocalId) {
        if self.program[local].cleanup.is_some() {
            let address = self.variable(local).address;
            self.record_in_environment(local, address.base);
            self.scopes.push(local, Action::Call);
        }
    }

    fn if_statement(&mut self, arms: &[(ExprId, StmtId)], otherwise: Option<StmtId>) {
        let end = self.block("end");
        for (index, &(condition, arm)) in arms.iter().enumerate() {
            let is_last = index + 1 == arms.len() && otherwise.is_none();
            let (then, next) = (self.block("then"), if is_last { end } else { self.block("else") });
            self.site.location = self.program[condition].span.start;
            self.branch_on(condition, then, next, None);
            self.start(then);
            self.statement(arm);
            self.branch(end);
            if !is_last {
                self.start(next);
            }
        }
        otherwise.into_iter().for_each(|otherwise| self.statement(otherwise));
        self.start(end);
    }

    fn loop_statement(&mut self, condition: Option<ExprId>, step: Option<ExprId>, body: StmtId, tests_first: bool) {
        let location = self.site.location;
        let (top, next, end) = (self.block("loop"), self.block("continue"), self.block("break"));
        self.start_anyway(top);
        if let Some(condition) = condition.filter(|_| tests_first) {
            let inside = self.block("body");
            self.site.location = self.program[condition].span.start;
            self.branch_on(condition, inside, end, None);
            self.start(inside);
        }
        let mark = self.scopes.mark();
        let on_break = self.scopes.on_break.replace(Target { block: end, mark });
        let on_continue = self.scopes.on_continue.replace(Target { block: next, mark });
        self.statement(body);
        (self.scopes.on_break, self.scopes.on_continue) = (on_break, on_continue);
        self.start(next);
        self.site.location = location;
        step.into_iter().for_each(|step| self.discard(step));
        match condition.filter(|_| !tests_first) {
            Some(condition) => self.branch_on(condition, top, end, None),
            None => self.branch(top),
        }
        self.start(end);
    }

    fn switch(&mut self, switch: &Switch) {
        let end = self.block("break");
        let value = self.scalar(switch.value);
        if self.is_reachable() {
            self.dispatch(switch, value, end);
        }
        let on_break = self.scopes.on_break.replace(Target { block: end, mark: self.scopes.mark() });
        self.statement(switch.body);
        self.scopes.on_break = on_break;
        self.start(end);
    }

    #[inline(never)]
    fn dispatch(&mut self, switch: &Switch, value: Operand, end: BlockId) {
        let width = self.type_of(value).bits();
        let extent = |case: &Case| case.high.wrapping_sub(case.low) as u128 & ones(width);
        let folded = self.program.constant_bits(switch.value).map(|bits| bits as u128);
        if let Some(bits) = folded.or(if let Operand::Bits(_, bits) = value { Some(bits.into()) } else { None }) {
            let holds = |case: &&Case| bits.wrapping_sub(case.low as u128) & ones(width) <= extent(case);
            let label = switch.cases.iter().find(holds).map(|case| case.label).or(switch.default);
            let block = label.map_or(end, |label| self.label_block(label));
            return self.branch(block);
        }
        let default = switch.default.map_or(end, |label| self.label_block(label));
        let is_listed = |case: &&Case| width <= 64 && extent(case) < LONGEST_LISTED_RANGE;
        let mut cases = Vec::with_capacity(switch.cases.len());
        for case in switch.cases.iter().filter(is_listed) {
            let block = self.label_block(case.label);
            let values = (0..=extent(case)).map(|step| (case.low as u128).wrapping_add(step) & ones(width));
            cases.extend(values.map(|value| (value as u64, block)));
        }
        if !cases.is_empty() {
            let rest = self.block("ranges");
            self.terminate(Terminator::Switch(Box::new(ir::Switch { value, cases, default: rest })));
            self.start(rest);
        }
        for case in switch.cases.iter().filter(|case| !is_listed(case)) {
            let (block, rest) = (self.label_block(case.label), self.block("ranges"));
            let distance = self.binary_with(BinaryOp::Subtract, value, case.low as u128);
            let extent = self.constant(self.type_of(value), extent(case));
            let is_inside = self.compare(Predicate::UnsignedLessEqual, distance, extent);
            self.branch_if(is_inside, block, rest, None);
            self.start(rest);
        }
        self.branch(default);
    }
}
