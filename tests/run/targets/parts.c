// A file this large is optimised in parts. Joined, they keep their calls, their data and their alignment.
// flags: -g
#include <assert.h>
#include <stdint.h>

static volatile long seen;
static const char *names[1000];

#define STEP(n) if (seen % 7 == n) seen += n; else seen ^= x;
#define DEFINE(n) \
  __attribute__((noinline, aligned(64))) static long step##n(long x) { \
    STEP(1) STEP(2) STEP(3) \
    names[n] = __func__; \
    return x + n; \
  }
#define CALL(n) sum = step##n(sum); check(step##n, names[n][6] == #n[2]);
#define TEN(do, n) do(n##0) do(n##1) do(n##2) do(n##3) do(n##4) do(n##5) do(n##6) do(n##7) do(n##8) do(n##9)
#define HUNDRED(do, n) TEN(do, n##0) TEN(do, n##1) TEN(do, n##2) TEN(do, n##3) TEN(do, n##4) \
  TEN(do, n##5) TEN(do, n##6) TEN(do, n##7) TEN(do, n##8) TEN(do, n##9)
#define ALL(do) HUNDRED(do, 1) HUNDRED(do, 2) HUNDRED(do, 3)

ALL(DEFINE)

__attribute__((noinline)) static void check(long (*volatile step)(long), int is_named) {
  assert(is_named && (uintptr_t)step % 64 == 0);
}

int main(void) {
  long sum = 0;
  ALL(CALL)
  assert(sum == (100 + 399) * 300 / 2);
}
