//! The conversions that happen without being asked for.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Span, Standard};
use cbcc_types::{Kind, Qualifiers, Type};

use crate::checker::Checker;
use crate::typed::{ExprId, ExprKind};

impl Checker<'_> {
    /// Turns a place into its value, or into a pointer if it is an array or a function.
    #[inline]
    pub fn decay(&mut self, place: ExprId) -> ExprId {
        if self.program[place].kind.is_place() { self.read(place) } else { place }
    }

    fn read(&mut self, place: ExprId) -> ExprId {
        let (ty, span) = (self.ty(place), self.span(place));
        match (self.types().kind(ty), self.program[place].kind) {
            (Kind::Array { element, .. }, _) => self.address(place, element, span),
            (Kind::Function(_), ExprKind::Dereference(pointer)) => pointer,
            (Kind::Function(_), _) => self.address(place, ty, span),
            (Kind::Void, ExprKind::Dereference(pointer)) => self.make(ExprKind::Convert(pointer), Type::VOID, span),
            (Kind::Void | Kind::Record(_) | Kind::Enum(_), _) if !self.require_complete(ty, "this", span) => {
                self.error(span)
            }
            _ => {
                let load = self.make(ExprKind::Load(place), ty.unqualified(), span);
                if ty.is_const() { self.fold_load(load) } else { load }
            }
        }
    }

    /// Converts without asking whether that is allowed.
    #[inline]
    pub fn convert(&mut self, value: ExprId, to: Type) -> ExprId {
        let (from, bare) = (self.types().bare(self.ty(value)), self.types().bare(to));
        if from == bare || from == Type::ERROR {
            value
        } else if bare == Type::ERROR {
            self.error(self.span(value))
        } else {
            self.folded(ExprKind::Convert(value), to.unqualified(), self.span(value))
        }
    }

    /// The type of a value after the integer promotions, which go by a bit-field's width.
    pub(super) fn promoted_type(&self, value: ExprId) -> Type {
        let ty = self.ty(value);
        let place = match self.program[value].kind {
            ExprKind::Comma(_, last) => return self.promoted_type(last),
            ExprKind::Load(place) | ExprKind::Assign { target: place, .. } | ExprKind::Update { target: place, .. } => {
                place
            }
            _ => value,
        };
        match (self.bit_field(place), self.types().integer(ty)) {
            (Some(bits), Some(integer)) if integer.rank != cbcc_types::Rank::BitInt && bits.width <= 32 => {
                if bits.width < 32 || integer.is_signed { Type::INT } else { Type::UNSIGNED }
            }
            _ => self.types().promoted(ty),
        }
    }

    #[inline]
    pub fn promote(&mut self, value: ExprId) -> ExprId {
        self.convert(value, self.promoted_type(value))
    }

    /// The default argument promotions.
    pub fn promote_argument(&mut self, value: ExprId) -> ExprId {
        let value = self.require(value, "an argument", |checker, ty| !checker.types().is_void(ty));
        self.convert(value, self.types().promoted_argument(self.promoted_type(value)))
    }

    /// The type that the usual arithmetic conversions give two numbers.
    pub(super) fn common_type(&mut self, left: ExprId, right: ExprId) -> Type {
        let types = self.types();
        let (a, b) = (self.promoted_type(left), self.promoted_type(right));
        let (real_a, real_b) = (types.real_part(a), types.real_part(b));
        let real = self.program.types.common_real(real_a, real_b);
        if (real_a, real_b) == (a, b) {
            real
        } else {
            self.program.types.intern(Kind::Complex(self.types().bare(real)))
        }
    }

    pub fn balance(&mut self, left: ExprId, right: ExprId) -> (ExprId, ExprId) {
        let ty = self.common_type(left, right);
        (self.convert(left, ty), self.convert(right, ty))
    }

    pub fn is_null_constant(&self, value: ExprId) -> bool {
        match self.kind_of(value) {
            Kind::NullPointer => true,
            Kind::Pointer(to) => {
                self.program.constant_bits(value) == Some(0) && self.types().is_void(to) && to == to.unqualified()
            }
            _ => self.integer_of(value) == Some(0),
        }
    }

    /// Converts as assignment does.
    #[inline]
    pub fn convert_implicitly(&mut self, value: ExprId, to: Type) -> ExprId {
        let types = self.types();
        if types.bare(self.ty(value)) == types.bare(to) && !types.is_void(to) {
            value
        } else {
            self.convert_other(value, to)
        }
    }

    fn convert_other(&mut self, value: ExprId, to: Type) -> ExprId {
        if self.refuses_data_conversion(value, to) {
            return self.error(self.span(value));
        }
        let (from, span, types) = (self.ty(value), self.span(value), self.types());
        let is_modern = self.since(Standard::C99);
        match (types.kind(from), types.kind(to)) {
            (Kind::Error, _) | (_, Kind::Error) => {}
            _ if types.is_arithmetic(from) && types.is_arithmetic(to) => self.warn_of_lost_bits(value, to),
            (_, Kind::Pointer(_) | Kind::NullPointer) if self.is_null_constant(value) => {}
            (Kind::Pointer(source), Kind::Pointer(target)) => {
                self.check_pointer_conversion(from, to, (source, target), span)
            }
            (Kind::Pointer(_) | Kind::NullPointer, _) if types.bare(to) == Type::BOOL => {}
            (Kind::Pointer(_), _) | (_, Kind::Pointer(_)) if types.integer(from).or(types.integer(to)).is_some() => {
                let complaint = if is_modern { says::int_conversion } else { says::old_int_conversion };
                self.report(complaint(span, self.show(from), self.show(to)));
            }
            (Kind::Vector { .. }, Kind::Vector { .. }) if types.size(from) == types.size(to) => {
                return self.make(ExprKind::Reinterpret(value), to.unqualified(), span);
            }
            _ => return self.fail(says::incompatible_types(span, self.show(from), self.show(to))),
        }
        self.convert(value, to)
    }

    fn check_pointer_conversion(&mut self, from: Type, to: Type, (source, target): (Type, Type), span: Span) {
        let types = self.types();
        let qualifiers = |ty: Type| types.innermost(ty).qualifiers().without(Qualifiers::ATOMIC | Qualifiers::ACCESS);
        let bits = |ty: Type| types.integer(ty).map(|integer| (integer.bits, integer.rank.max(cbcc_types::Rank::Char)));
        let complaint = if types.is_void(source)
            || types.is_void(target)
            || types.compatible_unqualified(source, target)
        {
            if types.is_segment(source) && types.is_segment(target) || qualifiers(target).contains(qualifiers(source)) {
                return;
            }
            says::discarded_qualifiers
        } else if types.function(source).is_some()
            && types.function(target).is_some()
            && (types.is_segment(source) || types.is_segment(target))
        {
            return self.check_segment_conversion(from, to, span);
        } else if bits(source).is_some() && bits(source) == bits(target) && source.is_atomic() == target.is_atomic() {
            says::pointer_sign
        } else if self.since(Standard::C99) {
            says::incompatible_pointers
        } else {
            says::old_incompatible_pointers
        };
        self.report(complaint(span, self.show(from), self.show(to)));
    }
}
