//! The warnings that are found in passing: those that are on by default, and those that need the scopes.
//!
//! Invariant: nothing here searches. What does is in the `lint` crate.

use cbcc_diagnostics::Diagnostic;
use cbcc_diagnostics::catalogue::lint::{self as says, Entry};
use cbcc_source::{Location, Span, Symbol};
use cbcc_syntax::Name;
use cbcc_types::{Rank, Type};

use crate::checker::Checker;
use crate::scope::Meaning;
use crate::typed::{BinaryOp, ExprId, ExprKind};

impl Checker<'_> {
    /// Checks code that a constant may keep from running, as in `sizeof x > 4 ? x >> 32 : 0`.
    #[inline]
    pub fn dead_if<T>(&mut self, is_dead: bool, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.is_dead;
        self.is_dead |= is_dead;
        let result = check(self);
        self.is_dead = outer;
        result
    }

    /// Whether a condition is constant, and comes to `truth`.
    #[inline]
    pub fn is_always(&self, condition: ExprId, truth: bool) -> bool {
        self.program.constant_bits(condition).is_some_and(|bits| (bits != 0) == truth)
    }

    fn report_if_live(&mut self, mut diagnostic: Diagnostic) {
        if !self.is_dead {
            // `INT_MAX + 1` is the user's, though a system header spells its start.
            if !self.sources.is_system(diagnostic.span.end) && self.sources.is_system(diagnostic.span.start) {
                diagnostic.span = self.sources.as_written(diagnostic.span);
            }
            self.report(diagnostic);
        }
    }

    /// `left` has the type of the result.
    #[inline]
    pub fn warn_of_operation(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) {
        let (Some(constant), ty) = (self.integer_of(right), self.ty(left)) else { return };
        let Some(integer) = self.types().integer(ty) else { return };
        let overflows = |exact: fn(i128, i128) -> Option<i128>| {
            let known = self.integer_of(left).filter(|_| integer.is_signed);
            known.is_some_and(|left| exact(left, constant).is_none_or(|result| integer.wrap(result) != result))
        };
        let complaint = match op {
            BinaryOp::Divide | BinaryOp::Remainder if constant == 0 => says::division_by_zero(span),
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight if constant < 0 => says::negative_shift(span),
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight if constant >= integer.bits.into() => {
                says::wide_shift(span, constant, self.show(ty), integer.bits)
            }
            BinaryOp::Add if overflows(i128::checked_add) => says::constant_overflows(span, self.show(ty)),
            BinaryOp::Subtract if overflows(i128::checked_sub) => says::constant_overflows(span, self.show(ty)),
            BinaryOp::Multiply if overflows(i128::checked_mul) => says::constant_overflows(span, self.show(ty)),
            _ => return,
        };
        self.report_if_live(complaint);
    }

    /// A constant may change its sign, as masks and bytes do, but not lose bits.
    #[inline]
    pub fn warn_of_lost_bits(&mut self, value: ExprId, to: Type) {
        let (Some(constant), Some(integer)) = (self.integer_of(value), self.types().integer(to)) else { return };
        if integer.bits < 128 && integer.rank != Rank::Bool && !matches!(constant >> integer.bits, 0 | -1) {
            let span = self.sources.as_written(self.span(value));
            self.report_if_live(says::constant_changes(span, self.show(to), constant, integer.wrap(constant)));
        }
    }

    pub fn warn_of_cast(&mut self, value: ExprId, to: Type, span: Span) {
        let (from, types) = (self.ty(value), self.types());
        let (integer, complaint): (_, fn(Span, String) -> _) = match (types.pointee(from), types.pointee(to)) {
            (Some(_), None) if types.bare(to) != Type::BOOL => (to, says::pointer_to_other_size),
            (None, Some(_)) => (from, says::pointer_from_other_size),
            _ => return,
        };
        let is_narrow = types.integer(integer).is_some() && types.size(integer) < types.size(Type::VOID_POINTER);
        if is_narrow && self.program.constant_bits(value).is_none() {
            self.report_if_live(complaint(span, self.show(integer)));
        }
    }

    pub fn warn_of_returned(&mut self, value: ExprId) {
        let mut pointer = value;
        while self.types().pointee(self.ty(pointer)).is_some() {
            pointer = match self.program[pointer].kind {
                ExprKind::Convert(inner) | ExprKind::Advance { pointer: inner, .. } => inner,
                ExprKind::Address(place) => match self.root(place) {
                    ExprKind::Dereference(inner) => inner,
                    ExprKind::Local(local) | ExprKind::Literal { local, .. } => {
                        let what = match self.program[local].name {
                            Symbol::EMPTY => "a compound literal".to_owned(),
                            name => format!("`{}`", self.spell(name)),
                        };
                        return self.report_if_live(says::returns_local_address(self.span(value), what));
                    }
                    _ => return,
                },
                _ => return,
            };
        }
    }

    /// A variable may take the name of a function, as `index` and `time` often do.
    pub fn warn_of_shadow(&mut self, name: Name, meaning: Meaning) {
        if !self.options.wanted.has(Entry::shadows) || matches!(meaning, Meaning::Parameter(_)) {
            return;
        }
        let Some(outer) = self.scopes.find(name.symbol) else { return };
        let is_harmless = match outer.meaning {
            Meaning::Global(global) => self.types().function(self.program[global].ty).is_some(),
            meaning => matches!(meaning, Meaning::Undeclared),
        };
        if !is_harmless && outer.location != Location::NOWHERE && !self.sources.is_system(outer.location) {
            self.report_clash(says::shadows(name.span, self.spell(name.symbol)), name.symbol, outer.location);
        }
    }
}
