// va_arg finds a struct in either kind of register, in both, or on the stack once the registers run out.
#include <stdarg.h>
#include <stdio.h>

struct ints { int a, b, c; };
struct floats { float x, y, z; };
struct mixed { double x; long n; };
struct large { long v[5]; };
struct wide { long double x; };

void show(int rounds, ...) {
  va_list list;
  va_start(list, rounds);
  while (rounds--) {
    struct ints i = va_arg(list, struct ints);
    struct floats f = va_arg(list, struct floats);
    struct mixed m = va_arg(list, struct mixed);
    struct large l = va_arg(list, struct large);
    struct wide w = va_arg(list, struct wide);
    printf("%d %d %g %g %g %ld %ld %Lg %d\n", i.a, i.c, f.x, f.z, m.x, m.n, l.v[4], w.x, va_arg(list, int));
  }
  va_end(list);
}

#define ROUND(n)                                                                                  \
  (struct ints){n, 0, n + 1}, (struct floats){n + 2, 0, n + 3}, (struct mixed){n + 4, n + 5}, \
      (struct large){{[4] = n + 6}}, (struct wide){n + 7}, n + 8

int main(void) { show(4, ROUND(10), ROUND(20), ROUND(30), ROUND(40)); }

// output: 10 11 12 13 14 15 16 17 18
// output: 20 21 22 23 24 25 26 27 28
// output: 30 31 32 33 34 35 36 37 38
// output: 40 41 42 43 44 45 46 47 48
