// flags: -std=gnu89
#include <assert.h>

double scaled();
static count = 2;

main() {
  assert(scaled(257, 1.5f, "ab") == 99.5 && implicit(20, 1) == 42);
  return 0;
}

/* The arguments arrive promoted, and are narrowed on entry. */
double scaled(factor, value, text) char *text; float value; unsigned char factor; { return factor * value + text[1]; }

implicit(a, b) register b; { return count * (a + b); }
