//! The lines for statements.

use super::*;

impl Printer<'_> {
    pub(super) fn stmt(&mut self, id: StmtId) {
        let tree = self.tree;
        match tree[id].kind {
            StmtKind::Error => self.word("error"),
            StmtKind::Empty => self.word("empty"),
            StmtKind::Expr(expr) => self.expr(expr),
            StmtKind::Declaration(declaration) => self.declaration(declaration),
            StmtKind::StaticAssert(assertion) => self.static_assert(assertion),
            StmtKind::LocalLabels(labels) => self.named("__label__", tree[labels].iter().copied()),
            StmtKind::Block(items) => self.node("block", tree[items].iter().copied()),
            StmtKind::Labeled { labels, body } => {
                self.node("labeled", tree[labels].iter().copied());
                self.child("", body);
            }
            StmtKind::Attributed { attributes, body } => {
                self.node("attributed", tree[attributes].iter().copied());
                self.child("", body);
            }
            StmtKind::If { arms, otherwise } => self.arms("if", arms, otherwise),
            StmtKind::Switch { value, body } => self.node::<Part>("switch", [value.into(), body.into()]),
            StmtKind::While { condition, body } => self.node::<Part>("while", [condition.into(), body.into()]),
            StmtKind::DoWhile { body, condition } => {
                self.node("do", [body]);
                self.child("while", condition);
            }
            StmtKind::For { init, condition, step, body } => {
                self.word("for");
                self.children("init", init);
                self.children("condition", condition);
                self.children("step", step);
                self.child("", body);
            }
            StmtKind::Break => self.word("break"),
            StmtKind::Continue => self.word("continue"),
            StmtKind::Return(value) => self.node("return", value),
            StmtKind::GotoLabel(label) => self.named("goto label", [label]),
            StmtKind::GotoComputed(target) => self.node("goto *", [target]),
            StmtKind::ParGoto(call) => self.node("par-goto", [call]),
            StmtKind::GotoCall(call) => self.node("goto", [call]),
            StmtKind::Asm(asm) => self.asm(tree[asm]),
        }
    }

    pub(super) fn arms(&mut self, heading: &str, arms: List<Arm>, otherwise: Option<StmtId>) {
        self.word(heading);
        for arm in &self.tree[arms] {
            self.child("condition", arm.condition);
            self.child("then", arm.body);
        }
        self.children("else", otherwise);
    }

    pub(super) fn label(&mut self, label: Label) {
        match label.kind {
            LabelKind::Named(name) => self.named("label", [name]),
            LabelKind::Case { value, last } => self.node("case", [value].into_iter().chain(last)),
            LabelKind::Default => self.word("default"),
        }
        self.list("", label.attributes);
    }

    fn asm(&mut self, asm: Asm) {
        self.words_if([(asm.is_extended, "extended"), (asm.is_volatile, "volatile"), (asm.is_inline, "inline")]);
        self.node("asm", [asm.template]);
        if asm.is_goto {
            self.named("goto", self.tree[asm.labels].iter().copied());
        }
        self.list("output", asm.outputs);
        self.list("input", asm.inputs);
        self.list("clobber", asm.clobbers);
    }

    pub(super) fn asm_operand(&mut self, operand: AsmOperand) {
        if let Some(name) = operand.name {
            self.word(format_args!("[{}]", self.spelling(name.symbol)));
        }
        self.strings(operand.constraint);
        self.child("", operand.value);
    }
}
