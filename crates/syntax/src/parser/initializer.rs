//! Initialisers and their designators.

use cbcc_preprocess::TokenKind::{
    CloseBrace, CloseBracket, Colon, Comma, Dot, Ellipsis, End, Equal, OpenBrace, OpenBracket,
};
use smallvec::SmallVec;

use super::*;

impl Parser<'_> {
    /// initializer: assignment | initializer-list
    #[inline]
    pub(super) fn initializer(&mut self) -> Parsed<Initializer> {
        if self.at(OpenBrace) {
            return self.initializer_list().map(Initializer::List);
        }
        Ok(Initializer::Expr(self.expression_before(Comma, Self::assignment)))
    }

    /// initializer-list: `{` (item (`,` item)* `,`?)? `}`
    pub(super) fn initializer_list(&mut self) -> Parsed<InitListId> {
        let open = self.advance().span();
        if self.at(CloseBrace) {
            self.feature_of(Standard::C23, open.to(self.token.span()), "an empty initialiser");
        }
        let items = self.nested(|parser| Ok(parser.init_items()))?;
        self.close_brace(open);
        Ok(self.tree.add(InitList { items, span: self.span_from(open.start) }))
    }

    fn init_items(&mut self) -> List<InitItem> {
        let mut items = SmallVec::<[InitItem; 16]>::new();
        while !matches!(self.token.kind, CloseBrace | End) {
            let first = self.position;
            match self.init_item() {
                Ok(item) => items.push(item),
                Err(Failed) => self.skip_to(Comma, first),
            }
            if !self.next_in_braces() {
                break;
            }
        }
        self.tree.list(&items)
    }

    /// Passes the `,` after an element of a list in braces, and tells whether there was one.
    #[inline]
    pub(super) fn next_in_braces(&mut self) -> bool {
        if !matches!(self.token.kind, Comma | CloseBrace | End) {
            self.expected("`,` or `}`");
            self.skip_to(Comma, self.position);
        }
        self.eat(Comma)
    }

    /// item: (designator+ `=` | name `:` | `[` conditional `]`)? initializer
    #[inline]
    fn init_item(&mut self) -> Parsed<InitItem> {
        let start = self.token.location;
        let mut designators = SmallVec::<[Designator; 2]>::new();
        if self.word().is_name() && self.peek(1).kind == Colon {
            designators.push(Designator::Field(self.name("a member name")?));
            self.advance();
            self.extension(self.span_from(start), "a designator written with `:`");
        } else if matches!(self.token.kind, Dot | OpenBracket) {
            while matches!(self.token.kind, Dot | OpenBracket) {
                designators.push(self.designator()?);
            }
            self.feature_of(Standard::C99, self.span_from(start), "a designator");
            if !self.at(Equal) && matches!(designators[..], [Designator::Index(_) | Designator::Range(..)]) {
                self.extension(self.span_from(start), "a designator without `=`");
            } else {
                self.expect(Equal)?;
            }
        } else {
            return self.initializer().map(InitItem::Plain);
        }
        let designation = Designation { designators: self.tree.list(&designators), value: self.initializer()? };
        Ok(InitItem::Designated(self.tree.add(designation)))
    }

    /// designator: `.` name | `[` conditional (`...` conditional)? `]`
    fn designator(&mut self) -> Parsed<Designator> {
        if self.advance().kind == Dot {
            return self.name("a member name").map(Designator::Field);
        }
        let first = self.conditional()?;
        let designator = if self.eat(Ellipsis) {
            self.extension(self.previous().span(), "a range in a designator");
            Designator::Range(first, self.conditional()?)
        } else {
            Designator::Index(first)
        };
        self.expect(CloseBracket)?;
        Ok(designator)
    }
}
