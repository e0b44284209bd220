//! Comparisons and tests whose result is a surprise, or known beforehand.

use cbcc_check::typed::{self, ExprKind};
use cbcc_diagnostics::catalogue::lint::{self as says, Entry};
use cbcc_ir::Linkage;
use cbcc_source::{Location, Span, Symbol};
use cbcc_syntax::{BinaryOp, ExprId, ExprKind as Written, UnaryOp};

use crate::operator::is_equality;
use crate::range::Range;
use crate::{Linter, touches_macro};

/// What `left op right` is, if that is the same for all values.
fn outcome(op: BinaryOp, left: Range, right: Range) -> Option<bool> {
    match op {
        BinaryOp::Less if left.high < right.low => Some(true),
        BinaryOp::Less => (left.low >= right.high).then_some(false),
        BinaryOp::Greater => outcome(BinaryOp::Less, right, left),
        BinaryOp::GreaterEqual => outcome(BinaryOp::Less, left, right).map(|result| !result),
        BinaryOp::LessEqual => outcome(BinaryOp::Less, right, left).map(|result| !result),
        _ => (left.high < right.low || right.high < left.low).then_some(op == BinaryOp::NotEqual),
    }
}

impl Linter<'_> {
    pub fn check_comparison(&self, id: ExprId, op: BinaryOp, operands: [ExprId; 2], operator: Span) -> Option<()> {
        let sides = [self.meaning(operands[0])?, self.meaning(operands[1])?];
        self.check_enum_comparison(operands, operator);
        let ExprKind::Compare { left, right, .. } = self.typed(id)?.kind else { return None };
        let (common, is_plain) = (self.program[left].ty, !operator.start.is_expanded());
        if let Some(integer) = self.types.integer(common) {
            if !integer.is_signed && self.wanted.has(Entry::mixed_signs) {
                self.check_signs(op, sides, Range::of(integer), operator);
            }
            if is_plain {
                self.check_limits(op, operands, [left, right], self.tree[id].span);
            }
        } else if self.types.format(common).is_some() {
            let is_exact = is_equality(op) && self.wanted.has(Entry::float_equality);
            return is_exact.then(|| self.report(says::float_equality(operator)))?;
        } else if is_plain {
            for (operand, other) in [(operands[0], right), (operands[1], left)] {
                if self.program.constant_bits(other) == Some(0) {
                    self.check_address_test(operand, operator.start);
                } else if matches!(self.bare(operand).kind, Written::String(_)) {
                    self.report(says::string_compared(operator));
                }
            }
        }
        let is_plain = is_plain && operands.iter().all(|&operand| !touches_macro(self.tree[operand].span));
        (is_plain && self.are_same(left, right, 8))
            .then(|| self.report(says::compared_with_itself(self.tree[id].span)))?
    }

    fn check_signs(&self, op: BinaryOp, sides: [typed::ExprId; 2], common: Range, operator: Span) -> Option<()> {
        let is_signed =
            |side: typed::ExprId| self.types.integer(self.program[side].ty).is_some_and(|own| own.is_signed);
        let signed =
            sides.iter().position(|&side| is_signed(side) && self.range(side).is_some_and(|own| own.low < 0))?;
        let unsigned = sides[1 - signed];
        // No negative value comes to equal a small one.
        let greatest = self.enumerated(self.program[unsigned].ty).or_else(|| self.range(unsigned))?.high;
        if is_equality(op) && greatest <= common.high / 2 {
            return None;
        }
        let labelled =
            sides.map(|side| self.program[side]).into_iter().fold(says::mixed_signs(operator), |complaint, side| {
                complaint.label(side.span, format_args!("`{}`", self.show(side.ty.unqualified())))
            });
        self.report(labelled)
    }

    /// A constant that is compared with a type that cannot reach it.
    fn check_limits(&self, op: BinaryOp, operands: [ExprId; 2], values: [typed::ExprId; 2], span: Span) -> Option<()> {
        let fixed = values.iter().position(|&value| self.program.constant_bits(value).is_some())?;
        let (constant, variable) = (Range::only(self.integer_constant(values[fixed])?), operands[1 - fixed]);
        let (place, is_truth) = (self.meaning(variable)?, self.is_truth(variable));
        let range = if is_truth { Range { low: 0, high: 1 } } else { self.capacity(place)? };
        let result = if fixed == 0 { outcome(op, constant, range) } else { outcome(op, range, constant) }?;
        // A bound that has a name may be another on the next machine, unless it is far off, as `EOF` is.
        let digits = match self.tree[operands[fixed]].kind {
            Written::Unary { op: UnaryOp::Negate, operand } => &self.tree[operand],
            _ => self.bare(operands[fixed]),
        };
        let is_literal = matches!(digits.kind, Written::Number(_)) && !digits.span.start.is_expanded();
        let is_sound = range.is_within(self.capacity(values[fixed])?) && range.high < i128::MAX;
        let is_enum = self.enumerated(self.program[place].ty).is_some();
        if !is_sound || is_enum || !is_literal && !is_equality(op) || touches_macro(self.tree[variable].span) {
            return None;
        }
        self.report(match is_truth {
            true => says::decided_by_truth(span, result),
            false => says::decided_by_type(span, result, self.show(self.program[place].ty.unqualified())),
        })
    }

    /// `tested` is compared with null by what stands at `test`.
    pub fn check_address_test(&self, tested: ExprId, test: Location) -> Option<()> {
        let typed = self.typed(tested)?;
        let place = match typed.kind {
            ExprKind::Address(place) => &self.program[place],
            _ if self.types.is_array(typed.ty) || self.types.function(typed.ty).is_some() => typed,
            _ => return None,
        };
        let name = match place.kind {
            _ if test.is_expanded() || touches_macro(self.tree[tested].span) => return None,
            ExprKind::Local(local) => self.program[local].name,
            ExprKind::Global(global) => {
                let global = &self.program[global];
                let may_be_missing = global.linkage == Linkage::Weak;
                Some(global.name).filter(|&name| name != Symbol::EMPTY && !may_be_missing)?
            }
            ExprKind::Member { field, .. } if self.types.is_array(typed.ty) => self.types.fields[field].name?,
            _ => return None,
        };
        let complaint = says::address_never_null(typed.span, format_args!("`{}`", self.spell(name)));
        self.report(match self.types.function(typed.ty) {
            Some(_) => complaint.help(format_args!("to call it, write `{}(...)`", self.spell(name))),
            None => complaint,
        })
    }
}
