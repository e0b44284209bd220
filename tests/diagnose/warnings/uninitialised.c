// flags: -Wall -Wextra
#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>

struct pair { int a, b; };
enum side { LEFT, RIGHT };
void fill(int *), use(int);
int next(void);

int never(void) {
  int x;
  return x + x; // warning: `x` is read before it has a value
}
int first_round(int n) {
  int sum, product;
  for (int i = 0; i < n; i++) {
    sum += i; // warning: `sum` is read before
    product = product * i; // warning: `product` is read before
  }
  return sum + product;
}
int parts(void) {
  struct pair pair;
  int array[2];
  use(pair.a); // warning: `pair` is read before
  return array[0]; // warning: `array` is read before
}
int one_branch(int c) {
  int x;
  if (c) x = 1;
  return x; // warning: it has none when this is false
}
int one_case(int c) {
  int x;
  switch (c) {
  case 0: x = 1; break;
  default: break;
  }
  return x; // warning: it has none in this case
}
int early_exit(int c) {
  char *text;
  if (c) goto end;
  text = malloc(1);
end:
  free(text); // warning: `text` may be read before
  return 0;
}
void each_round(int n) {
  while (n--) {
    int fresh;
    use(fresh); // warning: `fresh` is read before
    fresh = 1;
  }
}

// None of the rest is a mistake.
int related_tests(int c) {
  int x;
  if (c) x = 1;
  use(0);
  return c ? x : 0;
}
int from_the_last_round(int n) {
  int previous, total = 0;
  for (int i = 0; i < n; i++) {
    if (i > 0) total += previous;
    previous = next();
  }
  return total;
}
int by_address(int count, ...) {
  int x, y;
  struct pair pair;
  va_list list;
  fill(&x);
  __asm__("" : "=r"(y));
  pair.a = 1;
  va_start(list, count);
  va_end(list);
  return x + y + pair.a;
}
int short_circuit(int c) {
  int x;
  if (__builtin_expect(!(c && (x = next())), 0)) return 0;
  return x;
}
static void die(void);
int other_ways_stop(int c, enum side side) {
  int x, y;
  if (c == 1) x = 1;
  else if (c == 2) die();
  else assert(!"unexpected");
  switch (side) {
  case LEFT: y = 0; break;
  case RIGHT: y = 1; break;
  }
  return x + y;
}
static void die(void) { exit(1); }
int unevaluated(void) {
  int x;
  (void)x;
  if (0) use(x);
  return sizeof x;
}
