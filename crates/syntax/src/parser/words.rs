//! What each identifier means to the grammar: a keyword, or a name as the open scopes declare it.

use cbcc_source::{Dialect, Names, Span, Standard, Symbol};
use cranelift_entity::EntityRef;

use crate::tree::{BasicType, PREDECLARED_TYPEDEFS, Qualifiers, StorageClass};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    /// The token is not an identifier.
    None,
    Undeclared,
    /// Names an object, a function or an enumerator.
    Value,
    Typedef,
    Code,
    Rectype,
    /// `_Float32` and its like. A declaration may reuse them, as C libraries do for compilers that lack them.
    NamedFloat(BasicType),

    Type(TypeWord),
    Qualifier(Qualifiers),
    Storage(StorageClass),
    ThreadLocal,
    Constexpr,
    Inline,
    Noreturn,
    Alignas,
    Attribute,

    Alignof,
    Asm,
    Break,
    Case,
    Continue,
    ConvertVector,
    Default,
    Do,
    Else,
    Extension,
    False,
    For,
    Generic,
    GnuAlignof,
    Goto,
    If,
    Imag,
    LocalLabel,
    Nullptr,
    Offsetof,
    Real,
    Return,
    Sizeof,
    StaticAssert,
    Switch,
    True,
    TypesCompatible,
    VaArg,
    While,
}

/// A keyword that is, or begins, a type specifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TypeWord {
    Void,
    Bool,
    Char,
    Short,
    Int,
    Long,
    Signed,
    Unsigned,
    Int128,
    BitInt,
    Float,
    Double,
    Complex,
    Struct,
    Union,
    Enum,
    Typeof,
    TypeofUnqual,
    AutoType,
    Imaginary,
    Decimal,
}

impl Word {
    /// Whether a declarator, member, tag or label may be spelled so.
    #[inline]
    pub fn is_name(self) -> bool {
        matches!(self, Self::Undeclared | Self::Value) || self.is_type_name()
    }

    #[inline]
    pub fn is_type_name(self) -> bool {
        matches!(self, Self::Typedef | Self::Code | Self::Rectype | Self::NamedFloat(_))
    }

    #[inline]
    pub fn starts_specifiers(self) -> bool {
        use Word::*;
        self.is_type_name()
            || matches!(self, Type(_) | Qualifier(_) | Storage(_))
            || matches!(self, ThreadLocal | Constexpr | Inline | Noreturn | Alignas | Attribute)
    }
}

/// Each word with its spellings.
const IN_EVERY_DIALECT: &[(Word, &str)] = &[
    (Word::Code, "__code"),
    (Word::Rectype, "__rectype"),
    (Word::NamedFloat(BasicType::Float16), "_Float16"),
    (Word::NamedFloat(BasicType::Float32), "_Float32"),
    (Word::NamedFloat(BasicType::Float64), "_Float64"),
    (Word::NamedFloat(BasicType::Float128), "_Float128 __float128"),
    (Word::NamedFloat(BasicType::Float32x), "_Float32x"),
    (Word::NamedFloat(BasicType::Float64x), "_Float64x"),
    (Word::NamedFloat(BasicType::Float80), "__float80"),
    (Word::Type(TypeWord::Void), "void"),
    (Word::Type(TypeWord::Bool), "_Bool"),
    (Word::Type(TypeWord::Char), "char"),
    (Word::Type(TypeWord::Short), "short"),
    (Word::Type(TypeWord::Int), "int"),
    (Word::Type(TypeWord::Long), "long"),
    (Word::Type(TypeWord::Signed), "signed __signed __signed__"),
    (Word::Type(TypeWord::Unsigned), "unsigned"),
    (Word::Type(TypeWord::Int128), "__int128 __int128__"),
    (Word::Type(TypeWord::BitInt), "_BitInt"),
    (Word::Type(TypeWord::Float), "float"),
    (Word::Type(TypeWord::Double), "double"),
    (Word::Type(TypeWord::Complex), "_Complex __complex __complex__"),
    (Word::Type(TypeWord::Struct), "struct"),
    (Word::Type(TypeWord::Union), "union"),
    (Word::Type(TypeWord::Enum), "enum"),
    (Word::Type(TypeWord::Typeof), "__typeof __typeof__"),
    (Word::Type(TypeWord::TypeofUnqual), "__typeof_unqual __typeof_unqual__"),
    (Word::Type(TypeWord::AutoType), "__auto_type"),
    (Word::Type(TypeWord::Imaginary), "_Imaginary"),
    (Word::Type(TypeWord::Decimal), "_Decimal32 _Decimal64 _Decimal128"),
    (Word::Qualifier(Qualifiers::CONST), "const __const __const__"),
    (Word::Qualifier(Qualifiers::VOLATILE), "volatile __volatile __volatile__"),
    (Word::Qualifier(Qualifiers::RESTRICT), "__restrict __restrict__"),
    (Word::Qualifier(Qualifiers::ATOMIC), "_Atomic"),
    (Word::Storage(StorageClass::Typedef), "typedef"),
    (Word::Storage(StorageClass::Extern), "extern"),
    (Word::Storage(StorageClass::Static), "static"),
    (Word::Storage(StorageClass::Auto), "auto"),
    (Word::Storage(StorageClass::Register), "register"),
    (Word::ThreadLocal, "_Thread_local __thread"),
    (Word::Inline, "__inline __inline__"),
    (Word::Noreturn, "_Noreturn"),
    (Word::Alignas, "_Alignas"),
    (Word::Attribute, "__attribute __attribute__"),
    (Word::Alignof, "_Alignof"),
    (Word::Asm, "__asm __asm__"),
    (Word::Break, "break"),
    (Word::Case, "case"),
    (Word::Continue, "continue"),
    (Word::ConvertVector, "__builtin_convertvector"),
    (Word::Default, "default"),
    (Word::Do, "do"),
    (Word::Else, "else"),
    (Word::Extension, "__extension__"),
    (Word::For, "for"),
    (Word::Generic, "_Generic"),
    (Word::GnuAlignof, "__alignof __alignof__"),
    (Word::Goto, "goto"),
    (Word::If, "if"),
    (Word::Imag, "__imag __imag__"),
    (Word::LocalLabel, "__label__"),
    (Word::Offsetof, "__builtin_offsetof"),
    (Word::Real, "__real __real__"),
    (Word::Return, "return"),
    (Word::Sizeof, "sizeof"),
    (Word::StaticAssert, "_Static_assert"),
    (Word::Switch, "switch"),
    (Word::TypesCompatible, "__builtin_types_compatible_p"),
    (Word::VaArg, "__builtin_va_arg"),
    (Word::While, "while"),
];

