// on x86_64:
// A static long double keeps all 64 bits of its significand, and its whole range.
#include <float.h>
#include <stdio.h>

long double tenth = 0.1L, third = 1.0L / 3, widened = 0.1, whole = 18446744073709551615u, huge = 1e4000L;
long double limits[] = {LDBL_MIN, LDBL_TRUE_MIN, -0.0L, 1 + LDBL_EPSILON};
struct { char tag; long double x; } tagged = {'t', -2.5};
long double _Complex both = __builtin_complex(1.5L, 0.1L);

int main(void) {
  printf("%La %La %La\n", tenth, third, widened);
  printf("%.0Lf %Lg\n", whole, huge);
  printf("%La %La %Lg %La\n", limits[0], limits[1], limits[2], limits[3]);
  printf("%c %Lg %Lg %La\n", tagged.tag, tagged.x, __real__ both, __imag__ both);
}

// output: 0xc.ccccccccccccccdp-7 0xa.aaaaaaaaaaaaaabp-5 0xc.cccccccccccdp-7
// output: 18446744073709551615 1e+4000
// output: 0x8p-16385 0x0.000000000000001p-16385 -0 0x8.000000000000001p-3
// output: t -2.5 1.5 0xc.ccccccccccccccdp-7
