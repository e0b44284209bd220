//! Enumerations and their constants.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_syntax as syntax;
use cbcc_types::{EnumId, Kind, Type, Types};

use crate::attribute::{AttributeKind, Flag, Mode, has_flag};
use crate::checker::Checker;
use crate::scope::Meaning;

impl Checker<'_> {
    pub fn enum_specifier(&mut self, id: syntax::EnumId) -> Type {
        let tree = self.tree;
        let written = &tree[id];
        if let Some(ty) = self.early_tag(written.span) {
            return ty;
        }
        let declares = written.enumerators.is_some() || written.underlying.is_some();
        let ty =
            self.existing_tag(written.tag, declares, |_, kind| matches!(kind, Kind::Enum(_))).unwrap_or_else(|| {
                let location = written.tag.map_or(written.span, |tag| tag.span).start;
                let ty = self.program.types.new_enum(written.tag.map(|tag| tag.symbol), location);
                self.declare_tag(written.tag, ty)
            });
        let Kind::Enum(id) = self.types().kind(ty) else { return ty };
        if let Some(name) = written.underlying {
            self.fix_underlying(id, name);
        }
        let earlier = &self.types().enums[id];
        match (written.enumerators, written.tag) {
            (None, _) => {}
            (_, Some(tag)) if !earlier.constants.is_empty() => {
                self.report_clash(says::redefinition(tag.span, self.show(ty)), tag.symbol, earlier.location);
            }
            (Some(enumerators), _) => self.define_enum(ty, id, written, &tree[enumerators]),
        }
        ty
    }

    fn fix_underlying(&mut self, id: EnumId, name: syntax::TypeNameId) {
        let (ty, span) = (self.type_name(name), self.tree[name].span);
        let ty = self.types().bare(ty);
        match (self.types().kind(ty), self.types().enums[id].underlying) {
            (Kind::Integer(_), Some(old)) if old != ty => {
                self.report(says::incompatible_types(span, self.show(ty), self.show(old)));
            }
            (Kind::Integer(_), _) => self.program.types.enums[id].underlying = Some(ty),
            (Kind::Error, _) => {}
            _ => self.report(says::wrong_type(span, "an integer type", self.show(ty))),
        }
    }

    pub fn holds(&self, ty: Type, value: i128) -> bool {
        self.types().integer(ty).is_some_and(|integer| integer.wrap(value) == value)
    }

    fn define_enum(&mut self, ty: Type, id: EnumId, written: &syntax::Enum, enumerators: &[syntax::Enumerator]) {
        let is_fixed = self.types().enums[id].underlying.is_some();
        let (mut next, mut low, mut high) = (0i128, 0i128, 0i128);
        let mut constants = Vec::with_capacity(enumerators.len());
        for enumerator in enumerators {
            let name = enumerator.name;
            let value = enumerator.value.and_then(|value| self.integer_constant(value)).unwrap_or(next);
            let candidates: &[Type] =
                if is_fixed { &[ty] } else { &[Type::INT, Type::UNSIGNED, Type::LONG, Type::UNSIGNED_LONG] };
            let own = candidates.iter().copied().find(|&candidate| self.holds(candidate, value)).unwrap_or_else(|| {
                let widest = candidates[candidates.len() - 1];
                self.report(says::enumerator_range(name.span, self.spell(name.symbol), self.show(widest)));
                widest
            });
            let constant = self.constant(own, value, name.span);
            self.declare_once(name, Meaning::Enumerator(constant));
            constants.push((constant, name.symbol, value));
            (next, low, high) = (value.wrapping_add(1), low.min(value), high.max(value));
        }
        if !is_fixed {
            self.program.types.enums[id].underlying = Some(self.smallest_underlying(written, low, high));
        }
        // Once the enumeration is complete, a constant that is too large for `int` has its type.
        for &(constant, _, value) in &constants {
            if self.ty(constant) != Type::INT {
                let retyped = self.constant(ty, value, self.span(constant));
                self.program.expressions[constant] = self.program[retyped];
            }
        }
        self.program.types.enums[id].constants = constants.into_iter().map(|(_, name, value)| (name, value)).collect();
    }

    fn smallest_underlying(&mut self, written: &syntax::Enum, low: i128, high: i128) -> Type {
        let mut attributes = Vec::new();
        self.read_attributes(written.attributes, &mut attributes);
        self.warn_of_strays(&attributes, "an enumeration", |kind| matches!(kind, AttributeKind::Flag(Flag::Packed)));
        let mode = attributes.iter().find_map(|attribute| match attribute.kind {
            AttributeKind::Mode(Mode::Integer { size }) => Some(size),
            _ => None,
        });
        let least = mode.unwrap_or(if self.options.short_enums || has_flag(&attributes, Flag::Packed) { 1 } else { 4 });
        let sizes = [1, 2, 4, 8, 16].into_iter().filter(|&size| size >= least);
        let mut candidates = sizes.filter_map(|size| Types::integer_of_size(size, low < 0));
        candidates.find(|&ty| self.holds(ty, low) && self.holds(ty, high)).unwrap_or(Type::INT128)
    }
}
