//! The types of the C library's functions.
//!
//! A signature is a letter for the result and one for each parameter, as [`Checker::signature_type`] reads them.

use std::sync::LazyLock;

use cbcc_target::{LongDouble, Target};
use cbcc_types::{FunctionType, Kind, Qualifiers, Type};
use rustc_hash::FxHashMap;

use super::table::floating_forms;
use crate::checker::Checker;

#[derive(Clone, Copy)]
pub(super) struct Signature {
    letters: &'static str,
    /// What `x` stands for.
    real: Type,
}

impl Signature {
    pub fn new(letters: &'static str) -> Self {
        Self { letters, real: Type::DOUBLE }
    }
}

const FUNCTIONS: &[(&str, &str)] = &[
    ("ppPz", "memcpy memmove mempcpy"),
    ("ppPiz", "memccpy"),
    ("ppiz", "memset"),
    ("pPiz", "memchr memrchr"),
    ("iPPz", "memcmp bcmp"),
    ("vPpz", "bcopy"),
    ("vpz", "bzero"),
    ("ssS", "strcpy stpcpy strcat strtok"),
    ("ssSz", "strncpy stpncpy strncat"),
    ("iSS", "strcmp strcasecmp strcoll"),
    ("iSSz", "strncmp strncasecmp"),
    ("sSi", "strchr strrchr index rindex"),
    ("sSS", "strstr strpbrk"),
    ("zSS", "strspn strcspn"),
    ("zS", "strlen"),
    ("zSz", "strnlen"),
    ("zsSz", "strxfrm"),
    ("sS", "strdup getenv"),
    ("sSz", "strndup"),
    ("si", "strerror"),
    ("pz", "malloc alloca"),
    ("pzz", "calloc aligned_alloc"),
    ("ppz", "realloc"),
    ("imzz", "posix_memalign"),
    ("vp", "free"),
    ("v", "abort"),
    ("vi", "exit _exit _Exit quick_exit"),
    ("ii", "abs putchar putchar_unlocked isalnum isalpha isascii isblank iscntrl isdigit isgraph islower isprint"),
    ("ii", "ispunct isspace isupper isxdigit toascii tolower toupper"),
    ("iu", "iswalnum iswalpha iswblank iswcntrl iswdigit iswgraph iswlower iswprint iswpunct iswspace iswupper"),
    ("iu", "iswxdigit"),
    ("uu", "towlower towupper"),
    ("ll", "labs imaxabs"),
    ("LL", "llabs"),
    ("iS", "atoi puts puts_unlocked"),
    ("lS", "atol"),
    ("LS", "atoll"),
    ("dS", "atof"),
    ("dSq", "strtod"),
    ("lSqi", "strtol"),
    ("zSqi", "strtoul"),
    ("LSqi", "strtoll"),
    ("ZSqi", "strtoull"),
    ("iS.", "printf printf_unlocked scanf"),
    ("ipS.", "fprintf fprintf_unlocked fscanf"),
    ("isS.", "sprintf"),
    ("iszS.", "snprintf"),
    ("iSS.", "sscanf execl execlp execle"),
    ("iSa", "vprintf vscanf"),
    ("ipSa", "vfprintf vfscanf"),
    ("isSa", "vsprintf"),
    ("iszSa", "vsnprintf"),
    ("iSSa", "vsscanf"),
    ("iip", "putc fputc putc_unlocked fputc_unlocked"),
    ("iSp", "fputs fputs_unlocked"),
    ("zPzzp", "fwrite fwrite_unlocked"),
    ("zszSP", "strftime"),
    ("i", "fork fegetround"),
    ("ii", "feclearexcept feraiseexcept fetestexcept fesetround"),
    ("ppPzz", "__memcpy_chk __memmove_chk __mempcpy_chk"),
    ("ppizz", "__memset_chk"),
    ("ssSz", "__strcpy_chk __stpcpy_chk __strcat_chk"),
    ("ssSzz", "__strncpy_chk __stpncpy_chk __strncat_chk"),
    ("isizS.", "__sprintf_chk"),
    ("iszizS.", "__snprintf_chk"),
    ("isizSa", "__vsprintf_chk"),
    ("iszizSa", "__vsnprintf_chk"),
    ("iiS.", "__printf_chk"),
    ("ipiS.", "__fprintf_chk"),
    ("iiSa", "__vprintf_chk"),
    ("ipiSa", "__vfprintf_chk"),
];

/// Each of these has a version for every floating type.
const FAMILIES: &[(&str, &str)] = &[
    ("xx", "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp10 exp2 expm1 fabs floor gamma j0 j1"),
    ("xx", "lgamma log log10 log1p log2 logb nearbyint rint round roundeven significand sin sinh sqrt tan tanh"),
    ("xx", "tgamma trunc y0 y1"),
    ("xxx", "atan2 copysign drem fdim fmax fmin fmod hypot nextafter pow remainder scalb"),
    ("xxxx", "fma"),
    ("xxI", "frexp"),
    ("xxi", "ldexp scalbn"),
    ("xxl", "scalbln"),
    ("xix", "jn yn"),
    ("xxX", "modf"),
    ("xxe", "nexttoward"),
    ("xxxI", "remquo"),
    ("vxXX", "sincos"),
    ("xS", "nan"),
    ("ix", "ilogb finite isinf isnan"),
    ("lx", "lrint lround"),
    ("Lx", "llrint llround"),
    ("xc", "cabs carg cimag creal"),
    ("cc", "cacos cacosh casin casinh catan catanh ccos ccosh cexp clog clog10 conj cproj csin csinh csqrt ctan ctanh"),
    ("ccc", "cpow"),
];

