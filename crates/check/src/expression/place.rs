//! Places: members, elements, and what pointers point to.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Span, Symbol};
use cbcc_syntax::{self as syntax, Name};
use cbcc_types::{BitField, FieldId, Kind, Qualifiers, RecordId, Type};

use crate::checker::Checker;
use crate::scope::Meaning;
use crate::typed::{ExprId, ExprKind};

impl Checker<'_> {
    pub fn as_place(&mut self, expression: ExprId) -> ExprId {
        match self.program[expression].kind.is_place() {
            true => expression,
            false => self.make(ExprKind::Temporary(expression), self.ty(expression), self.span(expression)),
        }
    }

    /// The whole object that a place is part of.
    pub fn root(&self, mut place: ExprId) -> ExprKind {
        loop {
            match self.program[place].kind {
                ExprKind::Member { record: whole, .. }
                | ExprKind::Lane { vector: whole, .. }
                | ExprKind::Half { complex: whole, .. } => place = whole,
                kind => return kind,
            }
        }
    }

    pub fn bit_field(&self, place: ExprId) -> Option<BitField> {
        if let ExprKind::Member { field, .. } = self.program[place].kind {
            self.types().fields[field].bits
        } else {
            None
        }
    }

    pub fn refuse_bit_field(&mut self, place: ExprId, operator: &str) {
        if self.bit_field(place).is_some() {
            self.report(says::bit_field_query(self.span(place), operator));
        }
    }

    /// The address of a place, as a pointer to `pointee`.
    pub(super) fn address(&mut self, place: ExprId, pointee: Type, span: Span) -> ExprId {
        if let ExprKind::Local(local) = self.root(place) {
            self.program.locals[local].is_addressed = true;
        }
        let pointee = self.program.types.without_access(pointee);
        let ty = self.program.types.pointer(pointee);
        self.make(ExprKind::Address(place), ty, span)
    }

    pub fn address_of(&mut self, place: ExprId, span: Span) -> ExprId {
        let fault = match self.root(place) {
            _ if self.is_error(place) => return place,
            _ if self.bit_field(place).is_some() => "a bit-field",
            ExprKind::Local(local) if self.is_register(local) => "a `register` variable",
            ExprKind::Temporary(_) => "a value",
            root if !root.is_place() => "a value",
            _ => return self.address(place, self.ty(place), span),
        };
        self.fail(says::no_address(span, fault))
    }

    fn is_register(&self, id: crate::typed::LocalId) -> bool {
        let meaning = self.scopes.find(self.program[id].name).map(|binding| binding.meaning);
        matches!(meaning, Some(Meaning::Local { local, is_register: true }) if local == id)
    }

    pub fn dereference(&mut self, pointer: ExprId, span: Span) -> ExprId {
        match self.kind_of(pointer) {
            Kind::Pointer(to) => {
                let to = self.program.types.without_access(to);
                self.make(ExprKind::Dereference(pointer), to, span)
            }
            Kind::Error => pointer,
            _ => self.fail(says::invalid_operand(span, "*", self.show(self.ty(pointer)))),
        }
    }

    pub(super) fn subscript(&mut self, base: ExprId, index: ExprId, span: Span) -> ExprId {
        if let (Kind::Vector { element, .. }, Some(_)) = (self.kind_of(base), self.types().integer(self.ty(index))) {
            let (vector, index) = (self.as_place(base), self.convert(index, Type::LONG));
            return self.make(ExprKind::Lane { vector, index }, element.with(self.ty(base).qualifiers()), span);
        }
        let base = self.decay(base);
        let suits = |pointer: ExprId, integer: ExprId| {
            matches!(self.kind_of(pointer), Kind::Pointer(_)) && self.types().integer(self.ty(integer)).is_some()
        };
        if !(suits(base, index) || suits(index, base) || self.is_error(base) || self.is_error(index)) {
            return self.fail(says::invalid_operands(span, "[]", self.show(self.ty(base)), self.show(self.ty(index))));
        }
        let pointer = self.binary(syntax::BinaryOp::Add, base, index, span);
        self.dereference(pointer, span)
    }

    pub(super) fn member_access(&mut self, base: ExprId, arrow: bool, name: Name, span: Span) -> ExprId {
        let base = if arrow { self.decay(base) } else { base };
        let ty = self.ty(base);
        let is_record = |ty: Type| self.types().record(ty).is_some();
        let mut record = match (arrow, self.types().pointee(ty)) {
            _ if self.is_error(base) => return base,
            (true, Some(to)) if is_record(to) => self.dereference(base, span),
            (false, _) if is_record(ty) => self.as_place(base),
            (_, pointee) => {
                let wanted = if arrow { "a pointer to a struct or union" } else { "a struct or union" };
                let complaint = says::wrong_type(self.span(base), wanted, self.show(ty));
                let other = if arrow { "." } else { "->" };
                return self.fail(if is_record(pointee.unwrap_or(ty)) {
                    complaint.help(format_args!("use `{other}`"))
                } else {
                    complaint
                });
            }
        };
        loop {
            let Some(field) = self.find_field(self.ty(record), name) else { return self.error(span) };
            record = self.field_of(record, field, span);
            if self.types().fields[field].name.is_some() {
                return record;
            }
        }
    }

    /// The field of this name, or the anonymous one that holds it. If there is none, that is reported.
    pub fn find_field(&mut self, ty: Type, name: Name) -> Option<FieldId> {
        let Kind::Record(record) = self.types().kind(ty) else {
            self.report(says::no_member(name.span, self.show(ty), self.spell(name.symbol)));
            return None;
        };
        let field = self.types().member(record, name.symbol);
        if field.is_none() && self.require_complete(ty, "this", name.span) {
            self.report_missing_member(ty, record, name.symbol, name.span);
        }
        field
    }

    fn report_missing_member(&mut self, ty: Type, record: RecordId, name: Symbol, span: Span) {
        let complaint = says::no_member(span, self.show(ty), self.spell(name));
        self.report(self.suggest(complaint, name, self.types().member_names(record).into_iter()));
    }

    pub fn field_of(&mut self, record: ExprId, field: FieldId, span: Span) -> ExprId {
        let inherited = self.ty(record).qualifiers().without(Qualifiers::ATOMIC);
        let ty = self.program.types.qualified(self.types().fields[field].ty, inherited);
        self.make(ExprKind::Member { record, field }, ty, span)
    }

    /// `__real__` and `__imag__`, of any number.
    pub fn half(&mut self, number: ExprId, is_imaginary: bool, span: Span) -> ExprId {
        match self.kind_of(number) {
            Kind::Complex(part) => {
                let complex = self.as_place(number);
                let qualifiers = self.ty(number).qualifiers().without(Qualifiers::ATOMIC);
                self.make(ExprKind::Half { complex, is_imaginary }, part.with(qualifiers), span)
            }
            _ if !is_imaginary || self.is_error(number) => number,
            _ => {
                let value = self.decay(number);
                let zero = self.constant(self.ty(value), 0, span);
                if self.program.constant_bits(value).is_some() { zero } else { self.sequence(value, zero) }
            }
        }
    }
}
