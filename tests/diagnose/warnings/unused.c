// flags: -Wall -Wextra
#include <stdio.h>

static int idle; // warning: `idle` is never used
static const int limit = 3; // warning: the constant `limit` is never used
static int helper(void) { return 1; } // warning: the static function `helper` is never used
static inline int spare(void) { return 2; }
__attribute__((unused)) static int declared_unused(void);
static int declared_unused(void) { return 3; }
__attribute__((constructor)) static void starts(void) {}
static int aliased(void) { return 4; }
int alias(void) __attribute__((alias("aliased")));
static int measured;
static void release(int *p) { (void)p; }
int square(int) __attribute__((const));

int names(int used, int never, // warning: the parameter `never` is never used
          int stored, // warning: the parameter `stored` is assigned to, but never read
          int marked [[maybe_unused]], int quieted) {
  int lonely; // warning: `lonely` is never used
  static int kept; // warning: `kept` is never used
  struct { int a[2]; } filled; // warning: `filled` is assigned to, but never read
  typedef long wide; // warning: the type `wide` is never used
  typedef short narrow;
  __attribute__((unused)) narrow excused;
  __attribute__((cleanup(release))) int guard = 0;
  volatile int sink;
  int tested, *through = &used;
  (void)quieted;
  stored = 1;
  filled.a[1] = 2;
  sink = 3;
  through[0] = 4;
forgotten: // warning: the label `forgotten` is never used
wanted: __attribute__((unused));
  if ((tested = getchar())) goto end;
end:
  return used + sizeof measured;
}

#define LOG(...) 0
int values(int x, int *p, volatile int *port) {
  x == 1; // warning: to assign, write `=`
  *p++; // warning: computed, and then not used
  getchar; // warning: write `getchar()`
  square(x); // warning: computed, and then not used
  x + 1, x++; // warning: computed, and then not used
  for (; x < 9; x + 1) x++; // warning: computed, and then not used
  x && getchar();
  x ? getchar() : 0;
  (void)x;
  *port;
  LOG("nothing");
  return ({ x++; x; }) + if (x) { 1; } else { 2; };
}