/// Built-in names for what the compiler's own library or LLVM provides: the name, its signature and its symbol.
const RENAMED: &[(&str, &str, &str)] = &[
    ("__builtin_cpu_init", "v", "__cpu_indicator_init"),
    ("__builtin___clear_cache", "vpp", "llvm.clear_cache"),
    ("__builtin_unwind_init", "v", "llvm.eh.unwind.init"),
    ("__builtin_readcyclecounter", "Z", "llvm.readcyclecounter"),
    ("__builtin_ia32_rdtsc", "Z", "llvm.x86.rdtsc"),
    ("__builtin_ia32_pause", "v", "llvm.x86.sse2.pause"),
    ("__builtin_ia32_sfence", "v", "llvm.x86.sse.sfence"),
    ("__builtin_ia32_lfence", "v", "llvm.x86.sse2.lfence"),
    ("__builtin_ia32_mfence", "v", "llvm.x86.sse2.mfence"),
    ("__builtin_ia32_clflush", "vP", "llvm.x86.sse2.clflush"),
    ("__builtin_powi", "ddi", "__powidf2"),
    ("__builtin_powif", "ffi", "__powisf2"),
    ("__builtin_powil", "eei", "__powixf2"),
    ("__atomic_is_lock_free", "bzV", "__atomic_is_lock_free"),
];

type Index = LazyLock<FxHashMap<&'static str, &'static str>>;

fn index(groups: &[(&'static str, &'static str)]) -> FxHashMap<&'static str, &'static str> {
    groups.iter().flat_map(|&(letters, names)| names.split(' ').map(move |name| (name, letters))).collect()
}

/// The signature of a library function.
pub(super) fn of_library(name: &str) -> Option<Signature> {
    static BY_NAME: Index = LazyLock::new(|| index(FUNCTIONS));
    static BY_STEM: Index = LazyLock::new(|| index(FAMILIES));
    BY_NAME.get(name).map(|&letters| Signature::new(letters)).or_else(|| {
        floating_forms(name).find_map(|(stem, suffix, real)| {
            let exists = !matches!(suffix, "q" | "f16") || matches!(stem, "fabs" | "copysign");
            BY_STEM.get(stem).filter(|_| exists).map(|&letters| Signature { letters, real })
        })
    })
}

/// The symbol that a built-in name calls, and its signature.
pub(super) fn of_builtin<'a>(name: &'a str, target: &Target) -> Option<(&'a str, Signature)> {
    if let Some(&(_, letters, symbol)) = RENAMED.iter().find(|entry| entry.0 == name) {
        let symbol = if symbol == "__powixf2" && target.long_double != LongDouble::X87 { "__powitf2" } else { symbol };
        return super::table::suits(name, target).then(|| (symbol, Signature::new(letters)));
    }
    let symbol = name.strip_prefix("__builtin_")?;
    Some((symbol, of_library(symbol)?))
}

impl Checker<'_> {
    pub(super) fn signature_type(&mut self, Signature { letters, real }: Signature) -> FunctionType {
        let (types, list) = (&mut self.program.types, self.builtins.list_parameter.unwrap_or(Type::VOID));
        let mut parameters: Vec<Type> = letters
            .trim_end_matches('.')
            .bytes()
            .map(|letter| match letter {
                b'v' => Type::VOID,
                b'b' => Type::BOOL,
                b'i' => Type::INT,
                b'u' => Type::UNSIGNED,
                b'l' => Type::LONG,
                b'z' => Type::SIZE,
                b'L' => Type::LONG_LONG,
                b'Z' => Type::UNSIGNED_LONG_LONG,
                b'f' => Type::FLOAT,
                b'd' => Type::DOUBLE,
                b'e' => Type::LONG_DOUBLE,
                b'x' => real,
                b'c' => types.intern(Kind::Complex(real)),
                b'p' => Type::VOID_POINTER,
                b'P' => types.pointer(Type::VOID.with(Qualifiers::CONST)),
                b'V' => types.pointer(Type::VOID.with(Qualifiers::CONST | Qualifiers::VOLATILE)),
                b's' => types.pointer(Type::CHAR),
                b'S' => types.pointer(Type::CHAR.with(Qualifiers::CONST)),
                b'I' => types.pointer(Type::INT),
                b'X' => types.pointer(real),
                b'm' => types.pointer(Type::VOID_POINTER),
                b'a' => list,
                b'q' => {
                    let text = types.pointer(Type::CHAR);
                    types.pointer(text)
                }
                _ => unreachable!("no type has the letter {}", char::from(letter)),
            })
            .collect();
        let result = parameters.remove(0);
        FunctionType { result, parameters, has_prototype: true, is_variadic: letters.ends_with('.'), is_segment: false }
    }
}
