// Compound assignment to a bit-field computes in the promoted type, yields the value as stored, and spares neighbours.
#include <stdio.h>

struct fields { unsigned low : 3; int middle : 5; unsigned high : 24; unsigned long wide : 40; };

static struct fields f = {6, -3, 0xabcdef, 0xfffffffffe};
static int evaluations;

static struct fields *place(void) { return evaluations++, &f; }

int main(void) {
  printf("%d ", place()->low += 5);
  printf("%d ", place()->middle *= 7);
  printf("%d ", place()->low /= -1);
  printf("%d ", place()->middle <<= 1);
  printf("%d ", place()->middle >>= 1);
  printf("%d ", place()->low -= 1.5);
  printf("%d ", place()->low |= 12);
  printf("%d ", place()->low++);
  printf("%lu\n", (unsigned long)(place()->wide += 3));
  printf("%d %d %x %lu %d\n", f.low, f.middle, f.high, (unsigned long)f.wide, evaluations);
}

// output: 3 11 5 -10 -5 3 7 7 1
// output: 0 -5 abcdef 1 9
