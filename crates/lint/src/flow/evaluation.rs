//! Adds to the graph what expressions do: their branches, their accesses, and the calls that never return.

use cbcc_check::typed::{Builtin, ExprId, ExprKind, Node};
use cbcc_diagnostics::catalogue::lint as says;
use cbcc_types::{Kind, Length};

use super::builder::Builder;
use super::graph::{Access, BlockId, Cause};

impl Builder<'_> {
    /// Ends the current block with the edges of a test. The caller opens the next.
    pub fn branch(&mut self, condition: ExprId, then: BlockId, otherwise: BlockId) {
        let program = self.linter.program;
        match program[condition].kind {
            ExprKind::Small(bits) => self.edge(if { bits.0 } != 0 { then } else { otherwise }, Cause::Other),
            ExprKind::Not(operand) => self.branch(operand, otherwise, then),
            ExprKind::Convert(operand) if self.is_logical(operand) => self.branch(operand, then, otherwise),
            ExprKind::Builtin { builtin: Builtin::Expect, arguments } => {
                self.branch(program[arguments][0], then, otherwise)
            }
            ExprKind::And(left, right) | ExprKind::Or(left, right) => {
                let middle = self.new_block();
                match program[condition].kind {
                    ExprKind::And(..) => self.branch(left, middle, otherwise),
                    _ => self.branch(left, then, middle),
                }
                self.open(middle);
                self.branch(right, then, otherwise);
            }
            ExprKind::Comma(first, second) => {
                self.value(first);
                self.branch(second, then, otherwise);
            }
            ExprKind::Conditional { condition, then: left, otherwise: right } => {
                let arms = [(self.new_block(), left), (self.new_block(), right)];
                self.branch(condition, arms[0].0, arms[1].0);
                for (block, arm) in arms {
                    self.open(block);
                    self.branch(arm, then, otherwise);
                }
            }
            ExprKind::Address(place) => {
                self.value(condition);
                self.edge(then, Cause::Other);
                // `assert(!"why")` is a way to stop, but a weak function may be missing.
                let is_text = matches!(program[place].kind, ExprKind::Global(global) if program[global].name == cbcc_source::Symbol::EMPTY);
                if !is_text {
                    self.edge(otherwise, Cause::Other);
                }
            }
            _ => {
                self.value(condition);
                self.edge(then, Cause::Condition(condition, true));
                self.edge(otherwise, Cause::Condition(condition, false));
            }
        }
    }

    fn is_logical(&self, value: ExprId) -> bool {
        matches!(self.linter.program[value].kind, ExprKind::Not(_) | ExprKind::And(..) | ExprKind::Or(..))
    }

    pub fn value(&mut self, id: ExprId) {
        let (program, types) = (self.linter.program, self.linter.types);
        match program[id].kind {
            ExprKind::Small(_) => {}
            ExprKind::Load(place) => self.place(place, Access::Read, true),
            ExprKind::Address(place) => self.place(place, Access::Write, false),
            // `(void)x` only quiets another warning.
            ExprKind::Convert(operand) => match program[operand].kind {
                ExprKind::Load(place) if types.is_void(program[id].ty) => self.place(place, Access::Write, false),
                _ => self.value(operand),
            },
            ExprKind::Binary { left, right, .. }
            | ExprKind::Compare { left, right, .. }
            | ExprKind::Advance { pointer: left, index: right }
            | ExprKind::Comma(left, right) => {
                self.value(left);
                self.value(right);
            }
            ExprKind::Assign { target, value } => {
                self.value(value);
                self.place(target, Access::Write, true);
            }
            ExprKind::Update { target, operand, .. } => {
                self.value(operand);
                self.place(target, Access::Read, true);
            }
            ExprKind::And(..) | ExprKind::Or(..) => {
                let end = self.new_block();
                self.branch(id, end, end);
                self.open(end);
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let [first, second, end] = [(); 3].map(|()| self.new_block());
                self.branch(condition, first, second);
                self.open(first);
                self.value(then);
                self.edge(end, Cause::Other);
                self.open(second);
                self.value(otherwise);
                self.run_into(end);
            }
            ExprKind::Builtin { builtin: Builtin::IsConstant | Builtin::ObjectSize { .. }, .. } => {}
            ExprKind::Call { callee, arguments } => {
                self.value(callee);
                program[arguments].iter().for_each(|&argument| self.value(argument));
                self.call(id, callee);
            }
            kind if kind.is_place() => self.place(id, Access::Write, false),
            _ => {
                self.children(Node::Expression(id));
                if self.never_returns(id) {
                    self.stop();
                }
            }
        }
    }

    pub fn children(&mut self, node: Node) {
        let mut children = Vec::new();
        self.linter.program.push_children(node, &mut children);
        for child in children {
            match child {
                Node::Statement(statement) => self.statement(statement),
                Node::Expression(expression) => self.value(expression),
            }
        }
    }

    fn place(&mut self, id: ExprId, access: Access, is_touched: bool) {
        let program = self.linter.program;
        match program[id].kind {
            ExprKind::Local(local) => self.access(local, access, program[id].span),
            ExprKind::Global(_) => {}
            ExprKind::Member { record: whole, .. } | ExprKind::Half { complex: whole, .. } => {
                self.place(whole, access, is_touched);
            }
            ExprKind::Dereference(pointer) => match self.linter.element(id) {
                Some((array, index)) => {
                    self.value(index);
                    self.check_bounds(id, array, index, is_touched);
                    self.place(array, access, is_touched);
                }
                None => self.value(pointer),
            },
            _ => self.children(Node::Expression(id)),
        }
    }

    fn check_bounds(&mut self, element: ExprId, array: ExprId, index: ExprId, is_touched: bool) -> Option<()> {
        let (linter, program) = (self.linter, self.linter.program);
        let (index, ty, span) = (linter.integer_constant(index)?, program[array].ty, program[element].span);
        let Kind::Array { length: Length::Fixed(length @ 1..), .. } = linter.types.kind(ty) else { return None };
        // Old code gives a last member any length, and allocates more.
        let may_be_longer = match program[array].kind {
            ExprKind::Member { field, .. } => {
                let record = &linter.types.records[linter.types.fields[field].record];
                record.is_union || record.fields().next_back() == Some(field)
            }
            _ => false,
        };
        let is_outside = index < 0 || index >= length.into() && !may_be_longer;
        let fault = || (self.current, says::index_outside(span, index, linter.show(ty)));
        self.graph.faults.extend((is_outside && is_touched && !span.end.is_expanded()).then(fault));
        Some(())
    }

    fn call(&mut self, call: ExprId, callee: ExprId) {
        let (program, types) = (self.linter.program, self.linter.types);
        let (named, never_returns) = (self.linter.named_global(callee), self.never_returns(call));
        let block = &mut self.graph.blocks[self.current];
        if named == Some(self.global) {
            block.calls_itself = Some(program[call].span);
        }
        if types.pointee(program[callee].ty).is_some_and(|to| types.is_segment(to)) {
            block.may_leave |= named.is_none() || self.function.has_environment || self.linter.is_noreturn(self.global);
        }
        if never_returns {
            self.stop();
        }
    }

    pub fn never_returns(&self, value: ExprId) -> bool {
        match self.linter.program[value].kind {
            ExprKind::Call { callee, .. } => match self.linter.named_global(callee) {
                Some(global) => self.linter.is_noreturn(global) || self.diverging.contains(global),
                None => self.linter.callee_hint(callee).never_returns,
            },
            ExprKind::Builtin { builtin, .. } => {
                matches!(builtin, Builtin::Unreachable | Builtin::Trap | Builtin::LongJump)
            }
            _ => false,
        }
    }
}
