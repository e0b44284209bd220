//! The types and values of numbers, characters and strings.

use cbcc_diagnostics::catalogue::check as says;
use cbcc_preprocess::literal::{self, Encoding, FloatSuffix, IntegerSize, Number, Oddity};
use cbcc_source::{Span, Standard, Symbol};
use cbcc_syntax::Strings;
use cbcc_types::{Integer, Kind, Length, Rank, Type};

use crate::checker::Checker;
use crate::typed::{Builtin, ExprId, ExprKind, Image};

impl Checker<'_> {
    pub(super) fn number(&mut self, spelling: Symbol, span: Span) -> ExprId {
        let (ty, bits, is_imaginary) = match literal::number(self.names.bytes(spelling)) {
            Err(error) => return self.fail(says::invalid_literal(span, error)),
            Ok(Number::Integer(integer)) => match self.integer_type(integer, span) {
                Some(ty) => (ty, integer.value as i128, integer.imaginary),
                None => return self.fail(says::invalid_literal(span, "this constant is too large for any type")),
            },
            Ok(Number::Float(float)) => {
                let ty = match float.suffix {
                    FloatSuffix::None => Type::DOUBLE,
                    FloatSuffix::F => Type::FLOAT,
                    FloatSuffix::L => Type::LONG_DOUBLE,
                    FloatSuffix::F16 => Type::FLOAT16,
                    FloatSuffix::F32 => Type::FLOAT32,
                    FloatSuffix::F64 => Type::FLOAT64,
                    FloatSuffix::F128 => Type::FLOAT128,
                    FloatSuffix::F32x => Type::FLOAT32X,
                    FloatSuffix::F64x => Type::FLOAT64X,
                };
                (ty, self.float_bits(&float.digits, ty), float.imaginary)
            }
        };
        let value = self.constant(ty, bits, span);
        if !is_imaginary {
            return value;
        }
        let zero = self.constant(ty, 0, span);
        let (arguments, ty) = (self.argument_list(&[zero, value]), self.program.types.intern(Kind::Complex(ty)));
        self.make(ExprKind::Builtin { builtin: Builtin::Complex, arguments }, ty, span)
    }

    fn integer_type(&mut self, integer: literal::Integer, span: Span) -> Option<Type> {
        const TYPES: [(Type, Type, u32); 3] = [
            (Type::INT, Type::UNSIGNED, 32),
            (Type::LONG, Type::UNSIGNED_LONG, 64),
            (Type::LONG_LONG, Type::UNSIGNED_LONG_LONG, 64),
        ];
        let (used, is_signed) = (u128::BITS - integer.value.leading_zeros(), !integer.unsigned);
        let first = match integer.size {
            IntegerSize::Plain => 0,
            IntegerSize::Long => 1,
            IntegerSize::LongLong => 2,
            IntegerSize::BitInt => {
                let bits = u8::try_from(used.max(1) + u32::from(is_signed)).ok().filter(|&bits| bits <= 128)?;
                return Some(self.program.types.intern(Kind::Integer(Integer { rank: Rank::BitInt, is_signed, bits })));
            }
        };
        for &(signed, unsigned, bits) in &TYPES[first..] {
            if is_signed && used < bits {
                return Some(signed);
            }
            if !(is_signed && integer.is_decimal) && used <= bits {
                return Some(unsigned);
            }
        }
        (used == 64).then(|| {
            self.report(says::huge_decimal(span));
            TYPES[first.max(1)].1
        })
    }

    fn unit_type(&self, encoding: Encoding) -> Type {
        match encoding {
            Encoding::Utf8 if self.since(Standard::C23) => Type::UNSIGNED_CHAR,
            Encoding::Plain | Encoding::Utf8 => Type::CHAR,
            Encoding::Wide if self.options.target.wchar_is_signed => Type::INT,
            Encoding::Wide | Encoding::Utf32 => Type::UNSIGNED,
            Encoding::Utf16 => Type::UNSIGNED_SHORT,
        }
    }

    fn report_oddity(&mut self, oddity: Option<Oddity>, span: Span) {
        match oddity {
            Some(oddity @ Oddity::MultiCharacter) => self.report(says::multi_character(span, oddity)),
            Some(oddity) => self.report(says::odd_literal(span, oddity)),
            None => {}
        }
    }

    pub(super) fn character(&mut self, spelling: Symbol, span: Span) -> ExprId {
        match literal::character(self.names.bytes(spelling), &self.options.target) {
            Err(error) => self.fail(says::invalid_literal(span, error)),
            Ok(character) => {
                self.report_oddity(character.oddity, span);
                let ty =
                    if character.encoding == Encoding::Plain { Type::INT } else { self.unit_type(character.encoding) };
                self.constant(ty, character.value.into(), span)
            }
        }
    }

    /// The code units of adjacent literals, without a terminator.
    fn units(&mut self, Strings { pieces, span }: Strings) -> (Vec<u8>, Encoding) {
        let tree = self.tree;
        let mut encoding = Encoding::Plain;
        for &piece in &tree[pieces] {
            match Encoding::of(self.names.bytes(piece)) {
                Encoding::Plain => {}
                own if encoding == Encoding::Plain || encoding == own => encoding = own,
                _ => self.report(says::mixed_encodings(span)),
            }
        }
        let mut units = Vec::new();
        for &piece in &tree[pieces] {
            match literal::string(self.names.bytes(piece), encoding, &mut units) {
                Ok(oddity) => self.report_oddity(oddity, span),
                Err(error) => self.report(says::invalid_literal(span, error)),
            }
        }
        (units, encoding)
    }

    pub(super) fn string(&mut self, strings: Strings) -> ExprId {
        let (mut units, encoding) = self.units(strings);
        units.resize(units.len() + encoding.unit_size(), 0);
        self.string_object(units, self.unit_type(encoding), strings.span)
    }

    pub fn string_object(&mut self, bytes: Vec<u8>, element: Type, span: Span) -> ExprId {
        let size = bytes.len() as u64;
        let ty = self.program.types.array(element, Length::Fixed(size / self.types().size(element)));
        let global = self.literal_object(ty, Image { size, bytes, ..Image::default() }, true, span);
        self.make(ExprKind::Global(global), ty, span)
    }

    /// A string that the compiler itself reads, such as assembly.
    pub fn narrow_text(&mut self, strings: Strings) -> Vec<u8> {
        let (units, encoding) = self.units(strings);
        if encoding.unit_size() > 1 {
            self.report(says::misplaced(strings.span, "a wide string", "here"));
        }
        units
    }

    pub fn message_text(&mut self, strings: Strings) -> String {
        String::from_utf8_lossy(&self.narrow_text(strings)).into_owned()
    }
}
