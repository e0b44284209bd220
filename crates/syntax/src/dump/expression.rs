//! The lines for expressions and initialisers.

use super::*;

impl Printer<'_> {
    pub(super) fn expr(&mut self, id: ExprId) {
        let (tree, Expr { kind, span }) = (self.tree, self.tree[id]);
        match kind {
            ExprKind::Error => self.word("error"),
            ExprKind::Name(text) | ExprKind::Number(text) | ExprKind::Character(text) => self.word(self.spelling(text)),
            ExprKind::String(pieces) => self.strings(Strings { pieces, span }),
            ExprKind::Bytes(bytes) => self.word(format_args!("{} embedded bytes", self.names.bytes(bytes).len())),
            ExprKind::Bool(value) => self.word(value),
            ExprKind::Nullptr => self.word("nullptr"),
            ExprKind::Paren(inner) => self.node("parentheses", [inner]),
            ExprKind::Extension(inner) => self.node("__extension__", [inner]),
            ExprKind::Unary { op, operand } => {
                let is_postfix = matches!(op, UnaryOp::PostIncrement | UnaryOp::PostDecrement);
                self.word(if is_postfix { "postfix" } else { "prefix" });
                self.node(op.spelling(), [operand]);
            }
            ExprKind::Binary { op, left, right, .. } => self.node(op.spelling(), [left, right]),
            ExprKind::Assign { op, target, value, .. } => {
                self.node(format_args!("{}=", op.map_or("", BinaryOp::spelling)), [target, value]);
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.node("?:", [condition]);
                self.children("then", then);
                self.child("else", otherwise);
            }
            ExprKind::Comma(operands) => self.node("comma", tree[operands].iter().copied()),
            ExprKind::Call { callee, arguments } => {
                self.node("call", [callee]);
                self.list("argument", arguments);
            }
            ExprKind::Index { base, index } => self.node("subscript", [base, index]),
            ExprKind::Member { base, arrow, member, .. } => {
                self.node(format_args!("{}{}", if arrow { "->" } else { "." }, self.spelling(member)), [base]);
            }
            ExprKind::Cast { to, operand } => self.node::<Part>("cast", [to.into(), operand.into()]),
            ExprKind::CompoundLiteral { of, list } => {
                self.node::<Part>("compound literal", [of.into(), Initializer::List(list).into()]);
            }
            ExprKind::Sizeof(operand) => self.node("sizeof", [operand]),
            ExprKind::Alignof { operand, gnu } => self.node(if gnu { "__alignof__" } else { "alignof" }, [operand]),
            ExprKind::Generic(generic) => {
                self.node("_Generic", [tree[generic].controlling]);
                self.list("", tree[generic].associations);
            }
            ExprKind::Statement(block) => self.node("statement expression", [block]),
            ExprKind::If { arms, otherwise } => self.arms("if value", arms, Some(otherwise)),
            ExprKind::LabelAddress { label, .. } => self.word(format_args!("&&{}", self.spelling(label))),
            ExprKind::VaArg { list, of } => self.node::<Part>("__builtin_va_arg", [list.into(), of.into()]),
            ExprKind::Offsetof { of, path } => {
                self.node("__builtin_offsetof", [of]);
                self.list("", path);
            }
            ExprKind::TypesCompatible(first, second) => self.node("__builtin_types_compatible_p", [first, second]),
            ExprKind::ConvertVector { operand, to } => {
                self.node::<Part>("__builtin_convertvector", [operand.into(), to.into()]);
            }
        }
    }

    pub(super) fn operand(&mut self, operand: Operand) {
        match operand {
            Operand::Expr(expr) => self.expr(expr),
            Operand::Type(type_name) => self.type_name(type_name),
        }
    }

    pub(super) fn association(&mut self, Association { of, value, .. }: Association) {
        self.node(if of.is_some() { "association" } else { "default" }, of);
        self.child("", value);
    }

    pub(super) fn initializer(&mut self, initializer: Initializer) {
        match initializer {
            Initializer::Expr(expr) => self.expr(expr),
            Initializer::List(list) => self.node("list", self.tree[self.tree[list].items].iter().copied()),
        }
    }

    pub(super) fn init_item(&mut self, item: InitItem) {
        match item {
            InitItem::Plain(initializer) => self.initializer(initializer),
            InitItem::Designated(id) => {
                self.node("designation", self.tree[self.tree[id].designators].iter().copied());
                self.child("value", self.tree[id].value);
            }
        }
    }

    pub(super) fn designator(&mut self, designator: Designator) {
        match designator {
            Designator::Field(name) => self.named("field", [name]),
            Designator::Index(index) => self.node("index", [index]),
            Designator::Range(first, last) => self.node("range", [first, last]),
        }
    }
}
