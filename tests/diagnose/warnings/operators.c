// flags: -Wall -Wextra
#include <assert.h>

struct packet { int header[2]; char rest[1]; };
void use(long, ...);

void precedence(int a, int b, int c) {
  use(a & b == c); // warning: `==` applies before `&`
  use(a < b < c); // warning: the 0 or 1 that another comparison gives
  use(a || b && c); // warning: `&&` is inside `||`
  use(a | b & c); // warning: `&` is inside `|`
  use(a << b + c); // warning: `+` applies before `<<`
  use(!a == b); // warning: only to the left side of `==`
  use(~(a < b)); // warning: never zero
  use((a & b) == c, (a < b) == (b < c), a || (b && c), !a == !b, !!a == b);
  assert(a || b && "either will do");
}

void order(int i, int *p) {
  i = i++; // warning: `i` is changed and used again
  p[i] = i++; // warning: `i` is changed and used again
  use(i++, i); // warning: `i` is changed and used again
  *p++ = i++;
  i = (i++, i);
  use(i++ && i, sizeof i);
}

void indices(char c, struct packet *packet) {
  int table[4] = {0};
  use(table[c]); // warning: this index is a `char`
  table[4] = 1; // warning: the index 4 is outside `int[4]`
  use(packet->header[-1]); // warning: the index -1 is outside
  use(table[(unsigned char)c], &table[4], packet->rest[5]);
  if (sizeof table > 64) table[16] = 0;
}
