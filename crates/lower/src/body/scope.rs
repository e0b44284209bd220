//! Scopes, and what happens on the ways out of them.
//!
//! A cleanup that a jump passes has one block for all who pass. Where they part after it, a selector holds the
//! number of the block that each is bound for.

use cbcc_check::typed::{LocalId, StmtId, StmtKind};
use cbcc_ir::debug::{self, ScopeId};
use cbcc_ir::{self as ir, BlockId, Op, Operand, Terminator};
use cbcc_source::{Span, Symbol};
use cbcc_types::Type;
use cranelift_entity::EntityRef;

use super::call::Callee;
use super::emit::{int, plain_access};
use super::{Address, Builder, Home, Value, closing_brace};
use crate::DebugLevel;

/// A jump that leaves more variables than this does not end their lifetimes, which keeps the IR linear.
const MOST_ENDS_ON_JUMP: usize = 8;

#[derive(Clone, Copy)]
pub enum Action {
    /// Calls the variable's cleanup function.
    Call,
    /// From the slot at this address.
    RestoreStack(Address),
    Nothing,
}

struct Cleanup {
    local: LocalId,
    action: Action,
    block: Option<BlockId>,
    /// The final destination of each jump that passes, and the next block on its way.
    routes: Vec<(BlockId, BlockId)>,
}

#[derive(Default)]
pub struct Scopes {
    cleanups: Vec<Cleanup>,
    lifetimes: Vec<ir::LocalId>,
    /// How many blocks are open inside the function's own.
    depth: u32,
    selector: Option<Address>,
    /// The block that each jump through cleanups starts from, and its destination.
    departures: Vec<(BlockId, BlockId)>,
    pub on_break: Option<Target>,
    pub on_continue: Option<Target>,
}

#[derive(Clone, Copy)]
pub struct Mark {
    cleanups: usize,
    lifetimes: usize,
}

#[derive(Clone, Copy)]
pub struct Target {
    pub block: BlockId,
    pub mark: Mark,
}

pub struct OpenScope {
    pub mark: Mark,
    outer: ScopeId,
    span: Span,
}

impl Scopes {
    pub fn mark(&self) -> Mark {
        Mark { cleanups: self.cleanups.len(), lifetimes: self.lifetimes.len() }
    }

    pub fn has_cleanups_since(&self, mark: Mark) -> bool {
        self.cleanups.len() > mark.cleanups
    }

    pub fn has_cleanup_calls(&self) -> bool {
        self.cleanups.iter().any(|cleanup| matches!(cleanup.action, Action::Call))
    }

    pub fn push(&mut self, local: LocalId, action: Action) {
        self.cleanups.push(Cleanup { local, action, block: None, routes: Vec::new() });
    }

    /// Memory from `alloca` lasts as long as the frame, so the arrays beneath it can no longer be freed.
    pub fn keep_stack(&mut self) {
        for cleanup in self.cleanups.iter_mut().filter(|cleanup| matches!(cleanup.action, Action::RestoreStack(_))) {
            cleanup.action = Action::Nothing;
        }
    }
}

impl Builder<'_, '_> {
    pub(super) fn open_scope(&mut self, statements: &[StmtId], span: Span) -> OpenScope {
        let outer = self.site.scope;
        let declares = |&statement: &StmtId| {
            matches!(self.program[statement].kind, StmtKind::Declare { .. } | StmtKind::DeclareVariable { .. })
        };
        if self.options.debug == DebugLevel::Full && statements.iter().any(declares) {
            self.site.scope = self.function.scopes.push(debug::Scope::Block { parent: outer, location: span.start });
        }
        self.scopes.depth += 1;
        OpenScope { mark: self.scopes.mark(), outer, span }
    }

    pub(super) fn close_scope(&mut self, scope: OpenScope) {
        self.site.location = closing_brace(scope.span);
        self.unwind_to(scope.mark);
        self.scopes.depth -= 1;
        self.site.scope = scope.outer;
    }

    /// A variable of the function's own block needs no markers: it lives as long as the frame.
    pub(super) fn begin_lifetime(&mut self, slot: ir::LocalId) {
        if self.scopes.depth > 0 {
            self.effect(Op::Begin(slot));
            self.scopes.lifetimes.push(slot);
        }
    }

    pub(super) fn unwind_to(&mut self, mark: Mark) {
        while self.scopes.has_cleanups_since(mark)
            && let Some(cleanup) = self.scopes.cleanups.pop()
        {
            match cleanup.block {
                Some(block) => self.shared_cleanup(cleanup, block),
                None => self.run_cleanup(cleanup.local, cleanup.action),
            }
        }
        self.end_lifetimes(mark.lifetimes);
        self.scopes.lifetimes.truncate(mark.lifetimes);
    }

    fn end_lifetimes(&mut self, kept: usize) {
        for index in (kept..self.scopes.lifetimes.len()).rev() {
            self.effect(Op::End(self.scopes.lifetimes[index]));
        }
    }

    pub(super) fn end_lifetimes_on_jump(&mut self, kept: usize) {
        if self.scopes.lifetimes.len() - kept <= MOST_ENDS_ON_JUMP {
            self.end_lifetimes(kept);
        }
    }

