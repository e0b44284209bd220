#define HEADER <stddef.h>
#if __has_include(HEADER) && __has_include("feature_tests.c") && !__has_include(<no/such.h>) && defined __has_include
headers // output: headers
#endif
__has_builtin(__builtin_expect) __has_builtin(nothing) // output: 1 0
__has_attribute(__packed__) __has_attribute(nothing) __has_c_attribute(gnu::packed) // output: 1 0 1
__has_feature(c_atomic) __has_feature(blocks) // output: 1 0
