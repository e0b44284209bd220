//! The macros that describe a target, as `#define` lines that are put together when cbcc is built.

use cbcc_source::Dialect;

use crate::{LongDouble, Target};

macro_rules! define {
    ($prefix:literal: $($name:literal = $($value:expr),+;)*) => {
        concat!($("#define __", $prefix, "_", $name, "__ ", $($value,)+ "\n",)*)
    };
}

/// Each row is a C type, its width and its greatest value, and then the names that stand for it.
macro_rules! integers {
    ($($type:literal $width:literal $max:literal: $($prefix:literal)*;)*) => {
        concat!($($(define!($prefix: "TYPE" = $type; "WIDTH" = $width; "MAX" = $max;),)*)*)
    };
}

macro_rules! constants {
    ($($paste:literal: $($prefix:literal)*;)*) => {
        concat!($($("#define __", $prefix, "_C(c) c", $paste, "\n",)*)*)
    };
}

/// A format's macros under a prefix. Its constants take the suffix.
macro_rules! float {
    (binary16 $($name:tt)*) => {
        float!($($name)*: 11 3 5, "(-13)" 16 "(-4)" 4,
            "6.5504e+4" "6.103515625e-5" "9.765625e-4" "5.9604644775390625e-8")
    };
    (binary32 $($name:tt)*) => {
        float!($($name)*: 24 6 9, "(-125)" 128 "(-37)" 38,
            "3.40282346638528859811704183484516925e+38" "1.17549435082228750796873653722224568e-38"
            "1.1920928955078125e-7" "1.40129846432481707092372958328991613e-45")
    };
    (binary64 $($name:tt)*) => {
        float!($($name)*: 53 15 17, "(-1021)" 1024 "(-307)" 308,
            "1.79769313486231570814527423731704357e+308" "2.22507385850720138309023271733240406e-308"
            "2.22044604925031308084726333618164062e-16" "4.94065645841246544176568792868221372e-324")
    };
    (x87 $($name:tt)*) => {
        float!($($name)*: 64 18 21, "(-16381)" 16384 "(-4931)" 4932,
            "1.18973149535723176502126385303097021e+4932" "3.36210314311209350626267781732175260e-4932"
            "1.08420217248550443400745280086994171e-19" "3.64519953188247460252840593361941982e-4951")
    };
    (binary128 $($name:tt)*) => {
        float!($($name)*: 113 33 36, "(-16381)" 16384 "(-4931)" 4932,
            "1.18973149535723176508575932662800702e+4932" "3.36210314311209350626267781732175260e-4932"
            "1.92592994438723585305597794258492732e-34" "6.47517511943802511092443895822764655e-4966")
    };
    ($prefix:literal $suffix:literal: $mantissa:literal $digits:literal $decimal_digits:literal,
        $min_exponent:literal $max_exponent:literal $min_decimal:literal $max_decimal:literal,
        $max:literal $min:literal $epsilon:literal $least:literal) => {
        define!($prefix:
            "MANT_DIG" = $mantissa; "DIG" = $digits; "DECIMAL_DIG" = $decimal_digits;
            "MIN_EXP" = $min_exponent; "MAX_EXP" = $max_exponent;
            "MIN_10_EXP" = $min_decimal; "MAX_10_EXP" = $max_decimal;
            "MAX" = $max, $suffix; "NORM_MAX" = $max, $suffix; "MIN" = $min, $suffix;
            "EPSILON" = $epsilon, $suffix; "DENORM_MIN" = $least, $suffix;
            "HAS_DENORM" = 1; "HAS_INFINITY" = 1; "HAS_QUIET_NAN" = 1; "IS_IEC_60559" = 2;
        )
    };
}

const INTEGERS: &str = concat!(
    integers! {
        "signed char" 8 "0x7f": "SCHAR" "INT8" "INT_LEAST8" "INT_FAST8";
        "unsigned char" 8 "0xff": "UINT8" "UINT_LEAST8" "UINT_FAST8";
        "short int" 16 "0x7fff": "SHRT" "INT16" "INT_LEAST16";
        "short unsigned int" 16 "0xffff": "UINT16" "UINT_LEAST16";
        "int" 32 "0x7fffffff": "INT" "INT32" "INT_LEAST32" "SIG_ATOMIC";
        "unsigned int" 32 "0xffffffffU": "UINT32" "UINT_LEAST32" "WINT";
        "long int" 64 "0x7fffffffffffffffL":
            "LONG" "INT64" "INT_LEAST64" "INT_FAST16" "INT_FAST32" "INT_FAST64" "INTMAX" "INTPTR" "PTRDIFF";
        "long unsigned int" 64 "0xffffffffffffffffUL":
            "UINT64" "UINT_LEAST64" "UINT_FAST16" "UINT_FAST32" "UINT_FAST64" "UINTMAX" "UINTPTR" "SIZE";
    },
    constants! {
        "": "INT8" "UINT8" "INT16" "UINT16" "INT32";
        " ## U": "UINT32";
        " ## L": "INT64" "INTMAX";
        " ## UL": "UINT64" "UINTMAX";
    }
);

const SIGNED_WCHAR: &str =
    define!("WCHAR": "TYPE" = "int"; "WIDTH" = 32; "MAX" = "0x7fffffff"; "MIN" = "(-__WCHAR_MAX__ - 1)";);
