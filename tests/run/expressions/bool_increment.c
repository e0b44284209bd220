// Arithmetic on a _Bool is converted back to 0 or 1, so ++ sets it and -- flips it.
#include <stdio.h>

int main(void) {
  _Bool b = 0;
  struct { _Bool bit : 1; } s = {1};
  for (int i = 0; i < 2; i++) {
    int before = b++;
    printf("%d %d %d\n", before, b, *(unsigned char *)&b);
  }
  for (int i = 0; i < 3; i++) {
    int before = b--;
    printf("%d %d %d\n", before, b, *(unsigned char *)&b);
  }
  printf("%d ", ++b);
  printf("%d ", ++b);
  printf("%d ", b += 255);
  printf("%d ", b *= 0.25);
  printf("%d ", b <<= 8);
  printf("%d ", ++s.bit);
  printf("%d\n", --s.bit);
}

// output: 0 1 1
// output: 1 1 1
// output: 1 0 0
// output: 0 1 1
// output: 1 0 0
// output: 1 1 1 1 1 1 0
