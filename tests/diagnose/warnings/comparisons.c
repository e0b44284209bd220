// flags: -Wall -Wextra
#include <limits.h>
#include <stdio.h>

enum fruit { APPLE, PEAR };
enum tool { SAW, AXE };
enum { COUNT = 2 };
struct entry { char name[8]; int size; };
void use(int, ...), eat(enum fruit), optional(void) __attribute__((weak));

void signs(int i, unsigned u, size_t size, unsigned char byte, long wide) {
  static const int fixed = 8;
  const int local = 4;
  use(i < u); // warning: a signed integer with an unsigned one
  use(size == i); // warning: `size_t`
  use(i < sizeof(int)); // warning: a signed integer with an unsigned one
  use(UINT_MAX > i); // warning: a signed integer with an unsigned one
  use(u < 5, u < byte + 1, u < (i & 7), u < wide, u < 1 << byte, i == 5u, u < fixed, u < local, u > (i ? 1 : 2));
}

#define IS_DIGIT(n) ((n) >= 0 && (n) <= 9)
#define LOWEST 0
void limits(unsigned u, unsigned char byte, _Bool flag, int i) {
  use(u >= 0); // warning: always true, given the range of `unsigned int`
  use(byte == EOF); // warning: always false
  use(byte > 255); // warning: always false
  use(flag == 2); // warning: a truth value is 0 or 1
  use((i < 0) > 1); // warning: a truth value is 0 or 1
  use(IS_DIGIT(u), u >= LOWEST, byte >= 255, u == -1u, flag == 1);
}

#define PRESENT(p) ((p) != NULL)
void addresses(struct entry *entry, const char *text, double real) {
  use(entry->size == entry->size); // warning: both sides of this comparison are the same
  if (getchar) use(0); // warning: to call it, write `getchar(...)`
  use(entry->name != NULL); // warning: the address of `name` is never null
  use(!&real); // warning: the address of `real` is never null
  use(text == "yes"); // warning: use `strcmp`
  if (optional) use(real != real, PRESENT(entry->name));
}

void enumerations(enum fruit fruit, enum tool tool) {
  use(fruit == tool); // warning: `enum fruit` is compared with `enum tool`
  use(fruit == AXE); // warning: `enum fruit` is compared with `enum tool`
  eat(SAW); // warning: `enum tool` is converted to `enum fruit`
  tool = fruit; // warning: `enum fruit` is converted to `enum tool`
  use(fruit == PEAR, fruit < COUNT, APPLE == SAW, (int)fruit == (int)tool);
}