const UNSIGNED_WCHAR: &str =
    define!("WCHAR": "TYPE" = "unsigned int"; "WIDTH" = 32; "MAX" = "0xffffffffU"; "MIN" = "0U";);

const FLOATS: &str = concat!(
    float!(binary32 "FLT" "F"),
    float!(binary64 "DBL" ""),
    float!(binary16 "FLT16" "F16"),
    float!(binary32 "FLT32" "F32"),
    float!(binary64 "FLT64" "F64"),
    float!(binary128 "FLT128" "F128"),
    float!(binary64 "FLT32X" "F32x"),
);
const X87_LONG_DOUBLE: &str = concat!(float!(x87 "LDBL" "L"), float!(x87 "FLT64X" "F64x"));
const BINARY128_LONG_DOUBLE: &str = concat!(float!(binary128 "LDBL" "L"), float!(binary128 "FLT64X" "F64x"));

const DATA_MODEL: &str = "\
#define _LP64 1
#define __LP64__ 1
#define __CHAR_BIT__ 8
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __ORDER_PDP_ENDIAN__ 3412
#define __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
#define __FLOAT_WORD_ORDER__ __ORDER_LITTLE_ENDIAN__
#define __BIGGEST_ALIGNMENT__ 16
#define __BITINT_MAXWIDTH__ 128
#define __SIZEOF_SHORT__ 2
#define __SIZEOF_INT__ 4
#define __SIZEOF_LONG__ 8
#define __SIZEOF_LONG_LONG__ 8
#define __SIZEOF_INT128__ 16
#define __SIZEOF_POINTER__ 8
#define __SIZEOF_SIZE_T__ 8
#define __SIZEOF_PTRDIFF_T__ 8
#define __SIZEOF_WCHAR_T__ 4
#define __SIZEOF_WINT_T__ 4
#define __SIZEOF_FLOAT__ 4
#define __SIZEOF_DOUBLE__ 8
#define __SIZEOF_LONG_DOUBLE__ 16
#define __CHAR16_TYPE__ short unsigned int
#define __CHAR32_TYPE__ unsigned int
#define __WINT_MIN__ 0U
#define __SIG_ATOMIC_MIN__ (-__SIG_ATOMIC_MAX__ - 1)
#define __LONG_LONG_MAX__ 0x7fffffffffffffffLL
#define __LONG_LONG_WIDTH__ 64
#define __FLT_RADIX__ 2
#define __FLT_EVAL_METHOD__ 0
#define __FLT_EVAL_METHOD_TS_18661_3__ 0
#define __DECIMAL_DIG__ __LDBL_DECIMAL_DIG__
#define __GCC_IEC_559 2
#define __GCC_IEC_559_COMPLEX 2
";

const ATOMICS: &str = "\
#define __ATOMIC_RELAXED 0
#define __ATOMIC_CONSUME 1
#define __ATOMIC_ACQUIRE 2
#define __ATOMIC_RELEASE 3
#define __ATOMIC_ACQ_REL 4
#define __ATOMIC_SEQ_CST 5
#define __GCC_ATOMIC_TEST_AND_SET_TRUEVAL 1
#define __GCC_ATOMIC_BOOL_LOCK_FREE 2
#define __GCC_ATOMIC_CHAR_LOCK_FREE 2
#define __GCC_ATOMIC_CHAR16_T_LOCK_FREE 2
#define __GCC_ATOMIC_CHAR32_T_LOCK_FREE 2
#define __GCC_ATOMIC_WCHAR_T_LOCK_FREE 2
#define __GCC_ATOMIC_SHORT_LOCK_FREE 2
#define __GCC_ATOMIC_INT_LOCK_FREE 2
#define __GCC_ATOMIC_LONG_LOCK_FREE 2
#define __GCC_ATOMIC_LLONG_LOCK_FREE 2
#define __GCC_ATOMIC_POINTER_LOCK_FREE 2
#define __GCC_HAVE_SYNC_COMPARE_AND_SWAP_1 1
#define __GCC_HAVE_SYNC_COMPARE_AND_SWAP_2 1
#define __GCC_HAVE_SYNC_COMPARE_AND_SWAP_4 1
#define __GCC_HAVE_SYNC_COMPARE_AND_SWAP_8 1
";

const LINUX: &str = "\
#define __linux 1
#define __linux__ 1
#define __gnu_linux__ 1
#define __unix 1
#define __unix__ 1
#define __ELF__ 1
#define __USER_LABEL_PREFIX__
#define __REGISTER_PREFIX__
";

/// Names that a strictly conforming program may use for itself.
const UNRESERVED: &str = "#define linux 1\n#define unix 1\n";

impl Target {
    /// The macros that no option but the dialect changes.
    pub fn macros(&self, dialect: Dialect) -> [&'static str; 9] {
        let long_double = match self.long_double {
            LongDouble::X87 => X87_LONG_DOUBLE,
            LongDouble::Binary128 => BINARY128_LONG_DOUBLE,
        };
        let wchar = if self.wchar_is_signed { SIGNED_WCHAR } else { UNSIGNED_WCHAR };
        let unreserved = if dialect.gnu { UNRESERVED } else { "" };
        [self.macros, LINUX, unreserved, DATA_MODEL, INTEGERS, wchar, FLOATS, long_double, ATOMICS]
    }
}
