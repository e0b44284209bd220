// A struct that no longer fits the registers goes on the stack whole, and later arguments take what is left.
#include <stdio.h>

struct longs { long a, b; };
struct doubles { double x, y; };
struct mixed { int n; double x; };
struct bytes { char v[3]; };

__attribute__((noinline)) void integers(int a, int b, int c, int d, int e, struct longs s, int f, struct bytes t) {
  printf("%d %ld %ld %d %d\n", a + b + c + d + e, s.a, s.b, f, t.v[2]);
}

__attribute__((noinline)) void floats(double a, double b, double c, double d, double e, double f, double g,
                                      struct doubles s, double h, struct mixed t, int n) {
  printf("%g %g %g %g %d %g %d\n", a + b + c + d + e + f + g, s.x, s.y, h, t.n, t.x, n);
}

// The hidden pointer to the result takes a register too.
struct large { long v[4]; };
__attribute__((noinline)) struct large with_result(int a, int b, int c, int d, struct longs s, int e) {
  return (struct large){{a + b + c + d, s.a, s.b, e}};
}

int main(void) {
  integers(1, 2, 3, 4, 5, (struct longs){6, 7}, 8, (struct bytes){{9, 10, 11}});
  floats(1, 2, 3, 4, 5, 6, 7, (struct doubles){8, 9}, 10, (struct mixed){11, 12}, 13);
  struct large r = with_result(1, 2, 3, 4, (struct longs){5, 6}, 7);
  printf("%ld %ld %ld %ld\n", r.v[0], r.v[1], r.v[2], r.v[3]);
}

// output: 15 6 7 8 11
// output: 28 8 9 10 11 12 13
// output: 10 5 6 7
