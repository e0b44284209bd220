//! Expressions: from each kind of syntax to its rule.

mod assignment;
mod binary;
mod call;
mod cast;
mod conditional;
mod conversion;
mod literal;
mod name;
mod place;
mod query;

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Span, Symbol};
use cbcc_syntax::{self as syntax, ExprKind as Written, Name, UnaryOp};
use cbcc_types::{Kind, Type};

use crate::checker::{Checker, Context};
use crate::typed::{ExprId, ExprKind};

/// Every later stage recurses along a chain of operators, and this many binary ones fit in the stack.
const LONGEST_CHAIN: usize = 1_000_000;
/// How many of those any other operator counts as.
const HEAVY_LINK: usize = 4;

impl Checker<'_> {
    /// The result may be a place.
    pub fn expression(&mut self, id: syntax::ExprId) -> ExprId {
        let syntax::Expr { kind, span } = self.tree[id];
        let links = if matches!(kind, Written::Binary { .. }) { 1 } else { HEAVY_LINK };
        let meaning = self.chained(links, span, |checker| checker.meaning(id));
        if self.keeps_meanings {
            self.program.meanings[id] = meaning.into();
        }
        meaning
    }

    /// Checks what will lie `links` operators further down.
    #[inline(always)]
    fn chained(&mut self, links: usize, span: Span, check: impl FnOnce(&mut Self) -> ExprId) -> ExprId {
        self.depth += links;
        let result = if self.depth <= LONGEST_CHAIN { check(self) } else { self.refuse_chain(span) };
        self.depth -= links;
        result
    }

    #[cold]
    fn refuse_chain(&mut self, span: Span) -> ExprId {
        if !std::mem::replace(&mut self.has_been_too_deep, true) {
            self.report(says::chain_too_long(Span::at(span.start), LONGEST_CHAIN, LONGEST_CHAIN / HEAVY_LINK));
        }
        self.error(span)
    }

    #[inline(always)]
    fn meaning(&mut self, id: syntax::ExprId) -> ExprId {
        let syntax::Expr { kind, span } = self.tree[id];
        match kind {
            Written::Name(name) => self.name(name, span),
            Written::Number(spelling) => self.number(spelling, span),
            Written::Paren(inner) | Written::Extension(inner) => self.expression(inner),
            Written::Binary { op, left, right, .. } => {
                let left = self.value(left);
                let is_skipped = matches!(op, syntax::BinaryOp::LogicalAnd | syntax::BinaryOp::LogicalOr)
                    && self.is_always(left, op == syntax::BinaryOp::LogicalOr);
                let right = self.dead_if(is_skipped, |checker| checker.value(right));
                self.binary(op, left, right, span)
            }
            Written::Unary { op, operand } => {
                let operand = self.expression(operand);
                self.unary(op, operand, span)
            }
            Written::Member { base, arrow, member, at } => {
                let base = self.expression(base);
                self.member_access(base, arrow, Name { symbol: member, span: Span { start: at, end: span.end } }, span)
            }
            Written::Index { base, index } => {
                let (base, index) = (self.expression(base), self.value(index));
                self.subscript(base, index, span)
            }
            Written::Assign { op, target, value, .. } => {
                let (target, value) = (self.expression(target), self.value(value));
                match op {
                    None => self.assign(target, value, span),
                    Some(op) => self.update(op, target, value, false, span),
                }
            }
            Written::Call { callee, arguments } => self.written_call(callee, arguments, false, span),
            Written::Conditional { condition, then, otherwise } => self.conditional(condition, then, otherwise, span),
            _ => self.rarer_expression(kind, span),
        }
    }

    /// Kept apart, so that the frames of a long chain of operators stay small.
    #[inline(never)]
    fn rarer_expression(&mut self, kind: Written, span: Span) -> ExprId {
        let tree = self.tree;
        match kind {
            Written::Character(spelling) => self.character(spelling, span),
            Written::String(pieces) => self.string(syntax::Strings { pieces, span }),
            Written::Bool(value) => self.constant(Type::BOOL, value.into(), span),
            Written::Nullptr => self.constant(Type::NULL_POINTER, 0, span),
            // A comma follows, and discards the value.
            Written::Bytes(_) => self.constant(Type::INT, 0, span),
            Written::Comma(operands) => self.chained(tree[operands].len(), span, |checker| {
                let values: Vec<ExprId> = tree[operands].iter().map(|&operand| checker.value(operand)).collect();
                let whole = values.into_iter().reduce(|first, second| checker.sequence(first, second));
                whole.unwrap_or_else(|| checker.error(span))
            }),
            Written::Cast { to, operand } => self.with_type(to, |checker, ty| {
                let operand = checker.value(operand);
                checker.warn_of_cast(operand, ty, span);
                checker.cast(operand, ty, span)
            }),
            Written::CompoundLiteral { of, list } => {
                self.with_type(of, |checker, ty| checker.compound_literal(ty, &tree[tree[of].specifiers], list, span))
            }
            Written::Sizeof(operand) => self.written_size(operand, span),
            Written::Alignof { operand, .. } => self.written_alignment(operand, span),
            Written::Generic(selection) => self.generic(&tree[selection], span),
            Written::Statement(body) => self.statement_expression(body, span),
            Written::If { arms, otherwise } => self.chained(tree[arms].len() * HEAVY_LINK, span, |checker| {
                checker.if_expression(&tree[arms], otherwise, span)
            }),
            Written::LabelAddress { label, .. } => self.label_address(Name { symbol: label, span }),
            Written::VaArg { list, of } => self.with_type(of, |checker, ty| checker.va_arg(list, ty, span)),
            Written::Offsetof { of, path } => {
                self.with_type(of, |checker, ty| checker.offset_of(ty, &tree[path], span))
            }
            Written::TypesCompatible(left, right) => {
                let sizes = self.pending_sizes.len();
                let (left, right) = (self.type_name(left), self.type_name(right));
                self.pending_sizes.truncate(sizes);
                self.constant(Type::INT, self.types().compatible_unqualified(left, right).into(), span)
            }
            Written::ConvertVector { operand, to } => {
                let (operand, ty) = (self.value(operand), self.type_name(to));
                self.convert_vector(operand, ty, span)
            }
            _ => self.error(span),
        }
    }

    #[inline]
    pub fn value(&mut self, id: syntax::ExprId) -> ExprId {
        let expression = self.expression(id);
        self.decay(expression)
    }

    /// The operand of `sizeof` and its like, which may be anything even where a constant is needed.
    pub fn unevaluated(&mut self, id: syntax::ExprId) -> ExprId {
        let context = if self.body.is_some() { Context::Running } else { self.context };
        self.in_context(context, |checker| checker.dead_if(true, |checker| checker.expression(id)))
    }

    /// Gives `value` if its type `suits`, and otherwise an error.
    #[inline]
    pub fn require(&mut self, value: ExprId, wanted: &str, suits: impl FnOnce(&Self, Type) -> bool) -> ExprId {
        let ty = self.ty(value);
        if suits(self, ty) || self.is_error(value) {
            value
        } else {
            self.fail(says::wrong_type(self.span(value), wanted, self.show(ty)))
        }
    }

    pub fn integer_value(&mut self, id: syntax::ExprId) -> Option<ExprId> {
        let value = self.value(id);
        let value = self.require(value, "an integer", |checker, ty| checker.types().integer(ty).is_some());
        (!self.is_error(value)).then_some(value)
    }

    pub fn condition(&mut self, id: syntax::ExprId) -> ExprId {
        let value = self.value(id);
        self.require(value, "a number or a pointer", |checker, ty| checker.types().is_scalar(ty))
    }

    /// Checks an expression that starts with a type name, whose variable lengths are computed first.
    pub fn with_type(&mut self, name: syntax::TypeNameId, check: impl FnOnce(&mut Self, Type) -> ExprId) -> ExprId {
        let mark = self.pending_sizes.len();
        let ty = self.type_name(name);
        if self.pending_sizes.len() == mark {
            return check(self, ty);
        }
        let sizes = self.pending_sizes.split_off(mark);
        let result = check(self, ty);
        // A cast of a constant stays a constant, as in `static int (*p)[n] = (int (*)[n])0`.
        if self.context == Context::Static {
            return result;
        }
        let (is_place, span) = (self.program[result].kind.is_place(), self.span(result));
        let value = if is_place { self.address_of(result, span) } else { result };
        let value = sizes.into_iter().rfold(value, |rest, size| self.sequence(size, rest));
        if is_place { self.dereference(value, span) } else { value }
    }

    pub fn sequence(&mut self, first: ExprId, second: ExprId) -> ExprId {
        self.make(ExprKind::Comma(first, second), self.ty(second), self.span(first).to(self.span(second)))
    }

    /// Puts a value in a hidden variable. Gives the store, and a load that may be used many times.
    pub fn hold(&mut self, value: ExprId) -> (ExprId, ExprId) {
        let (ty, span) = (self.ty(value), self.span(value));
        let local = self.new_local(Symbol::EMPTY, ty, span.start);
        let target = self.make(ExprKind::Local(local), ty, span);
        (self.make(ExprKind::Assign { target, value }, ty, span), self.make(ExprKind::Load(target), ty, span))
    }

    fn unary(&mut self, op: UnaryOp, operand: ExprId, span: Span) -> ExprId {
        let step = |checker: &mut Self, direction: syntax::BinaryOp, yields_old: bool| {
            let one = checker.constant(Type::INT, 1, span);
            checker.update(direction, operand, one, yields_old, span)
        };
        match op {
            _ if self.is_error(operand) => operand,
            UnaryOp::AddressOf => self.address_of(operand, span),
            UnaryOp::PreIncrement => step(self, syntax::BinaryOp::Add, false),
            UnaryOp::PreDecrement => step(self, syntax::BinaryOp::Subtract, false),
            UnaryOp::PostIncrement => step(self, syntax::BinaryOp::Add, true),
            UnaryOp::PostDecrement => step(self, syntax::BinaryOp::Subtract, true),
            UnaryOp::Real | UnaryOp::Imag if self.types().is_arithmetic(self.ty(operand)) => {
                self.half(operand, op == UnaryOp::Imag, span)
            }
            _ => {
                let value = self.decay(operand);
                let value = self.promote(value);
                self.unary_on_value(op, value, span)
            }
        }
    }

    fn unary_on_value(&mut self, op: UnaryOp, value: ExprId, span: Span) -> ExprId {
        let (ty, kind) = (self.ty(value), self.kind_of(value));
        let lane = if let Kind::Vector { element, .. } = kind { element } else { ty };
        let types = self.types();
        match op {
            _ if self.is_error(value) => value,
            UnaryOp::Dereference => self.dereference(value, span),
            UnaryOp::Plus if types.is_arithmetic(lane) => self.folded(ExprKind::Convert(value), ty, span),
            UnaryOp::Negate if types.is_arithmetic(lane) => self.folded(ExprKind::Negate(value), ty, span),
            UnaryOp::Complement if types.integer(lane).is_some() || matches!(kind, Kind::Complex(_)) => {
                self.folded(ExprKind::Complement(value), ty, span)
            }
            UnaryOp::Not if types.is_scalar(ty) => self.folded(ExprKind::Not(value), Type::INT, span),
            _ => self.fail(says::invalid_operand(span, op.spelling(), self.show(ty))),
        }
    }
}
