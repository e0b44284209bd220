#include <assert.h>
#include <stdio.h>

int original(int value) { return value + 1; }
int other_name(int) __attribute__((alias("original")));
int datum = 5;
extern int same_datum __attribute__((alias("datum")));
__attribute__((weak)) int absent(void);
__attribute__((weak)) int fallback = 3;

__attribute__((section("entries"), used)) static const int one = 1, two = 2;
extern const int __start_entries[], __stop_entries[];

__attribute__((constructor(300))) static void second(void) { puts("second"); }
__attribute__((constructor(200))) static void first(void) { puts("first"); }
__attribute__((destructor)) static void last(void) { puts("last"); }

#ifdef __x86_64__
__attribute__((target("popcnt")))
#endif
static int ones(unsigned value) { return __builtin_popcount(value); }
static void leave(int *value) { printf("leave %d\n", *value); }

int main(void) {
  assert(other_name(1) == 2 && same_datum == 5 && !absent && fallback == 3 && ones(0xf1) == 5);
  assert(__stop_entries - __start_entries == 2 && __start_entries[0] + __start_entries[1] == 3);
  __attribute__((aligned(256), cleanup(leave))) int outer = 9;
  assert((unsigned long)&outer % 256 == 0);
  for (int i = 0;; i++) {
    __attribute__((cleanup(leave))) int inner = i;
    if (i == 0) continue;
    return 0;
  }
}

// output: first
// output: second
// output: leave 0
// output: leave 1
// output: leave 9
// output: last
