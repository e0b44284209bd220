//! Conditions, as branches or as single bits, never widened on the way.

use cbcc_check::typed::{Builtin, CompareOp, ExprId, ExprKind};
use cbcc_ir::{self as ir, BinaryOp, BlockId, Cast, Operand, Predicate};

use super::{Builder, Value};
use crate::representation::{is_bool, is_signed};

impl Builder<'_, '_> {
    /// A simpler expression that is true exactly when this one is, or with `false` exactly when it is not.
    fn simpler_condition(&self, id: ExprId) -> Option<(ExprId, bool)> {
        let expression = &self.program[id];
        match expression.kind {
            ExprKind::Not(operand) => Some((operand, false)),
            ExprKind::Convert(operand) => {
                let widths = self.types.integer(self.program[operand].ty).zip(self.types.integer(expression.ty));
                let keeps = is_bool(self.types, expression.ty) || widths.is_some_and(|(from, to)| from.bits <= to.bits);
                keeps.then_some((operand, true))
            }
            ExprKind::Compare { op: op @ (CompareOp::Equal | CompareOp::NotEqual), left, right } => {
                let is_zero = self.program.constant_bits(right) == Some(0);
                (is_zero && self.types.integer(self.program[left].ty).is_some())
                    .then_some((left, op == CompareOp::NotEqual))
            }
            _ => None,
        }
    }

    /// The truth of a plain constant that is not floating.
    pub(super) fn constant_truth(&self, id: ExprId) -> Option<bool> {
        let bits = self.program.constant_bits(id)?;
        self.types.format(self.program[id].ty).is_none().then_some(bits != 0)
    }

    pub(super) fn branch_on(&mut self, id: ExprId, then: BlockId, otherwise: BlockId, likely: Option<bool>) {
        if !self.is_reachable() {
            return;
        }
        match self.simpler_condition(id) {
            Some((simpler, true)) => return self.branch_on(simpler, then, otherwise, likely),
            Some((simpler, false)) => return self.branch_on(simpler, otherwise, then, likely.map(|likely| !likely)),
            None => {}
        }
        match self.program[id].kind {
            ExprKind::And(left, right) => {
                let next = self.block("and");
                self.branch_on(left, next, otherwise, likely.filter(|&likely| likely));
                self.start(next);
                self.branch_on(right, then, otherwise, likely);
            }
            ExprKind::Or(left, right) => {
                let next = self.block("or");
                self.branch_on(left, then, next, likely.filter(|&likely| !likely));
                self.start(next);
                self.branch_on(right, then, otherwise, likely);
            }
            ExprKind::Comma(first, second) => {
                self.discard(first);
                self.branch_on(second, then, otherwise, likely);
            }
            ExprKind::Conditional { condition, then: first, otherwise: second } => {
                self.choose(condition, [Some(first), Some(second)], |this, arm| {
                    this.branch_on(arm, then, otherwise, likely);
                });
            }
            ExprKind::Builtin { builtin: Builtin::Expect, arguments } => {
                let arguments = &self.program[arguments];
                self.discard(arguments[1]);
                let likely = self.constant_truth(arguments[1]).filter(|_| self.options.optimises);
                self.branch_on(arguments[0], then, otherwise, likely);
            }
            _ => {
                let truth = self.truth(id, true);
                self.branch_if(truth, then, otherwise, likely);
            }
        }
    }

    /// Emits the arm for true and the arm for false, each in a block of its own.
    pub(super) fn choose(
        &mut self,
        condition: ExprId,
        arms: [Option<ExprId>; 2],
        mut emit: impl FnMut(&mut Self, ExprId),
    ) {
        let end = self.block("end");
        let blocks = [(arms[0], "then"), (arms[1], "else")].map(|(arm, name)| arm.map_or(end, |_| self.block(name)));
        self.branch_on(condition, blocks[0], blocks[1], None);
        for (arm, block) in arms.into_iter().zip(blocks) {
            let Some(arm) = arm else { continue };
            self.start(block);
            if self.is_reachable() {
                emit(self, arm);
                self.branch(end);
            }
        }
        self.start(end);
    }

