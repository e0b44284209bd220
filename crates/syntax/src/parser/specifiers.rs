//! Reads declaration specifiers, checks that they fit together, and folds them into one [`Specifiers`].

use cbcc_preprocess::TokenKind::{CloseBrace, CloseParen, Number, OpenParen, Star};

use super::words::TypeWord;
use super::*;

/// What the specifiers begin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Declaration,
    Parameter,
    Member,
    TypeName,
    CompoundLiteral,
}

/// One bit for each kind of type specifier.
mod part {
    pub const SIGN: u16 = 1;
    pub const SHORT: u16 = 1 << 1;
    pub const LONG: u16 = 1 << 2;
    pub const SECOND_LONG: u16 = 1 << 3;
    pub const INT: u16 = 1 << 4;
    pub const CHAR: u16 = 1 << 5;
    pub const INT128: u16 = 1 << 6;
    pub const BIT_INT: u16 = 1 << 7;
    pub const DOUBLE: u16 = 1 << 8;
    /// Any floating type but `double`.
    pub const FLOAT: u16 = 1 << 9;
    pub const COMPLEX: u16 = 1 << 10;
    /// One that takes no other, such as `void` or a typedef name.
    pub const WHOLE: u16 = 1 << 11;

    /// Any selection from one of these is a type.
    pub const COMBINATIONS: [u16; 8] = [
        WHOLE,
        SIGN | LONG | SECOND_LONG | INT | COMPLEX,
        SIGN | SHORT | INT | COMPLEX,
        SIGN | CHAR | COMPLEX,
        SIGN | INT128 | COMPLEX,
        SIGN | BIT_INT,
        LONG | DOUBLE | COMPLEX,
        FLOAT | COMPLEX,
    ];
}

/// The type specifiers read so far.
#[derive(Default)]
struct TypeParts {
    parts: u16,
    is_unsigned: bool,
    /// The type, where `parts` do not tell it.
    base: Option<BaseType>,
}

impl TypeParts {
    fn has(&self, part: u16) -> bool {
        self.parts & part != 0
    }

    /// Tells whether `part` fits with those before it.
    #[inline]
    fn add(&mut self, part: u16) -> bool {
        let parts = self.parts | part;
        let fits = self.parts == 0 || (!self.has(part) && part::COMBINATIONS.iter().any(|valid| parts & !valid == 0));
        self.parts = parts;
        fits
    }

    fn resolve(&self) -> Option<BaseType> {
        use BasicType::*;
        let by_sign = |signed, unsigned| if self.is_unsigned { unsigned } else { signed };
        let basic = match self.base {
            Some(BaseType::Basic { basic, .. }) => basic,
            Some(BaseType::BitInt { width, .. }) => {
                return Some(BaseType::BitInt { width, is_signed: !self.is_unsigned });
            }
            Some(base) => return Some(base),
            None if self.parts == 0 => return None,
            None if self.parts & !part::COMPLEX == part::CHAR => Char,
            None if self.has(part::CHAR) => by_sign(SignedChar, UnsignedChar),
            None if self.has(part::DOUBLE) && self.has(part::LONG) => LongDouble,
            None if self.has(part::DOUBLE) || self.parts == part::COMPLEX => Double,
            None if self.has(part::SHORT) => by_sign(Short, UnsignedShort),
            None if self.has(part::SECOND_LONG) => by_sign(LongLong, UnsignedLongLong),
            None if self.has(part::LONG) => by_sign(Long, UnsignedLong),
            None if self.has(part::INT128) => by_sign(Int128, UnsignedInt128),
            None => by_sign(Int, UnsignedInt),
        };
        Some(BaseType::Basic { basic, is_complex: self.has(part::COMPLEX) })
    }
}

fn real(basic: BasicType) -> Option<BaseType> {
    Some(BaseType::Basic { basic, is_complex: false })
}

/// Whether the storage class goes with `thread_local` and `constexpr`, as far as they are given.
fn storage_fits(specifiers: &Specifiers) -> bool {
    use StorageClass::*;
    match (specifiers.is_thread_local, specifiers.is_constexpr) {
        (true, true) => false,
        (true, false) => matches!(specifiers.storage, None | Some(Static | Extern)),
        (false, true) => matches!(specifiers.storage, None | Some(Static | Auto | Register)),
        (false, false) => true,
    }
}

