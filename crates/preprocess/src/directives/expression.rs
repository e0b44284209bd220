//! Evaluates the condition of `#if`, in which every value is an `intmax_t` or a `uintmax_t`.

use cbcc_diagnostics::catalogue::preprocess as report;
use cbcc_source::Standard;

use crate::literal::{self, Encoding, Number, NumberError};
use crate::preprocessor::{Preprocessor, Reported};
use crate::{Token, TokenKind};

#[derive(Clone, Copy)]
pub(super) struct Value {
    bits: u64,
    unsigned: bool,
}

impl Value {
    fn truth(holds: bool) -> Self {
        Self { bits: holds.into(), unsigned: false }
    }

    fn holds(self) -> bool {
        self.bits != 0
    }

    pub(super) fn exact(self) -> i128 {
        if self.unsigned { self.bits.into() } else { (self.bits as i64).into() }
    }
}

const COMMA: u8 = 1;
const CONDITIONAL: u8 = 2;

/// Zero for what is no binary operator.
fn precedence(kind: TokenKind) -> u8 {
    use TokenKind::*;
    match kind {
        Comma => COMMA,
        Question => CONDITIONAL,
        PipePipe => 3,
        AmpAmp => 4,
        Pipe => 5,
        Caret => 6,
        Amp => 7,
        EqualEqual | BangEqual => 8,
        Less | Greater | LessEqual | GreaterEqual => 9,
        LessLess | GreaterGreater => 10,
        Plus | Minus => 11,
        Star | Slash | Percent => 12,
        _ => 0,
    }
}

