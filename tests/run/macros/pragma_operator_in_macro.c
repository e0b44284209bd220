// _Pragma takes effect where its macro is expanded, in order with the tokens around it.
#include <stdio.h>

#define PRAGMA(text) _Pragma(#text)
#define PACKED(bytes, ...) PRAGMA(pack(push, bytes)) __VA_ARGS__; PRAGMA(pack(pop))
#define QUIETLY(...) PRAGMA(GCC diagnostic push) PRAGMA(GCC diagnostic ignored "-Wunused") __VA_ARGS__ PRAGMA(GCC diagnostic pop)
#define DISCARD(...)

PACKED(1, struct tight { char c; long n; })
PACKED(2, struct snug { char c; long n; })
DISCARD(_Pragma("pack(1)"))
struct loose { char c; long n; };

#define VALUE 1
PRAGMA(push_macro("VALUE"))
#undef VALUE
#define VALUE 2
enum { INNER = VALUE };
PRAGMA(pop_macro("VALUE"))

int main(void) {
  QUIETLY(int unused;)
  printf("%zu %zu %zu %d %d\n", sizeof(struct tight), sizeof(struct snug), sizeof(struct loose), INNER, VALUE);
}

// output: 9 10 16 2 1
