//! Declarations and function definitions.

use cbcc_preprocess::TokenKind::{CloseBrace, Comma, Equal, OpenBrace, OpenParen, Semicolon, Star};
use cbcc_source::Location;
use smallvec::SmallVec;

use super::declarator::{Broken, Naming};
use super::specifiers::Place;
use super::*;

/// What a declaration turned out to be. A definition has been read to its end, and the others to their `;`.
enum Declared {
    Names(DeclarationId),
    /// A declarator failed, so the cursor is somewhere inside it.
    Broken(DeclarationId),
    Definition(Function),
    StaticAssert(StaticAssertId),
    Nothing,
}

impl Parser<'_> {
    /// external-declaration: `__extension__`* (declaration `;` | function-definition | simple-asm `;`) | `;`
    pub(super) fn external_declaration(&mut self) -> Parsed<Option<Item>> {
        let start = self.token.location;
        self.with_extensions(|parser| match (parser.token.kind, parser.word()) {
            (Semicolon, _) => {
                let span = parser.advance().span();
                parser.extension(span, "an extra `;` outside a function");
                Ok(None)
            }
            (CloseBrace, _) => {
                parser.fail(catalogue::unopened_brace(parser.token.span()));
                parser.advance();
                Ok(None)
            }
            (_, Word::Asm) => {
                let text = parser.simple_asm()?;
                parser.semicolon("the `asm`");
                Ok(Some(Item::Asm { text, span: parser.span_from(start) }))
            }
            (kind, word)
                if word.starts_specifiers()
                    || word.is_name()
                    || word == Word::StaticAssert
                    || matches!(kind, Star | OpenParen)
                    || parser.at_attributes() =>
            {
                Ok(match parser.whole_declaration(Vec::new(), start)? {
                    Declared::Names(id) | Declared::Broken(id) => Some(Item::Declaration(id)),
                    Declared::Definition(function) => Some(Item::Function(parser.tree.add(function))),
                    Declared::StaticAssert(id) => Some(Item::StaticAssert(id)),
                    Declared::Nothing => None,
                })
            }
            _ => Err(parser.expected("a declaration")),
        })
    }

    /// Whether a declaration starts here, in a place where an expression could too.
    #[inline]
    pub(super) fn starts_local_declaration(&self) -> bool {
        match self.word() {
            Word::Undeclared | Word::Value if self.starts_with_access(0) => true,
            Word::Typedef if self.at_par_goto() => false,
            Word::Undeclared => self.is_followed_like_a_type(),
            Word::Extension => {
                let after = (1..).map(|ahead| self.peek_word(ahead)).find(|&word| word != Word::Extension);
                after.is_some_and(|word| word.starts_specifiers() || word == Word::StaticAssert)
            }
            word => word.starts_specifiers() || word == Word::StaticAssert,
        }
    }

    /// A declaration in a block, with its `;`. `attributes` have been read from `start` to here.
    #[inline(never)]
    pub(super) fn local_declaration(&mut self, attributes: Vec<Attribute>, start: Location) -> Parsed<StmtKind> {
        let declared = self.with_extensions(|parser| parser.whole_declaration(attributes, start))?;
        Ok(self.as_statement(declared))
    }

    /// The declaration in a `for`, without its `;`.
    #[inline(never)]
    pub(super) fn for_declaration(&mut self) -> Parsed<StmtKind> {
        let start = self.token.location;
        match self.with_extensions(|parser| parser.declaration(Vec::new(), start))? {
            Declared::Broken(_) => Err(Failed),
            declared => Ok(self.as_statement(declared)),
        }
    }

    fn as_statement(&mut self, declared: Declared) -> StmtKind {
        match declared {
            Declared::Names(id) | Declared::Broken(id) => StmtKind::Declaration(id),
            Declared::StaticAssert(id) => StmtKind::StaticAssert(id),
            Declared::Nothing => StmtKind::Empty,
            Declared::Definition(Function { specifiers, declarator, span, .. }) => {
                self.recovery.nested_functions.extend(declarator.name);
                StmtKind::Declaration(self.broken_declaration(specifiers, declarator.name.into_iter(), span))
            }
        }
    }

    /// A declaration with its `;`, or a definition.
    fn whole_declaration(&mut self, attributes: Vec<Attribute>, start: Location) -> Parsed<Declared> {
        let declared = self.declaration(attributes, start)?;
        match declared {
            Declared::Definition(_) => {}
            Declared::Broken(_) => self.skip_statement(),
            _ => self.semicolon("the declaration"),
        }
        Ok(declared)
    }

    /// declaration: specifiers (init-declarator (`,` init-declarator)*)? | static-assert
    ///
    /// function-definition: specifiers declarator (declaration `;`)* block
    fn declaration(&mut self, attributes: Vec<Attribute>, start: Location) -> Parsed<Declared> {
        if self.word() == Word::StaticAssert {
            return self.static_assert().map(Declared::StaticAssert);
        }
        let specifiers = self.specifiers(Place::Declaration, attributes)?;
        let Specifiers { base, storage, attributes, span, .. } = self.tree[specifiers];
        let mut declarators = SmallVec::<[InitDeclarator; 2]>::new();
        if self.at(Semicolon) || self.is_type_after_brace() {
            if matches!(base, BaseType::Missing { .. }) && !attributes.is_empty() {
                self.report(catalogue::lone_attributes(span));
                return Ok(Declared::Nothing);
            }
        } else {
            let word = if storage == Some(StorageClass::Typedef) { Word::Typedef } else { Word::Value };
            loop {
                let declarator = self.declarator(Naming::Always);
                if let Ok(Declarator { name: Some(name), .. }) | Err(Broken(Some(name))) = declarator {
                    self.words.declare(name.symbol, word);
                }
                if let Ok(declarator) = declarator {
                    let parameters = if declarators.is_empty() { self.defined_parameters(&declarator) } else { None };
                    self.check_identifier_lists(&declarator, parameters.is_some());
                    if let Some(parameters) = parameters {
                        return self.definition(specifiers, declarator, parameters, start).map(Declared::Definition);
                    }
                }
                match declarator.and_then(|read| self.init_declarator(read).map_err(|Failed| Broken(read.name))) {
                    Ok(declarator) => declarators.push(declarator),
                    Err(Broken(last)) => {
                        let names = declarators.iter().filter_map(|read| read.declarator.name).chain(last);
                        return Ok(Declared::Broken(self.broken_declaration(specifiers, names, self.span_from(start))));
                    }
                }
                if !self.eat(Comma) {
                    break;
                }
            }
        }
        let (declarators, span) = (self.tree.list(&declarators), self.span_from(start));
        Ok(Declared::Names(self.tree.add(Declaration { specifiers, declarators, span })))
    }

    /// Declares `names` with no usable type, so that their uses cause no further errors.
    #[cold]
    fn broken_declaration(&mut self, id: SpecifiersId, names: impl Iterator<Item = Name>, span: Span) -> DeclarationId {
        let storage = self.tree[id].storage.filter(|&class| class == StorageClass::Typedef);
        let specifiers = self.tree.add(Specifiers { storage, ..Specifiers::of(BaseType::Error, span) });
        let bare = |name: Name| InitDeclarator {
            declarator: Declarator {
                name: Some(name),
                derivations: List::EMPTY,
                attributes: List::EMPTY,
                span: name.span,
            },
            asm_label: None,
            initializer: None,
        };
        let declarators = self.tree.list(&names.map(bare).collect::<Vec<_>>());
        self.tree.add(Declaration { specifiers, declarators, span })
    }

    /// init-declarator: declarator simple-asm? gnu-attributes (`=` initializer)?
    #[inline]
    fn init_declarator(&mut self, mut declarator: Declarator) -> Parsed<InitDeclarator> {
        let asm_label = if self.word() == Word::Asm { Some(self.simple_asm()?) } else { None };
        self.more_attributes(&mut declarator)?;
        let initializer = if self.eat(Equal) { Some(self.initializer()?) } else { None };
        Ok(InitDeclarator { declarator, asm_label, initializer })
    }

    /// Where the parameter list is, if the body of a function follows `declarator`.
    #[inline]
    fn defined_parameters(&self, declarator: &Declarator) -> Option<Span> {
        let Derivation { kind: DerivationKind::Function(parameters), span } = *self.tree.outermost(declarator)? else {
            return None;
        };
        let is_old_style = matches!(parameters, Parameters::Identifiers(_));
        (self.at(OpenBrace) || (is_old_style && self.starts_local_declaration())).then_some(span)
    }

    #[inline(never)]
    fn definition(
        &mut self,
        specifiers: SpecifiersId,
        declarator: Declarator,
        parameters: Span,
        start: Location,
    ) -> Parsed<Function> {
        self.scoped(|parser| {
            parser.words.reopen_prototype(parameters);
            let mut declarations = Vec::new();
            while parser.starts_local_declaration() {
                let start = parser.token.location;
                let declaration = |parser: &mut Self| parser.whole_declaration(Vec::new(), start);
                match parser.nested(|parser| parser.with_extensions(declaration))? {
                    Declared::Names(id) | Declared::Broken(id) => declarations.push(id),
                    Declared::Definition(function) => parser.recovery.nested_functions.extend(function.declarator.name),
                    Declared::StaticAssert(id) => {
                        let span = parser.tree[id].span;
                        parser.report(catalogue::expected(span, "a parameter's declaration", "an assertion"));
                    }
                    Declared::Nothing => {}
                }
            }
            let (parameter_declarations, body) = (parser.tree.list(&declarations), parser.block()?);
            Ok(Function { specifiers, declarator, parameter_declarations, body, span: parser.span_from(start) })
        })
    }

    /// static-assert: `_Static_assert` `(` conditional (`,` strings)? `)`
    pub(super) fn static_assert(&mut self) -> Parsed<StaticAssertId> {
        let keyword = self.advance().span();
        let (condition, message) = self.parenthesized(|parser| {
            Ok((parser.conditional()?, if parser.eat(Comma) { Some(parser.strings()?) } else { None }))
        })?;
        match message {
            Some(_) => self.feature_of(Standard::C11, keyword, "`_Static_assert`"),
            None => self.feature_of(Standard::C23, keyword, "`_Static_assert` with no message"),
        }
        Ok(self.tree.add(StaticAssert { condition, message, span: self.span_from(keyword.start) }))
    }
}