    fn shared_cleanup(&mut self, mut cleanup: Cleanup, block: BlockId) {
        let after = self.open.map(|open| {
            let after = self.block("cleaned");
            self.scopes.departures.push((open, after));
            cleanup.routes.push((after, after));
            after
        });
        self.start_anyway(block);
        self.run_cleanup(cleanup.local, cleanup.action);
        let default = cleanup.routes[0].1;
        let others = cleanup.routes.iter().filter(|&&(_, next)| next != default);
        let cases: Vec<(u64, BlockId)> =
            others.map(|&(destination, next)| (destination.index() as u64, next)).collect();
        if cases.is_empty() {
            self.branch(default);
        } else {
            let selector = self.scopes.selector.unwrap_or_else(|| self.scalar_slot("cleanup.exit", ir::Type::I32));
            self.scopes.selector = Some(selector);
            let value = self.load(ir::Type::I32, selector);
            self.terminate(Terminator::Switch(Box::new(ir::Switch { value, cases, default })));
        }
        after.into_iter().for_each(|after| self.start(after));
    }

    /// Sets the selector where each jump starts, now that it is known whether anything reads it.
    pub(super) fn finish_cleanups(&mut self) {
        let Some(selector) = self.scopes.selector else { return };
        for &(block, destination) in &self.scopes.departures {
            let (value, access) = (int(destination.index() as u64), plain_access(selector));
            let site = self.function.blocks[block].site;
            self.function.push(block, Op::Store { value, address: selector.base, access }, site);
        }
    }

    fn run_cleanup(&mut self, local: LocalId, action: Action) {
        match action {
            Action::Nothing => {}
            Action::RestoreStack(slot) => {
                let saved = self.load(ir::Type::PTR, slot);
                self.effect(Op::RestoreStack(saved));
            }
            Action::Call => {
                self.record_in_environment(local, Operand::NULL);
                let address = self.variable(local).address;
                self.call_cleanup_function(local, address.base);
            }
        }
    }

    pub(super) fn call_cleanup_function(&mut self, local: LocalId, address: Operand) {
        let Some(global) = self.program[local].cleanup else { return };
        let Some(ty) = self.types.function(self.program[global].ty) else { return };
        let callee = Callee { pointer: self.called_global(global), ty, global: Some(global) };
        self.call_with(callee, &[(Value::Scalar(address), Type::VOID_POINTER)], None);
    }

    /// Runs every cleanup function in place, before the frame dies.
    pub(super) fn run_all_cleanups(&mut self) {
        for index in (0..self.scopes.cleanups.len()).rev() {
            if let Cleanup { local, action: Action::Call, .. } = self.scopes.cleanups[index] {
                self.run_cleanup(local, Action::Call);
            }
        }
    }

    pub(super) fn jump_to_target(&mut self, target: Target) {
        if !self.scopes.has_cleanups_since(target.mark) {
            self.end_lifetimes_on_jump(target.mark.lifetimes);
        }
        self.pass_cleanups(target.block, target.mark.cleanups, |_| true);
    }

    /// Jumps to a block in whose scope `guard` is the last variable with a cleanup or a variable size.
    pub(super) fn jump_to_guarded(&mut self, block: BlockId, guard: Option<LocalId>) {
        let position = |guard: LocalId| self.scopes.cleanups.iter().rposition(|cleanup| cleanup.local == guard);
        let kept = guard.and_then(position).map_or(0, |index| index + 1);
        self.pass_cleanups(block, kept, |_| true);
    }

    pub(super) fn return_through_cleanups(&mut self, block: BlockId) {
        self.pass_cleanups(block, 0, |action| matches!(action, Action::Call));
    }

    fn pass_cleanups(&mut self, destination: BlockId, kept: usize, is_needed: fn(Action) -> bool) {
        let Some(open) = self.open else { return };
        let mut next = destination;
        for cleanup in self.scopes.cleanups[kept..].iter_mut().filter(|cleanup| is_needed(cleanup.action)) {
            if !cleanup.routes.iter().any(|&(known, _)| known == destination) {
                cleanup.routes.push((destination, next));
            }
            next = *cleanup.block.get_or_insert_with(|| self.function.new_block("cleanup"));
        }
        if next != destination {
            self.scopes.departures.push((open, destination));
        }
        self.branch(next);
    }

    /// Tells the debugger where a variable lives.
    pub(super) fn describe(&mut self, local: LocalId, parameter: Option<u32>) {
        let source = &self.program[local];
        if self.options.debug != DebugLevel::Full || (source.name == Symbol::EMPTY && parameter.is_none()) {
            return;
        }
        let (location, mut lengths) = (source.location, Vec::new());
        let (name, ty) = (self.unit.names.text(source.name), self.unit.describe_local_type(source.ty, &mut lengths));
        for (holder, array) in lengths {
            let ty = self.unit.describe_type(Type::SIZE);
            let variable = debug::Variable {
                name: String::new(),
                ty,
                location,
                parameter: None,
                is_indirect: false,
                length_of: Some(array),
            };
            let address = self.variable(holder).address.base;
            self.push_description(variable, address);
        }
        let (address, is_indirect) = match *self.home(local) {
            Some(Home::Indirect(slot)) => (Operand::Local(slot), true),
            _ => (self.variable(local).address.base, false),
        };
        let variable =
            debug::Variable { name: name.into_owned(), ty, location, parameter, is_indirect, length_of: None };
        self.push_description(variable, address);
    }

    fn push_description(&mut self, variable: debug::Variable, address: Operand) {
        // A declaration at the head of a switch is never reached, yet its variable lives.
        let block = self.open.unwrap_or_else(|| self.function.entry());
        let site = ir::Site { location: variable.location, ..self.site };
        self.function.push(block, Op::Describe { variable: Box::new(variable), address }, site);
    }
}
