//! Struct, union and enum specifiers.

use cbcc_preprocess::TokenKind::{CloseBrace, Colon, Comma, End, Equal, OpenBrace, Semicolon};

use super::declarator::Naming;
use super::specifiers::Place;
use super::*;

impl Parser<'_> {
    /// What follows `struct`, `union` or `enum`: attributes name?
    fn tag(&mut self, attributes: &mut Vec<Attribute>) -> Parsed<Option<Name>> {
        self.attributes(attributes)?;
        let tag = self.optional_name();
        if tag.is_none() && !matches!(self.token.kind, OpenBrace | Colon) {
            return Err(self.expected("a tag or `{`"));
        }
        Ok(tag)
    }

    /// Consumes the `{` of a definition, which a specifier with no tag must have.
    fn open_definition(&mut self, keyword: &'static str, tag: Option<Name>) -> Parsed<Option<Span>> {
        match tag {
            Some(_) if !self.at(OpenBrace) => return Ok(None),
            Some(tag) => _ = self.recovery.tags.insert(tag.symbol, keyword),
            None => {}
        }
        self.expect(OpenBrace)?;
        Ok(Some(self.previous().span()))
    }

    /// record: (`struct` | `union`) attributes name? (`{` member* `}` gnu-attributes)?
    #[inline(never)]
    pub(super) fn record(&mut self, is_union: bool, keyword: Span) -> Parsed<RecordId> {
        let mut attributes = Vec::new();
        let tag = self.tag(&mut attributes)?;
        let (mut members, mut pack) = (None, None);
        if let Some(open) = self.open_definition(if is_union { "union" } else { "struct" }, tag)? {
            members = Some(self.members(open));
            pack = self.pack_in_force();
            self.close_brace(open);
            self.gnu_attributes(&mut attributes)?;
        }
        let (attributes, span) = (self.tree.list(&attributes), self.span_from(keyword.start));
        Ok(self.tree.add(Record { is_union, tag, members, attributes, pack, span }))
    }

    fn members(&mut self, open: Span) -> List<Member> {
        if self.at(CloseBrace) {
            self.extension(open.to(self.token.span()), "a struct or union with no members");
        }
        let mut members = Vec::new();
        while !matches!(self.token.kind, CloseBrace | End) {
            if self.eat(Semicolon) {
                self.extension(self.previous().span(), "an extra `;` among members");
                continue;
            }
            match self.with_extensions(Self::member) {
                Ok(member) => members.push(member),
                Err(Failed) => self.skip_statement(),
            }
        }
        self.tree.list(&members)
    }

    /// member: specifiers (field (`,` field)*)? `;` | static-assert `;`
    fn member(&mut self) -> Parsed<Member> {
        let start = self.token.location;
        let member = if self.word() == Word::StaticAssert {
            Member::StaticAssert(self.static_assert()?)
        } else {
            let specifiers = self.specifiers(Place::Member, Vec::new())?;
            let fields = if matches!(self.token.kind, Semicolon | CloseBrace) || self.is_type_after_brace() {
                if let BaseType::Record(_) = self.tree[specifiers].base {
                    self.feature_of(Standard::C11, self.span_from(start), "an anonymous struct or union");
                }
                List::EMPTY
            } else {
                self.comma_separated(Self::field)?
            };
            Member::Fields { specifiers, fields, span: self.span_from(start) }
        };
        if self.at(CloseBrace) {
            self.report(catalogue::last_member_semicolon(Span::at(self.previous().span().end)));
        } else {
            self.semicolon("the member");
        }
        Ok(member)
    }

    /// field: declarator | declarator? `:` conditional gnu-attributes
    fn field(&mut self) -> Parsed<Field> {
        let naming = if self.peek(self.past_gnu_attributes(0)).kind == Colon { Naming::Never } else { Naming::Always };
        let mut declarator = self.declarator(naming)?;
        self.check_identifier_lists(&declarator, false);
        let width = if self.eat(Colon) { Some(self.conditional()?) } else { None };
        self.more_attributes(&mut declarator)?;
        Ok(Field { declarator, width })
    }

    /// enumeration: `enum` attributes name? (`:` specifiers)? (`{` enumerator (`,` enumerator)* `,`? `}` gnu-attributes)?
    #[inline(never)]
    pub(super) fn enumeration(&mut self, keyword: Span) -> Parsed<EnumId> {
        let mut attributes = Vec::new();
        let tag = self.tag(&mut attributes)?;
        let (mut underlying, mut enumerators) = (None, None);
        // Any other colon is that of a bit-field or of `_Generic`.
        let is_unknown_type = self.peek_word(1) == Word::Undeclared && self.peek(2).kind == OpenBrace;
        if self.at(Colon) && (self.peek_word(1).starts_specifiers() || is_unknown_type) {
            self.advance();
            let specifiers = self.specifiers(Place::TypeName, Vec::new())?;
            let span = self.tree[specifiers].span;
            self.feature_of(Standard::C23, span, "an enumeration with a fixed type");
            underlying = Some(self.tree.add(TypeName { specifiers, derivations: List::EMPTY, span }));
        }
        if let Some(open) = self.open_definition("enum", tag)? {
            enumerators = Some(self.enumerators(open));
            self.close_brace(open);
            self.gnu_attributes(&mut attributes)?;
        }
        let (attributes, span) = (self.tree.list(&attributes), self.span_from(keyword.start));
        Ok(self.tree.add(Enum { tag, underlying, enumerators, attributes, span }))
    }

    fn enumerators(&mut self, open: Span) -> List<Enumerator> {
        if self.at(CloseBrace) {
            self.report(catalogue::empty_enum(open.to(self.token.span())));
        }
        let mut enumerators = Vec::new();
        while !matches!(self.token.kind, CloseBrace | End) {
            let first = self.position;
            match self.enumerator() {
                Ok(enumerator) => enumerators.push(enumerator),
                Err(Failed) => self.skip_to(Comma, first),
            }
            if !self.next_in_braces() {
                break;
            }
            if self.at(CloseBrace) {
                self.feature_of(Standard::C99, self.previous().span(), "a comma after the last enumerator");
            }
        }
        self.tree.list(&enumerators)
    }

    /// enumerator: name attributes (`=` conditional)?
    fn enumerator(&mut self) -> Parsed<Enumerator> {
        let (name, mut attributes) = (self.name("an enumerator")?, Vec::new());
        self.attributes(&mut attributes)?;
        let value = self.eat(Equal).then(|| self.expression_before(Comma, Self::conditional));
        self.words.declare(name.symbol, Word::Value);
        Ok(Enumerator { name, attributes: self.tree.list(&attributes), value })
    }
}
