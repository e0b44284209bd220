//! The attributes that make one type of another.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_source::{Location, Symbol};
use cbcc_types::{Alias, Kind, Type, Types};

use super::{Attribute, AttributeKind, Flag, Mode, greatest_alignment, has_flag};
use crate::checker::Checker;

impl Checker<'_> {
    /// Applies `mode` and `vector_size` to the base of a declaration's type.
    pub fn reshape(&mut self, mut ty: Type, attributes: &[Attribute]) -> Type {
        for attribute in attributes {
            let (reshaped, wanted) = match attribute.kind {
                _ if self.types().is_error(ty) => break,
                AttributeKind::Mode(mode) => (self.with_mode(ty, mode), "a type of the same kind as the mode"),
                AttributeKind::VectorSize(size) => {
                    (self.vector_of(ty, size), "an integer or floating type, and a power of two times its size")
                }
                _ => continue,
            };
            match reshaped {
                Some(reshaped) => ty = reshaped.with(ty.qualifiers()),
                None => self.report(says::attribute_argument(
                    attribute.name.span,
                    self.spell(attribute.name.symbol),
                    wanted,
                )),
            }
        }
        ty
    }

    fn with_mode(&mut self, ty: Type, mode: Mode) -> Option<Type> {
        match (mode, self.types().kind(ty)) {
            (Mode::Integer { size }, _) => Types::integer_of_size(size, self.types().integer(ty)?.is_signed),
            (Mode::Float(float), Kind::Float(_)) => Some(float),
            (Mode::Complex(part), Kind::Complex(_)) => Some(self.program.types.intern(Kind::Complex(part))),
            _ => None,
        }
    }

    fn vector_of(&mut self, element: Type, size: u64) -> Option<Type> {
        let element = self.types().bare(element);
        let lane =
            Some(self.types().size(element)).filter(|_| self.types().is_real(element) && element != Type::BOOL)?;
        let lanes =
            u16::try_from(size / lane).ok().filter(|lanes| lanes.is_power_of_two() && size.is_multiple_of(lane))?;
        Some(self.program.types.intern(Kind::Vector { element, lanes }))
    }

    /// `ty` under a name, or under attributes that need no name.
    pub fn alias(&mut self, name: Option<Symbol>, ty: Type, attributes: &[Attribute], location: Location) -> Type {
        let (align, may_alias) = (greatest_alignment(attributes), has_flag(attributes, Flag::MayAlias));
        let is_transparent_union = has_flag(attributes, Flag::TransparentUnion);
        if name.is_none() && align.is_none() && !may_alias {
            return ty;
        }
        self.program.types.new_alias(Alias { name, ty, location, align, may_alias, is_transparent_union })
    }

    /// Warns of each attribute that `applies` refuses.
    pub fn warn_of_strays(
        &mut self,
        attributes: &[Attribute],
        subject: &str,
        applies: impl Fn(&AttributeKind) -> bool,
    ) {
        use AttributeKind as Is;
        for Attribute { name, kind } in attributes {
            // These make the type, say only how it may be used, or are hints on a pointer to a function.
            let suits_all = matches!(
                kind,
                Is::Aligned(_)
                    | Is::Mode(_)
                    | Is::VectorSize(_)
                    | Is::Deprecated(_)
                    | Is::Unavailable(_)
                    | Is::Nonnull(_)
                    | Is::AllocationSize(..)
                    | Is::Flag(Flag::MayAlias | Flag::Used | Flag::NoReturn | Flag::Const | Flag::Pure)
                    | Is::Flag(Flag::Malloc | Flag::MustUse | Flag::ReturnsNonnull)
            );
            if !suits_all && !applies(kind) {
                self.report(says::attribute_ignored(name.span, self.spell(name.symbol), subject));
            }
        }
    }
}
