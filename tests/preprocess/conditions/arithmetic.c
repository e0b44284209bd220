#if -1 > 0u && -1 >> 70 == -1 && 0xffffffffffffffff > 0 && 7 / -2 == -3 && 1 + 2 * 3 == 7
widths // output: widths
#endif
#if (0 && 1 / 0) || (1 ? 2 : 1 % 0) == 2 && (1 ? -1 : 0u) > 0
unevaluated // output: unevaluated
#endif
#if 'a' == 97 && '\377' < 0 && 'ab' == 0x6162 && L'\u00e9' == 233 && 0b101 == 05 && !unknown
constants // output: constants
#endif
#define HAS_X defined(X)
#define X
#if HAS_X && defined X && !defined Y
from_macro // output: from_macro
#endif
