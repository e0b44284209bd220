// These need no option. Nothing else in this file gets a warning without one.
#include <limits.h>
#include <stdint.h>

void use(long, ...);

int *escapes(int unused) {
  int numbers[2];
  return numbers + 1; // warning: the address of `numbers`
}
int *stays(int *outer) { return &outer[1]; }

void constants(int i, void *p) {
  unsigned char byte = 256; // warning: converting to `unsigned char` changes 256 to 0
  char sign = 200, mask = ~0x80;
  use(i / 0); // warning: this divides by zero
  i %= 0; // warning: this divides by zero
  use(i << 32); // warning: shifts by 32, but `int` has 32 bits
  use(i >> -1); // warning: a negative count
  use(INT_MAX + 1); // warning: this overflows `int`
  use((int)p); // warning: -Wpointer-to-int-cast
  use(0, (void *)i); // warning: -Wint-to-pointer-cast
  use((int)(intptr_t)p, (void *)-1, (_Bool)p, i / 0.0, UINT_MAX + 1, 1 << 31);
  use(sizeof i > 4 ? i >> 32 : 0, sizeof i > 4 && i >> 32, sizeof(i / 0));
  if (sizeof i == 4) use(i);
  else use(i >> 32);
  i == 1;
}