const SINCE_C99: &[(Word, &str)] = &[(Word::Inline, "inline"), (Word::Qualifier(Qualifiers::RESTRICT), "restrict")];

const SINCE_C23: &[(Word, &str)] = &[
    (Word::Type(TypeWord::Bool), "bool"),
    (Word::Type(TypeWord::Typeof), "typeof"),
    (Word::Type(TypeWord::TypeofUnqual), "typeof_unqual"),
    (Word::ThreadLocal, "thread_local"),
    (Word::Constexpr, "constexpr"),
    (Word::Alignas, "alignas"),
    (Word::Alignof, "alignof"),
    (Word::False, "false"),
    (Word::Nullptr, "nullptr"),
    (Word::StaticAssert, "static_assert"),
    (Word::True, "true"),
];

const IN_GNU_DIALECTS: &[(Word, &str)] =
    &[(Word::Asm, "asm"), (Word::Inline, "inline"), (Word::Type(TypeWord::Typeof), "typeof")];

pub(super) struct Words {
    by_symbol: Vec<Word>,
    /// What the declarations of the open scopes replaced.
    hidden: Vec<(Symbol, Word)>,
    /// What each parameter list of this external declaration declared, since one may turn out to have a body.
    prototypes: Vec<(Span, Symbol)>,
}

#[derive(Clone, Copy)]
pub(super) struct Scope(usize);

impl Words {
    pub fn new(names: &Names, dialect: Dialect) -> Self {
        let typedefs = PREDECLARED_TYPEDEFS.map(|name| (Word::Typedef, name));
        let tables = [
            (IN_EVERY_DIALECT, true),
            (&typedefs[..], true),
            (SINCE_C99, dialect.since(Standard::C99)),
            (SINCE_C23, dialect.since(Standard::C23)),
            (IN_GNU_DIALECTS, dialect.gnu),
        ];
        let mut by_symbol = vec![Word::Undeclared; names.count()];
        for &(word, spellings) in tables.into_iter().filter(|&(_, applies)| applies).flat_map(|(table, _)| table) {
            for symbol in spellings.split(' ').filter_map(|spelling| names.find(spelling.as_bytes())) {
                by_symbol[symbol.index()] = word;
            }
        }
        Self { by_symbol, hidden: Vec::new(), prototypes: Vec::new() }
    }

    #[inline]
    pub fn get(&self, symbol: Symbol) -> Word {
        self.by_symbol[symbol.index()]
    }

    #[inline]
    pub fn declare(&mut self, symbol: Symbol, word: Word) {
        self.hidden.push((symbol, std::mem::replace(&mut self.by_symbol[symbol.index()], word)));
    }

    #[inline]
    pub fn enter(&self) -> Scope {
        Scope(self.hidden.len())
    }

    #[inline]
    pub fn leave(&mut self, scope: Scope) {
        while self.hidden.len() > scope.0
            && let Some((symbol, word)) = self.hidden.pop()
        {
            self.by_symbol[symbol.index()] = word;
        }
    }

    /// Leaves the scope of the parameter list at `list`.
    pub fn leave_prototype(&mut self, scope: Scope, list: Span) {
        self.prototypes.extend(self.hidden[scope.0..].iter().map(|&(symbol, _)| (list, symbol)));
        self.leave(scope);
    }

    /// Declares again what the parameter list at `list` declared.
    pub fn reopen_prototype(&mut self, list: Span) {
        for (span, symbol) in std::mem::take(&mut self.prototypes) {
            if span == list {
                self.declare(symbol, Word::Value);
            }
        }
    }

    pub fn forget_prototypes(&mut self) {
        self.prototypes.clear();
    }
}
