//! Declarators, parameter lists and type names.

use cbcc_preprocess::TokenKind::{CloseBracket, CloseParen, Comma, Ellipsis, OpenBracket, OpenParen, Star};
use cbcc_source::Location;
use smallvec::SmallVec;

use super::specifiers::Place;
use super::*;

/// Whether a declarator has a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    Always,
    Optional,
    Never,
}

/// A declarator that failed, with its name if it got that far.
pub(super) struct Broken(pub Option<Name>);

impl From<Broken> for Failed {
    fn from(_: Broken) -> Self {
        Failed
    }
}

#[derive(Default)]
struct Parts {
    name: Option<Name>,
    derivations: SmallVec<[Derivation; 4]>,
    attributes: Vec<Attribute>,
}

impl Parser<'_> {
    /// type-name: specifiers abstract-declarator
    pub(super) fn type_name(&mut self) -> Parsed<TypeNameId> {
        self.type_name_in(Place::TypeName)
    }

    pub(super) fn type_name_in(&mut self, place: Place) -> Parsed<TypeNameId> {
        let start = self.token.location;
        let specifiers = self.specifiers(place, Vec::new())?;
        let mut parts = Parts::default();
        self.derivations(Naming::Never, &mut parts)?;
        self.attribute_derivation(&mut parts, Self::gnu_attributes)?;
        let derivations = self.tree.list(&parts.derivations);
        Ok(self.tree.add(TypeName { specifiers, derivations, span: self.span_from(start) }))
    }

    /// declarator: gnu-attributes derivations gnu-attributes
    pub(super) fn declarator(&mut self, naming: Naming) -> Result<Declarator, Broken> {
        let mut parts = Parts::default();
        self.gnu_attributes(&mut parts.attributes).map_err(|Failed| Broken(None))?;
        let first = self.position;
        self.derivations(naming, &mut parts).map_err(|Failed| Broken(parts.name))?;
        let span = self.span_since(first);
        self.gnu_attributes(&mut parts.attributes).map_err(|Failed| Broken(parts.name))?;
        let (derivations, attributes) = (self.tree.list(&parts.derivations), self.tree.list(&parts.attributes));
        Ok(Declarator { name: parts.name, derivations, attributes, span })
    }

    /// Adds the attributes that follow an assembler name or a width.
    pub(super) fn more_attributes(&mut self, declarator: &mut Declarator) -> Parsed<()> {
        if self.word() == Word::Attribute {
            let mut attributes = self.tree[declarator.attributes].to_vec();
            self.gnu_attributes(&mut attributes)?;
            declarator.attributes = self.tree.list(&attributes);
        }
        Ok(())
    }

    /// derivations: pointer* (name standard-attributes | `(` gnu-attributes derivations `)`)? (array | function)*
    fn derivations(&mut self, naming: Naming, parts: &mut Parts) -> Parsed<()> {
        while self.at(Star) {
            let (start, mut attributes) = (self.advance().location, Vec::new());
            let kind = DerivationKind::Pointer(self.qualifiers(&mut attributes, false)?);
            self.derive(parts, kind, start)?;
            self.derive_attributes(parts, &attributes, start)?;
        }
        let inner = parts.derivations.len();
        if naming != Naming::Never && self.word().is_name() {
            parts.name = Some(cursor::name_of(self.advance()));
            self.standard_attributes(&mut parts.attributes)?;
        } else if self.at(OpenParen) && (naming == Naming::Always || !self.opens_parameters(naming)) {
            self.advance();
            self.attribute_derivation(parts, Self::gnu_attributes)?;
            self.nested(|parser| parser.derivations(naming, parts))?;
            self.expect(CloseParen)?;
        } else if naming == Naming::Always {
            return Err(self.expected("a name"));
        }
        if !matches!(self.token.kind, OpenBracket | OpenParen) {
            return Ok(());
        }
        // Suffixes apply right to left, and before what the parentheses hold: gather both backwards.
        parts.derivations[inner..].reverse();
        while matches!(self.token.kind, OpenBracket | OpenParen) {
            let (open, suffix) = (self.advance(), parts.derivations.len());
            let kind = self.nested(|parser| match open.kind {
                OpenBracket => parser.array(),
                _ => parser.function(open.location),
            })?;
            self.derive(parts, kind, open.location)?;
            self.attribute_derivation(parts, Self::standard_attributes)?;
            parts.derivations[suffix..].reverse();
        }
        parts.derivations[inner..].reverse();
        Ok(())
    }

    /// Each derivation nests the type once more.
    #[inline]
    fn derive(&mut self, parts: &mut Parts, kind: DerivationKind, start: Location) -> Parsed<()> {
        if parts.derivations.len() >= NESTING_LIMIT as usize {
            return Err(self.give_up_on_nesting());
        }
        parts.derivations.push(Derivation { kind, span: self.span_from(start) });
        Ok(())
    }

    #[inline]
    fn derive_attributes(&mut self, parts: &mut Parts, attributes: &[Attribute], start: Location) -> Parsed<()> {
        if attributes.is_empty() {
            return Ok(());
        }
        let kind = DerivationKind::Attributes(self.tree.list(attributes));
        self.derive(parts, kind, start)
    }

    #[inline]
    fn attribute_derivation(
        &mut self,
        parts: &mut Parts,
        rule: impl FnOnce(&mut Self, &mut Vec<Attribute>) -> Parsed<()>,
    ) -> Parsed<()> {
        let (start, mut attributes) = (self.token.location, Vec::new());
        rule(self, &mut attributes)?;
        self.derive_attributes(parts, &attributes, start)
    }

    /// Whether this `(`, where a name may be left out, opens a parameter list rather than a declarator.
    fn opens_parameters(&self, naming: Naming) -> bool {
        let ahead = self.past_gnu_attributes(1);
        match self.peek(ahead).kind {
            Star | OpenParen => false,
            OpenBracket => self.peek(ahead + 1).kind == OpenBracket,
            _ if self.starts_with_access(ahead) => true,
            _ => naming == Naming::Never || !matches!(self.peek_word(ahead), Word::Undeclared | Word::Value),
        }
    }

    /// (qualifier | attributes)*
    #[inline]
    fn qualifiers(&mut self, attributes: &mut Vec<Attribute>, is_in_brackets: bool) -> Parsed<Qualifiers> {
        let mut qualifiers = Qualifiers::NONE;
        loop {
            self.attributes(attributes)?;
            let qualifier = match self.word() {
                Word::Qualifier(qualifier) => qualifier,
                _ if let Some(qualifier) = self.access_qualifier().filter(|_| !is_in_brackets) => qualifier,
                _ => return Ok(qualifiers),
            };
            self.qualifier(qualifier, &mut qualifiers);
        }
    }

    /// array: `[` qualifiers `static`? qualifiers (assignment | `*`)? `]`
    fn array(&mut self) -> Parsed<DerivationKind> {
        let (first, mut attributes) = (self.position, Vec::new());
        let mut qualifiers = self.qualifiers(&mut attributes, true)?;
        let is_static = self.eat_word(Word::Storage(StorageClass::Static));
        qualifiers |= self.qualifiers(&mut attributes, true)?;
        if let Some(attribute) = attributes.first() {
            self.report(catalogue::lone_attributes(attribute.name.span));
        }
        let size = if self.at(CloseBracket) {
            ArraySize::Unspecified
        } else if self.peek(1).kind == CloseBracket && self.eat(Star) {
            self.feature_of(Standard::C99, self.previous().span(), "`[*]`");
            ArraySize::Star
        } else {
            ArraySize::Expr(self.assignment()?)
        };
        if is_static || !qualifiers.is_empty() {
            self.feature_of(Standard::C99, self.span_since(first), "`static` or a qualifier in an array declarator");
        }
        if is_static && !matches!(size, ArraySize::Expr(_)) {
            self.report(catalogue::static_without_size(self.span_since(first)));
        }
        self.expect(CloseBracket)?;
        Ok(DerivationKind::Array { size, qualifiers, is_static })
    }

    /// function: `(` (parameters | name (`,` name)*)? `)`
    fn function(&mut self, open: Location) -> Parsed<DerivationKind> {
        let scope = self.words.enter();
        let parameters = self.parameters().and_then(|parameters| match self.eat(CloseParen) {
            true => Ok(parameters),
            false => Err(self.expected("`,` or `)`")),
        });
        self.words.leave_prototype(scope, self.span_from(open));
        parameters.map(DerivationKind::Function)
    }

    /// parameters: parameter (`,` parameter)* (`,` `...`)? | `...`
    fn parameters(&mut self) -> Parsed<Parameters> {
        if self.peek(self.past_gnu_attributes(0)).kind == CloseParen {
            self.gnu_attributes(&mut Vec::new())?;
            return Ok(Parameters::Empty);
        }
        if self.at_identifier_list() {
            let names = self.comma_separated(|parser| {
                let name = parser.name("a parameter name")?;
                parser.words.declare(name.symbol, Word::Value);
                Ok(name)
            })?;
            return Ok(Parameters::Identifiers(names));
        }
        let mut parameters = SmallVec::<[Parameter; 8]>::new();
        let is_variadic = loop {
            if self.at(Ellipsis) {
                let span = self.advance().span();
                if self.at(Comma) {
                    return Err(self.fail(catalogue::ellipsis_not_last(span)));
                }
                if parameters.is_empty() {
                    self.feature_of(Standard::C23, span, "`...` with no parameter before it");
                }
                break true;
            }
            parameters.push(self.with_extensions(Self::parameter)?);
            if !self.eat(Comma) {
                break false;
            }
        };
        Ok(Parameters::Prototype { parameters: self.tree.list(&parameters), is_variadic })
    }

    /// Whether only names, none of them a type, stand between here and the `)`.
    fn at_identifier_list(&self) -> bool {
        let mut ahead = 0;
        while matches!(self.peek_word(ahead), Word::Undeclared | Word::Value) {
            if self.peek(ahead + 1).kind != Comma {
                return self.peek(ahead + 1).kind == CloseParen;
            }
            ahead += 2;
        }
        false
    }

    /// parameter: specifiers (declarator | abstract-declarator)
    fn parameter(&mut self) -> Parsed<Parameter> {
        let start = self.token.location;
        let specifiers = self.specifiers(Place::Parameter, Vec::new())?;
        let declarator = self.declarator(Naming::Optional)?;
        self.check_identifier_lists(&declarator, false);
        if let Some(name) = declarator.name {
            self.words.declare(name.symbol, Word::Value);
        }
        Ok(Parameter { specifiers, declarator, span: self.span_from(start) })
    }

    /// Reports each K&R identifier list in `declarator`, except the one that a definition is for.
    #[inline]
    pub(super) fn check_identifier_lists(&mut self, declarator: &Declarator, is_definition: bool) {
        let mut is_exempt = is_definition;
        for index in (0..declarator.derivations.len()).rev() {
            let Derivation { kind, span } = self.tree[declarator.derivations][index];
            let DerivationKind::Function(parameters) = kind else { continue };
            if let Parameters::Identifiers(_) = parameters {
                self.report(match is_exempt {
                    true if self.dialect.since(Standard::C23) => catalogue::old_style_definition_c23(span),
                    true => catalogue::old_style_definition(span),
                    false if self.dialect.since(Standard::C99) => catalogue::untyped_parameters(span),
                    false => catalogue::untyped_parameters_c89(span),
                });
            }
            is_exempt = false;
        }
    }
}
