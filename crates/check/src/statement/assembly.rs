//! The operands of inline assembly. What their constraints mean is the target's business.

use cbcc_syntax as syntax;

use crate::checker::Checker;
use crate::typed::{Assembly, AssemblyOperand, ExprId, ExprKind, StmtKind};

impl Checker<'_> {
    pub(super) fn assembly(&mut self, written: &syntax::Asm) -> StmtKind {
        let tree = self.tree;
        StmtKind::Assembly(Box::new(Assembly {
            template: self.narrow_text(written.template),
            is_extended: written.is_extended,
            is_volatile: written.is_volatile,
            outputs: tree[written.outputs].iter().map(|operand| self.assembly_operand(operand, true)).collect(),
            inputs: tree[written.inputs].iter().map(|operand| self.assembly_operand(operand, false)).collect(),
            clobbers: tree[written.clobbers]
                .iter()
                .map(|&clobber| (self.message_text(clobber), clobber.span))
                .collect(),
            labels: tree[written.labels].iter().map(|&name| (name.symbol, self.jump_target(name))).collect(),
        }))
    }

    fn assembly_operand(&mut self, written: &syntax::AsmOperand, is_output: bool) -> AssemblyOperand {
        let (constraint, mut expression) = (self.message_text(written.constraint), self.expression(written.value));
        let is_memory = self.options.target.assembly.allows_only_memory(&constraint);
        let is_place = self.program[expression].kind.is_place();
        if is_output && !(is_memory && is_place) {
            self.require_assignable(expression);
        }
        if is_memory && is_place {
            if let ExprKind::Local(local) = self.root(expression) {
                self.program.locals[local].is_addressed = true;
            }
        } else if !is_output {
            expression = self.assembly_value(expression);
        }
        AssemblyOperand { name: written.name.map(|name| name.symbol), constraint, expression }
    }

    /// An immediate operand may be any constant that can be worked out.
    fn assembly_value(&mut self, expression: ExprId) -> ExprId {
        let value = self.decay(expression);
        match self.types().integer(self.ty(value)).and_then(|_| self.known_integer(value)) {
            Some(known) => self.constant(self.ty(value), known, self.span(value)),
            None => self.require(value, "an operand", |checker, ty| !checker.types().is_void(ty)),
        }
    }
}
