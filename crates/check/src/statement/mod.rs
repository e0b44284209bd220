//! Statements and the blocks that hold them.

mod assembly;
mod completion;
mod label;
mod switch;

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Span, Standard};
use cbcc_syntax::{self as syntax, LabelKind, StmtKind as Written};
use cbcc_types::Type;

use crate::checker::{Checker, Context};
use crate::typed::{ExprId, ExprKind, Stmt, StmtId, StmtKind};

pub(crate) use label::Barrier;

/// What a function's statements need to know of those around them.
#[derive(Default)]
pub(crate) struct Control {
    /// The statements of all the open blocks.
    open: Vec<StmtId>,
    loops: u32,
    switches: Vec<switch::Open>,
    labels: label::Labels,
}

impl Checker<'_> {
    fn control(&mut self) -> &mut Control {
        &mut self.body.as_mut().expect("statements are checked only inside a function").control
    }

    /// Adds a statement to the innermost block.
    pub fn emit(&mut self, kind: StmtKind, span: Span) {
        if let Some(body) = &mut self.body {
            body.control.open.push(self.program.statements.push(Stmt { kind, span }));
        }
    }

    fn block<T>(&mut self, span: Span, fill: impl FnOnce(&mut Self) -> T) -> (StmtId, T) {
        self.scopes.open();
        self.block_in_open_scope(span, fill)
    }

    pub fn block_in_open_scope<T>(&mut self, span: Span, fill: impl FnOnce(&mut Self) -> T) -> (StmtId, T) {
        let (first, labels) = (self.control().open.len(), self.control().labels.mark());
        let result = fill(self);
        self.scopes.close();
        let statements: Box<[StmtId]> = self.control().open.drain(first..).collect();
        if self.control().labels.leave_block(labels) {
            for &statement in &statements {
                if let StmtKind::Declare { local, .. } = self.program[statement].kind {
                    self.program.locals[local].may_be_bypassed = true;
                }
            }
        }
        (self.program.statements.push(Stmt { kind: StmtKind::Block(statements), span }), result)
    }

    /// Checks the items of a block in the scope that is open.
    pub fn items_of(&mut self, block: syntax::StmtId) {
        let tree = self.tree;
        match tree[block].kind {
            Written::Block(items) => tree[items].iter().for_each(|&item| self.statement(item)),
            _ => self.statement(block),
        }
    }

    /// The body of an `if`, a loop or a `switch`, which is a block even without braces.
    fn nested(&mut self, id: syntax::StmtId) -> StmtId {
        self.block(self.tree[id].span, |checker| checker.items_of(id)).0
    }

    fn statement(&mut self, id: syntax::StmtId) {
        let tree = self.tree;
        let syntax::Stmt { kind, span } = tree[id];
        cbcc_source::progress::reach(span.start);
        let kind = match kind {
            Written::Error | Written::Empty => return,
            Written::Declaration(declaration) => return self.declaration(declaration),
            Written::StaticAssert(assertion) => return self.static_assertion(assertion),
            Written::LocalLabels(names) => return self.declare_local_labels(&tree[names]),
            Written::Labeled { .. } | Written::Attributed { .. } => {
                let body = self.prefixes(id);
                return self.statement(body);
            }
            Written::Block(_) => {
                let block = self.nested(id);
                return self.control().open.push(block);
            }
            Written::Expr(expression) => StmtKind::Evaluate(self.discarded(expression)),
            Written::If { arms, otherwise } => {
                self.dead_if(false, |checker| checker.if_statement(&tree[arms], otherwise))
            }
            Written::Switch { value, body } => self.switch(value, body),
            Written::While { condition, body } => self.looping(Some(condition), None, body),
            Written::DoWhile { body, condition } => {
                let body = self.loop_body(body);
                StmtKind::Loop { condition: Some(self.condition(condition)), step: None, body, tests_first: false }
            }
            Written::For { init, condition, step, body } => {
                let (block, ()) = self.block(span, |checker| {
                    init.into_iter().for_each(|init| checker.statement(init));
                    let looping = checker.looping(condition, step, body);
                    checker.emit(looping, span);
                });
                return self.control().open.push(block);
            }
            Written::Break if self.control().loops == 0 && self.control().switches.is_empty() => {
                return self.report(says::misplaced(span, "`break`", "outside a loop or a `switch`"));
            }
            Written::Continue if self.control().loops == 0 => {
                return self.report(says::misplaced(span, "`continue`", "outside a loop"));
            }
            Written::Break => StmtKind::Break,
            Written::Continue => StmtKind::Continue,
            Written::Return(value) => self.return_statement(value, span),
            Written::GotoLabel(name) => StmtKind::Goto(self.jump_target(name)),
            Written::GotoComputed(target) => {
                let target = self.value(target);
                let target = self.require(target, "the address of a label", |checker, ty| {
                    checker.types().pointee(ty).is_some_and(|to| checker.types().function(to).is_none())
                });
                StmtKind::ComputedGoto(target)
            }
            Written::GotoCall(call) => self.goto_call(call, span),
            Written::ParGoto(call) => {
                let Some(spawn) = self.par_goto(call) else { return };
                spawn
            }
            Written::Asm(assembly) => self.assembly(&tree[assembly]),
        };
        self.emit(kind, span);
    }

    /// Checks the labels and attributes before a statement, and gives the statement.
    fn prefixes(&mut self, mut id: syntax::StmtId) -> syntax::StmtId {
        let tree = self.tree;
        loop {
            id = match tree[id].kind {
                Written::Labeled { labels, body } => {
                    for label in &tree[labels] {
                        match label.kind {
                            LabelKind::Named(name) => self.define_label(name),
                            LabelKind::Case { value, last } => self.case(Some((value, last)), label.span),
                            LabelKind::Default => self.case(None, label.span),
                        }
                    }
                    body
                }
                Written::Attributed { attributes, body } => {
                    self.read_attributes(attributes, &mut Vec::new());
                    body
                }
                _ => return id,
            };
        }
    }

    /// After an arm that is always taken, it leaves the checker in dead code.
    fn if_statement(&mut self, arms: &[syntax::Arm], otherwise: Option<syntax::StmtId>) -> StmtKind {
        let arm = |arm: &syntax::Arm| {
            let condition = self.condition(arm.condition);
            let body = self.dead_if(self.is_always(condition, false), |checker| checker.nested(arm.body));
            self.is_dead |= self.is_always(condition, true);
            (condition, body)
        };
        StmtKind::If { arms: arms.iter().map(arm).collect(), otherwise: otherwise.map(|body| self.nested(body)) }
    }

    fn discarded(&mut self, expression: syntax::ExprId) -> ExprId {
        let value = self.value(expression);
        if let ExprKind::Call { callee, .. } = self.program[value].kind
            && let Some(function) = self.direct_callee(callee).filter(|&function| self.linker.states[function].must_use)
        {
            self.report(says::unused_result(self.span(value), self.spell(self.program[function].name)));
        }
        value
    }

    fn looping(
        &mut self,
        condition: Option<syntax::ExprId>,
        step: Option<syntax::ExprId>,
        body: syntax::StmtId,
    ) -> StmtKind {
        let condition = condition.map(|condition| self.condition(condition));
        let step = step.map(|step| self.discarded(step));
        StmtKind::Loop { condition, step, body: self.loop_body(body), tests_first: true }
    }

    fn loop_body(&mut self, body: syntax::StmtId) -> StmtId {
        self.control().loops += 1;
        let body = self.nested(body);
        self.control().loops -= 1;
        body
    }

    fn return_statement(&mut self, value: Option<syntax::ExprId>, span: Span) -> StmtKind {
        let (result, is_segment) =
            self.body.as_ref().map_or((Type::ERROR, false), |body| (body.result, body.is_segment));
        let (is_void, is_modern) = (self.types().is_void(result), self.since(Standard::C99));
        let Some(value) = value.map(|value| self.value(value)) else {
            if !is_void && is_modern && !self.types().is_error(result) {
                self.report(says::missing_return_value(span, self.show(result)));
            }
            return StmtKind::Return(None);
        };
        if !is_void {
            let value = self.convert_implicitly(value, result);
            self.warn_of_returned(value);
            return StmtKind::Return(Some(value));
        }
        if is_segment {
            self.report(says::segment_returns_value(span));
        } else if is_modern && !self.types().is_void(self.ty(value)) && !self.is_error(value) {
            self.report(says::unwanted_return_value(span));
        }
        StmtKind::Return(Some(self.convert(value, Type::VOID)))
    }

    fn goto_call(&mut self, call: syntax::ExprId, span: Span) -> StmtKind {
        let call = match self.tree[call] {
            syntax::Expr { kind: syntax::ExprKind::Call { callee, arguments }, span } => {
                self.written_call(callee, arguments, true, span)
            }
            _ => self.error(span),
        };
        match self.program[call].kind {
            _ if !self.body.as_ref().is_some_and(|body| body.is_segment) => StmtKind::Evaluate(call),
            ExprKind::Call { .. } => StmtKind::Jump(call),
            // A C function that the compiler knows, whose call became something else.
            _ => StmtKind::Return(Some(self.convert(call, Type::VOID))),
        }
    }

    pub fn statement_expression(&mut self, block: syntax::StmtId, span: Span) -> ExprId {
        let tree = self.tree;
        let (Written::Block(items), true) = (tree[block].kind, self.body.is_some()) else {
            return self.fail(says::misplaced(span, "a statement inside an expression", "outside a function"));
        };
        let items = &tree[items];
        // As with gcc, a stray `;` at the end does not hide the value.
        let count =
            items.iter().rposition(|&item| !matches!(tree[item].kind, Written::Empty)).map_or(0, |last| last + 1);
        let (body, value) = self.in_context(Context::Running, |checker| {
            checker.block(span, |checker| {
                checker.raise_barrier(Barrier::Expression, span);
                let (&last, rest) = items[..count].split_last()?;
                rest.iter().for_each(|&item| checker.statement(item));
                let last = checker.prefixes(last);
                let Written::Expr(value) = tree[last].kind else {
                    checker.statement(last);
                    return None;
                };
                Some(checker.value(value))
            })
        });
        let is_bare = matches!(&self.program[body].kind, StmtKind::Block(statements) if statements.is_empty());
        match value {
            Some(value) if is_bare && self.program.constant_bits(value).is_some() => value,
            _ => self.make(
                ExprKind::Block { body, value: value.into() },
                value.map_or(Type::VOID, |value| self.ty(value)),
                span,
            ),
        }
    }
}
