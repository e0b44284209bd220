// The types that differ between targets mean to cbcc what they do to the C library and to gcc's.
// output: 1 2.5 0.333333333333333333 three 4 5 6 7 8 9 10
#include <assert.h>
#include <complex.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

static void say(const char *format, ...) {
  va_list rest, copy;
  va_start(rest, format);
  va_copy(copy, rest);
  assert(va_arg(rest, int) == 1);
  vprintf(format, copy);
  va_end(copy);
  va_end(rest);
}

static void *buffer[5];
__attribute__((noinline)) static void jump_back(void) { __builtin_longjmp(buffer, 1); }

int main(void) {
  say("%d %g %.18Lf %s %d %d %d %d %d %d %d\n", 1, 2.5, 1.0L / 3, "three", 4, 5, 6, 7, 8, 9, 10);
  assert(((char)-1 < 0) == (CHAR_MIN < 0) && ((wchar_t)-1 < 0) == (WCHAR_MIN < 0));
  volatile long double one = 1;
  assert(nextafterl(one, 2) == 1 + LDBL_EPSILON && strtold("0.1", 0) == 0.1L && __builtin_powil(one * 2, 70) == 0x1p70L);
  volatile float complex single = 2 + 4 * I;
  volatile double complex twice = 2 + 4 * I;
  volatile long double complex extended = 2 + 4 * I;
  assert(single / (single - 1 - 3 * I) == 3 + I && twice / (twice - 1 - 3 * I) == 3 + I);
  assert(extended / (extended - 1 - 3 * I) == 3 + I && csqrtl(extended - 6 - 4 * I) == 2 * I);
  assert(lldiv(7, 2).rem == 1 && div(-7, 2).quot == -3);
  static volatile int passes;
  if (!__builtin_setjmp(buffer)) passes++, jump_back();
  assert(passes == 1);
}
