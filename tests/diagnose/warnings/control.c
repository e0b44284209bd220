// flags: -Wall -Wextra
#include <stdlib.h>

enum colour { RED, GREEN, BLUE, BLACK };
int next(void);
void (*fatal)(void) __attribute__((noreturn));

int no_value(int c) {
  if (c) return 1;
} // warning: `no_value` can reach its end
_Noreturn void comes_back(int c) {
  if (c) exit(1);
} // warning: declared never to return
int forever(int n) { // warning: `forever` calls itself on every path
  return n ? forever(n - 1) : forever(0);
}
int endless(void) { while (1) if (next()) return 1; }
int stops(int c) { if (c) return 1; else if (next()) abort(); else fatal(); }
int factorial(int n) { return n ? n * factorial(n - 1) : 1; }
int main(void) {}

#define FALL_THROUGH __attribute__((fallthrough))
void cases(int c) {
  switch (c) {
  case 0: next();
  case 1: // warning: falls through to this case
  case 2: next(); [[fallthrough]];
  case 3: { next(); FALL_THROUGH; }
  case 4: next(); /* FALLTHRU */
  case 5: { next(); // Falls through.
  }
  case 6: if (next()) break; else return;
  case 7: if (next()) break;
  case 8: abort(); // warning: falls through to this case
  case 9: next();
  default: break;
  }
}

int colours(enum colour colour) {
  switch (colour) { // warning: does not handle `GREEN`, `BLUE` or `BLACK`
  case RED:
  case 9: return 1; // warning: not a value of `enum colour`
  }
  switch (colour) {
  case RED: return 1;
  default: break;
  }
  switch (colour) {
  case RED ... BLUE: return 1;
  case BLACK: return 0;
  }
}

#define NOTHING()
void bodies(int a, int b) {
  if (a = b) next(); // warning: this condition is an assignment
  while ((a = next())) {}
  if (a); // warning: the whole body of the `if`
  if (a) next(); else; // warning: the whole body of the `else`
  if (a) NOTHING();
  if (a) // warning: an `else` belongs to the inner `if`
    if (b) next(); else abort();
  if (a)
    next();
    next(); // warning: indented as if the `if` guarded it
  while (a--)
    next();
  next();
}