    /// One bit that says whether the truth of a scalar is `sense`.
    pub(super) fn truth(&mut self, id: ExprId, sense: bool) -> Operand {
        if let Some((simpler, is_same)) = self.simpler_condition(id) {
            return self.truth(simpler, sense == is_same);
        }
        let expression = &self.program[id];
        match expression.kind {
            ExprKind::Compare { op, left, right } => self.comparison(op, left, right, sense),
            ExprKind::And(..) | ExprKind::Or(..) => self.logical_truth(id, sense),
            _ => {
                let value = self.value(id);
                self.truth_of(value, sense)
            }
        }
    }

    fn logical_truth(&mut self, id: ExprId, sense: bool) -> Operand {
        let (left, right, deciding) = match self.program[id].kind {
            ExprKind::And(left, right) => (left, right, false),
            ExprKind::Or(left, right) => (left, right, true),
            _ => return self.truth(id, sense),
        };
        let decided = u64::from(deciding == sense);
        match self.constant_truth(left) {
            Some(truth) if truth == deciding => return Operand::Bits(ir::Type::BOOL, decided),
            Some(_) => return self.truth(right, sense),
            None => {}
        }
        let slot = self.scalar_slot("truth", ir::Type::I8);
        self.store(Operand::Bits(ir::Type::I8, decided), slot);
        let arms = if deciding { [None, Some(right)] } else { [Some(right), None] };
        self.choose(left, arms, |this, right| {
            let truth = this.truth(right, sense);
            let byte = this.cast(Cast::ZeroExtend, truth, ir::Type::I8);
            this.store(byte, slot);
        });
        let byte = self.load(ir::Type::I8, slot);
        self.truth_of(Value::Scalar(byte), true)
    }

    pub(super) fn truth_of(&mut self, value: Value, sense: bool) -> Operand {
        match value {
            Value::Scalar(value) => {
                let op = if sense { CompareOp::NotEqual } else { CompareOp::Equal };
                self.compare_scalars(op, value, Operand::Bits(self.type_of(value), 0), false)
            }
            Value::Complex(parts) => {
                let [real, imaginary] = parts.map(|part| self.truth_of(Value::Scalar(part), sense));
                self.binary(if sense { BinaryOp::Or } else { BinaryOp::And }, real, imaginary)
            }
            Value::Void | Value::Memory(_) => Operand::Undefined(ir::Type::BOOL),
        }
    }

    pub(super) fn comparison(&mut self, op: CompareOp, left: ExprId, right: ExprId, sense: bool) -> Operand {
        let ty = self.program[left].ty;
        let operands = (self.value(left), self.value(right));
        self.site.location = self.program[left].span.start;
        let holds = match operands {
            (Value::Complex(a), Value::Complex(b)) => {
                let [real, imaginary] = [0, 1].map(|part| self.compare_scalars(op, a[part], b[part], false));
                self.binary(if op == CompareOp::Equal { BinaryOp::And } else { BinaryOp::Or }, real, imaginary)
            }
            (a, b) => self.compare_scalars(op, self.as_scalar(a, ty), self.as_scalar(b, ty), is_signed(self.types, ty)),
        };
        if sense { holds } else { self.complement(holds) }
    }

    fn compare_scalars(&mut self, op: CompareOp, left: Operand, right: Operand, is_signed: bool) -> Operand {
        use Predicate::*;
        let (float, signed, unsigned) = match op {
            CompareOp::Equal => (FloatEqual, Equal, Equal),
            CompareOp::NotEqual => (FloatNotEqual, NotEqual, NotEqual),
            CompareOp::Less => (FloatLess, SignedLess, UnsignedLess),
            CompareOp::LessEqual => (FloatLessEqual, SignedLessEqual, UnsignedLessEqual),
            CompareOp::Greater => (FloatGreater, SignedGreater, UnsignedGreater),
            CompareOp::GreaterEqual => (FloatGreaterEqual, SignedGreaterEqual, UnsignedGreaterEqual),
        };
        let integer = if is_signed { signed } else { unsigned };
        self.compare(if self.type_of(left).is_float() { float } else { integer }, left, right)
    }
}