impl Preprocessor<'_> {
    pub(super) fn condition(&mut self) -> Result<bool, Reported> {
        self.expression_before(TokenKind::End, "an operator", true).map(Value::holds)
    }

    /// Reads an expression and the `close` after it. In an operand that is not `live`, nothing can go wrong.
    pub(super) fn expression_before(&mut self, close: TokenKind, wanted: &str, live: bool) -> Result<Value, Reported> {
        let (value, next) = self.binary(COMMA, live)?;
        self.expect(next, close, wanted).map(|_| value)
    }

    /// Reads operators that bind at least as tightly as `least`, and gives the token after them too.
    fn binary(&mut self, least: u8, live: bool) -> Result<(Value, Token), Reported> {
        let (mut left, mut operator) = (self.unary(live)?, self.read_expanded());
        while precedence(operator.kind) >= least {
            if operator.kind == TokenKind::Question {
                (left, operator) = self.nested(|this| this.arms(left.holds(), live))?;
                continue;
            }
            let is_decided = match operator.kind {
                TokenKind::AmpAmp => !left.holds(),
                TokenKind::PipePipe => left.holds(),
                _ => false,
            };
            let (right, next) = self.binary(precedence(operator.kind) + 1, live && !is_decided)?;
            (left, operator) = (self.apply(operator, left, right, live)?, next);
        }
        Ok((left, operator))
    }

    /// arms: expression `:` conditional
    fn arms(&mut self, holds: bool, live: bool) -> Result<(Value, Token), Reported> {
        let first = self.expression_before(TokenKind::Colon, "`:`", live && holds)?;
        let (second, next) = self.binary(CONDITIONAL, live && !holds)?;
        Ok((
            Value { bits: if holds { first.bits } else { second.bits }, unsigned: first.unsigned || second.unsigned },
            next,
        ))
    }

    fn apply(&mut self, operator: Token, left: Value, right: Value, live: bool) -> Result<Value, Reported> {
        use TokenKind::*;
        let is_shift = matches!(operator.kind, LessLess | GreaterGreater);
        let unsigned = left.unsigned || right.unsigned && !is_shift;
        let (a, b) = (Value { unsigned, ..left }.exact(), Value { unsigned, ..right }.exact());
        let exact = match operator.kind {
            Comma => return Ok(right),
            PipePipe => return Ok(Value::truth(left.holds() || right.holds())),
            AmpAmp => return Ok(Value::truth(left.holds() && right.holds())),
            EqualEqual => return Ok(Value::truth(a == b)),
            BangEqual => return Ok(Value::truth(a != b)),
            Less => return Ok(Value::truth(a < b)),
            Greater => return Ok(Value::truth(a > b)),
            LessEqual => return Ok(Value::truth(a <= b)),
            GreaterEqual => return Ok(Value::truth(a >= b)),
            Pipe => a | b,
            Caret => a ^ b,
            Amp => a & b,
            Plus => a + b,
            Minus => a - b,
            Star => a.wrapping_mul(b),
            Slash | Percent if b == 0 && live => {
                return Err(self.report(report::condition_divides_by_zero(operator.span())));
            }
            Slash => a.checked_div(b).unwrap_or(0),
            Percent => a.checked_rem(b).unwrap_or(0),
            // A negative count shifts the other way, as in gcc.
            _ => match right.exact().clamp(-64, 64) {
                count if (count >= 0) == (operator.kind == LessLess) => a << count.abs(),
                count => a >> count.abs(),
            },
        };
        let value = Value { bits: exact as u64, unsigned };
        if live && !unsigned && value.exact() != exact {
            self.report(report::condition_overflows(operator.span()));
        }
        Ok(value)
    }

    /// unary: (`+` | `-` | `~` | `!`) unary | `(` expression `)` | `defined` operand | name | constant
    fn unary(&mut self, live: bool) -> Result<Value, Reported> {
        let token = self.read_expanded();
        match token.kind {
            TokenKind::Plus | TokenKind::Minus | TokenKind::Tilde | TokenKind::Bang => {
                let operand = self.nested(|this| this.unary(live))?;
                Ok(match token.kind {
                    TokenKind::Minus => Value { bits: operand.bits.wrapping_neg(), ..operand },
                    TokenKind::Tilde => Value { bits: !operand.bits, ..operand },
                    TokenKind::Bang => Value::truth(!operand.holds()),
                    _ => operand,
                })
            }
            TokenKind::OpenParen => self.nested(|this| this.expression_before(TokenKind::CloseParen, "`)`", live)),
            TokenKind::Identifier if token.text == self.macros.defined => self.defined().map(Value::truth),
            TokenKind::Identifier => self.leftover_name(token, live),
            TokenKind::Number => self.integer(token),
            TokenKind::Character => self.character(token),
            _ => Err(self.unexpected(token, "a value")),
        }
    }

    /// operand: name | `(` name `)`
    fn defined(&mut self) -> Result<bool, Reported> {
        let first = self.read();
        let name = if first.kind == TokenKind::OpenParen { self.read() } else { first };
        self.expect(name, TokenKind::Identifier, "a macro name after `defined`")?;
        if first.kind == TokenKind::OpenParen {
            let close = self.read();
            self.expect(close, TokenKind::CloseParen, "`)`")?;
        }
        Ok(self.macros.is_defined(name.text))
    }

    fn leftover_name(&mut self, name: Token, live: bool) -> Result<Value, Reported> {
        if self.options.dialect.since(Standard::C23)
            && let spelling @ (b"true" | b"false") = self.names.bytes(name.text)
        {
            return Ok(Value::truth(spelling == b"true"));
        }
        if self.take_open_paren() {
            return Err(self.report(report::undefined_function_macro(name.span(), self.text_of(name))));
        }
        if live && !self.in_system_header() {
            self.report(report::undefined_in_condition(name.span(), self.text_of(name)));
        }
        Ok(Value::truth(false))
    }

    fn integer(&mut self, token: Token) -> Result<Value, Reported> {
        let error = match literal::number(self.names.bytes(token.text)) {
            Ok(Number::Integer(integer)) if !integer.imaginary => match u64::try_from(integer.value) {
                Ok(bits) => return Ok(Value { bits, unsigned: integer.unsigned || bits > i64::MAX as u64 }),
                Err(_) => NumberError::TooLarge,
            },
            Ok(_) => return Err(self.unexpected(token, "an integer")),
            Err(error) => error,
        };
        Err(self.report(report::invalid_literal_in_directive(token.span(), error)))
    }

    fn character(&mut self, token: Token) -> Result<Value, Reported> {
        let spelling = self.names.bytes(token.text);
        let character = literal::character(spelling, self.target);
        let character =
            character.map_err(|error| self.report(report::invalid_literal_in_directive(token.span(), error)))?;
        let unsigned = match character.encoding {
            Encoding::Plain => false,
            Encoding::Wide => !self.target.wchar_is_signed,
            Encoding::Utf8 | Encoding::Utf16 | Encoding::Utf32 => true,
        };
        Ok(Value { bits: character.value as u64, unsigned })
    }
}