impl Parser<'_> {
    /// Whether a type name begins `ahead` tokens from here, in a place where an expression could too.
    #[inline]
    pub(super) fn starts_type_name(&self, ahead: usize) -> bool {
        match self.peek_word(ahead) {
            Word::Undeclared | Word::Value if self.starts_with_access(ahead) => true,
            Word::Undeclared => self.is_unknown_type_in_parentheses(ahead),
            word => word.starts_specifiers(),
        }
    }

    /// Recognises `T *)` and `T) operand`, which no expression looks like.
    fn is_unknown_type_in_parentheses(&self, ahead: usize) -> bool {
        let stars = self.stars_at(ahead + 1);
        let is_cast = || ahead > 0 && (self.peek(ahead + 2).kind == Number || self.peek_word(ahead + 2) == Word::Value);
        self.peek(ahead + 1 + stars).kind == CloseParen && (stars > 0 || is_cast())
    }

    /// Whether what follows this name shows that it is meant as a type.
    pub(super) fn is_followed_like_a_type(&self) -> bool {
        let stars = self.stars_at(1);
        let next = self.peek_word(1 + stars);
        next.is_name() || matches!(next, Word::Qualifier(_)) || (stars > 0 && self.peek(1 + stars).kind != Number)
    }

    fn stars_at(&self, ahead: usize) -> usize {
        (ahead..).take_while(|&ahead| self.peek(ahead).kind == Star).count()
    }

    /// Whether a new declaration starts just after the `}` of a record or enumeration.
    pub(super) fn is_type_after_brace(&self) -> bool {
        let word = self.word();
        (matches!(word, Word::Type(_)) || (word.is_type_name() && self.is_followed_like_a_type()))
            && self.previous().kind == CloseBrace
    }

    /// specifiers: (storage-class | type-specifier | qualifier | function-specifier | alignas | attributes)*
    ///
    /// `attributes` are those that the caller has already read. Only a declaration may have no specifiers.
    pub(super) fn specifiers(&mut self, place: Place, mut attributes: Vec<Attribute>) -> Parsed<SpecifiersId> {
        let first = self.position;
        let mut folded =
            Specifiers { is_extension: self.in_extension, ..Specifiers::of(BaseType::Error, Span::NOWHERE) };
        let (mut types, mut alignments, mut inferring_auto) = (TypeParts::default(), Vec::new(), None);
        loop {
            let token = self.token;
            let fits = match self.word() {
                Word::Type(_) if types.parts != 0 && self.is_type_after_brace() => break,
                Word::Type(word) => self.type_specifier(word, &mut types)?,
                word @ (Word::Typedef | Word::Code | Word::Rectype) if types.parts == 0 => {
                    types.base = Some(match word {
                        Word::Code => BaseType::Code,
                        Word::Rectype => BaseType::Rectype,
                        _ => BaseType::Typedef(cursor::name_of(token)),
                    });
                    self.advance();
                    types.add(part::WHOLE)
                }
                Word::NamedFloat(basic) if types.parts & !part::COMPLEX == 0 => {
                    self.advance();
                    types.base = real(basic);
                    types.add(part::FLOAT)
                }
                Word::Undeclared | Word::Value if let Some(qualifier) = self.access_qualifier() => {
                    self.qualifier(qualifier, &mut folded.qualifiers);
                    true
                }
                Word::Undeclared | Word::Value if types.parts == 0 && self.is_unknown_type(place, first) => {
                    self.unknown_type();
                    types.base = Some(BaseType::Error);
                    types.add(part::WHOLE)
                }
                Word::Qualifier(Qualifiers::ATOMIC) if self.peek(1).kind == OpenParen => {
                    self.feature_of(Standard::C11, token.span(), "`_Atomic`");
                    self.advance();
                    let of = self.nested(|parser| parser.parenthesized(Self::type_name))?;
                    types.base = Some(BaseType::Atomic(of));
                    types.add(part::WHOLE)
                }
                Word::Qualifier(qualifier) => {
                    self.qualifier(qualifier, &mut folded.qualifiers);
                    true
                }
                // C23's `auto` is a storage class only if a type is given too.
                Word::Storage(StorageClass::Auto) if self.dialect.since(Standard::C23) => {
                    inferring_auto.replace(self.advance()).is_none()
                }
                word @ (Word::Storage(_) | Word::ThreadLocal | Word::Constexpr | Word::Inline | Word::Noreturn) => {
                    self.storage_or_function_specifier(word, &mut folded)
                }
                Word::Alignas => {
                    self.feature_of(Standard::C11, token.span(), "`_Alignas`");
                    self.advance();
                    alignments.push(self.type_operand(Self::conditional)?);
                    true
                }
                _ if self.at_attributes() => {
                    self.attributes(&mut attributes)?;
                    true
                }
                _ => break,
            };
            if !fits {
                self.report_clash(token);
                if matches!(self.word_of(token), Word::Type(_) | Word::Qualifier(_)) {
                    types.base = Some(BaseType::Error);
                }
            }
        }
        if self.position == first && place != Place::Declaration {
            return Err(self.expected("a type"));
        }
        if let Some(auto) = inferring_auto {
            match folded.storage {
                None if !folded.is_thread_local => folded.storage = Some(StorageClass::Auto),
                storage if types.parts != 0 || storage == Some(StorageClass::Typedef) => self.report_clash(auto),
                _ => {}
            }
        }
        folded.base = types.resolve().unwrap_or(BaseType::Missing { has_auto: inferring_auto.is_some() });
        folded.alignments = self.tree.list(&alignments);
        folded.attributes = self.tree.list(&attributes);
        folded.span = self.span_since(first);
        if types.has(part::COMPLEX) && !types.has(part::FLOAT | part::DOUBLE) {
            self.extension(folded.span, "`_Complex` without a floating type");
        }
        let specifiers = self.tree.add(folded);
        self.check_place(specifiers, place);
        Ok(specifiers)
    }

    #[cold]
    fn report_clash(&mut self, token: Token) {
        self.report(catalogue::clashing_specifier(token.span(), self.spelling(token)));
    }

    /// Whether this name, with no type before it, is meant as one rather than declared with implicit `int`.
    fn is_unknown_type(&self, place: Place, first: usize) -> bool {
        match place {
            Place::TypeName | Place::CompoundLiteral => true,
            Place::Parameter | Place::Member if self.position == first => true,
            _ => self.is_followed_like_a_type(),
        }
    }

    pub(super) fn qualifier(&mut self, qualifier: Qualifiers, qualifiers: &mut Qualifiers) {
        let span = self.advance().span();
        if qualifiers.contains(qualifier) {
            self.feature_of(Standard::C99, span, "a repeated qualifier");
        }
        if qualifier == Qualifiers::ATOMIC {
            self.feature_of(Standard::C11, span, "`_Atomic`");
        }
        *qualifiers |= qualifier;
    }

    /// Tells whether it fits with those before it, and leaves it out if not.
    fn storage_or_function_specifier(&mut self, word: Word, folded: &mut Specifiers) -> bool {
        let (token, mut next) = (self.advance(), *folded);
        let is_repeated = match word {
            Word::Storage(storage) => next.storage.replace(storage).is_some(),
            Word::Constexpr => std::mem::replace(&mut next.is_constexpr, true),
            Word::ThreadLocal => {
                if self.names.bytes(token.text) != b"__thread" {
                    self.feature_of(Standard::C11, token.span(), "`_Thread_local`");
                }
                std::mem::replace(&mut next.is_thread_local, true)
            }
            Word::Noreturn => {
                self.feature_of(Standard::C11, token.span(), "`_Noreturn`");
                next.is_noreturn = true;
                false
            }
            _ => {
                next.is_inline = true;
                false
            }
        };
        let fits = !is_repeated && storage_fits(&next);
        if fits {
            *folded = next;
        }
        fits
    }

    /// Tells whether it fits with those before it.
    #[inline]
    fn type_specifier(&mut self, word: TypeWord, types: &mut TypeParts) -> Parsed<bool> {
        let token = self.advance();
        let span = token.span();
        let (part, base) = match word {
            TypeWord::Void => (part::WHOLE, real(BasicType::Void)),
            TypeWord::Char => (part::CHAR, None),
            TypeWord::Short => (part::SHORT, None),
            TypeWord::Int => (part::INT, None),
            TypeWord::Float => (part::FLOAT, real(BasicType::Float)),
            TypeWord::Double => (part::DOUBLE, None),
            TypeWord::AutoType => (part::WHOLE, Some(BaseType::AutoType)),
            TypeWord::Signed | TypeWord::Unsigned => {
                types.is_unsigned = word == TypeWord::Unsigned;
                (part::SIGN, None)
            }
            TypeWord::Long if types.has(part::LONG) => {
                if !self.dialect.since(Standard::C99) && !self.in_extension {
                    self.report(catalogue::long_long(span));
                }
                (part::SECOND_LONG, None)
            }
            TypeWord::Long => (part::LONG, None),
            TypeWord::Bool => {
                self.feature_of(Standard::C99, span, "`_Bool`");
                (part::WHOLE, real(BasicType::Bool))
            }
            TypeWord::Complex => {
                self.feature_of(Standard::C99, span, "`_Complex`");
                (part::COMPLEX, None)
            }
            TypeWord::Int128 => {
                self.extension(span, "`__int128`");
                (part::INT128, None)
            }
            TypeWord::BitInt => {
                self.feature_of(Standard::C23, span, "`_BitInt`");
                let width = self.nested(|parser| parser.parenthesized(Self::conditional))?;
                (part::BIT_INT, Some(BaseType::BitInt { width, is_signed: true }))
            }
            TypeWord::Struct | TypeWord::Union => {
                let record = self.nested(|parser| parser.record(word == TypeWord::Union, span))?;
                (part::WHOLE, Some(BaseType::Record(record)))
            }
            TypeWord::Enum => (part::WHOLE, Some(BaseType::Enum(self.nested(|parser| parser.enumeration(span))?))),
            TypeWord::Typeof | TypeWord::TypeofUnqual => {
                let operand = self.type_operand(Self::expression)?;
                (part::WHOLE, Some(BaseType::Typeof { operand, is_unqualified: word == TypeWord::TypeofUnqual }))
            }
            TypeWord::Imaginary | TypeWord::Decimal => {
                self.report(catalogue::unsupported_type(span, self.spelling(token)));
                (if word == TypeWord::Decimal { part::FLOAT } else { part::COMPLEX }, Some(BaseType::Error))
            }
        };
        // One error is enough for a type.
        if let Some(BaseType::Error) = types.base {
            return Ok(true);
        }
        types.base = base.or(types.base);
        Ok(types.add(part))
    }

    /// `(` (type-name | rule) `)`
    fn type_operand(&mut self, rule: fn(&mut Self) -> Parsed<ExprId>) -> Parsed<Operand> {
        self.nested(|parser| parser.parenthesized(|parser| parser.type_or(rule)))
    }

    /// Reports and removes the specifiers that `place` cannot have.
    #[inline]
    pub(super) fn check_place(&mut self, id: SpecifiersId, place: Place) {
        let specifiers = &mut self.tree.nodes.specifiers[id];
        let (name, storage, allows_alignment): (_, &[_], _) = match place {
            Place::Declaration => return,
            Place::Parameter => ("a parameter", &[StorageClass::Register], false),
            Place::Member => ("a member", &[], true),
            Place::TypeName => ("a type name", &[], false),
            Place::CompoundLiteral => ("this type", &[StorageClass::Static, StorageClass::Register], true),
        };
        let has_duration = specifiers.is_thread_local || specifiers.is_constexpr;
        let what = if specifiers.storage.is_some_and(|class| !storage.contains(&class))
            || (has_duration && place != Place::CompoundLiteral)
        {
            (specifiers.storage, specifiers.is_thread_local, specifiers.is_constexpr) = (None, false, false);
            "this storage class"
        } else if specifiers.is_inline || specifiers.is_noreturn {
            (specifiers.is_inline, specifiers.is_noreturn) = (false, false);
            "a function specifier"
        } else if !specifiers.alignments.is_empty() && !allows_alignment {
            specifiers.alignments = List::EMPTY;
            "an alignment specifier"
        } else {
            return;
        };
        let span = specifiers.span;
        self.report(catalogue::misplaced_specifier(span, what, name));
    }
}
