//! `switch` and its cases.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Span, Symbol};
use cbcc_syntax::{self as syntax, Name};
use cbcc_types::{Integer, Rank};

use crate::checker::Checker;
use crate::typed::{Case, LabelId, StmtKind, Switch};

pub(super) struct Open {
    /// The type of the value.
    integer: Integer,
    cases: Vec<(Case, Span)>,
    default: Option<(LabelId, Span)>,
    barrier: Option<usize>,
    labels: usize,
}

impl Checker<'_> {
    pub(super) fn switch(&mut self, written: syntax::ExprId, body: syntax::StmtId) -> StmtKind {
        let value = self.integer_value(written).unwrap_or_else(|| self.error(self.tree[written].span));
        let value = self.promote(value);
        let integer =
            self.types().integer(self.ty(value)).unwrap_or(Integer { rank: Rank::Int128, is_signed: true, bits: 128 });
        let barrier = self.control().labels.innermost;
        self.control().switches.push(Open { integer, cases: Vec::new(), default: None, barrier, labels: 0 });
        let body = self.dead_if(self.integer_of(value).is_some(), |checker| checker.nested(body));
        let Open { mut cases, default, labels, .. } = self.control().switches.pop().expect("it was pushed above");
        self.control().labels.entries -= labels;
        let order = |value: i128| in_order(integer, value);
        cases.sort_by_key(|(case, _)| order(case.low));
        for pair in cases.windows(2).filter(|pair| order(pair[1].0.low) <= order(pair[0].0.high)) {
            let (earlier, later) =
                if pair[0].0.label < pair[1].0.label { (pair[0].1, pair[1].1) } else { (pair[1].1, pair[0].1) };
            self.report(says::duplicate_case(later).label(earlier, "the first is here"));
        }
        let (cases, default) = (cases.into_iter().map(|(case, _)| case).collect(), default.map(|(label, _)| label));
        StmtKind::Switch(Box::new(Switch { value, body, cases, default }))
    }

    /// With no values it is `default`.
    pub(super) fn case(&mut self, values: Option<(syntax::ExprId, Option<syntax::ExprId>)>, span: Span) {
        let range = values.map(|(first, last)| {
            let low = self.integer_constant(first)?;
            Some((low, last.map_or(Some(low), |last| self.integer_constant(last))?))
        });
        let label = self.new_label(Name { symbol: Symbol::EMPTY, span });
        let here = self.control().labels.innermost;
        let Some(open) = self.control().switches.last_mut() else {
            return self.report(says::misplaced(span, "`case` or `default`", "outside a `switch`"));
        };
        let (integer, barrier) = (open.integer, open.barrier);
        open.labels += 1;
        match range.map(|range| range.map(|(low, high)| (integer.wrap(low), integer.wrap(high)))) {
            Some(Some((low, high))) if in_order(integer, low) <= in_order(integer, high) => {
                open.cases.push((Case { low, high, label }, span))
            }
            Some(_) => {}
            None => {
                if let Some((_, earlier)) = open.default.replace((label, span)) {
                    self.report(says::duplicate_case(span).label(earlier, "the first is here"));
                }
            }
        }
        self.check_jump(barrier, here, span);
        self.place_label(label, span);
    }
}

/// A key that sorts the values of a type, even the unsigned ones that wrap to negative.
fn in_order(integer: Integer, value: i128) -> i128 {
    if integer.is_signed { value } else { value ^ i128::MIN }
}
