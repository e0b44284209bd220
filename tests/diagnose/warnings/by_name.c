// Those that are in no group.
// flags: -Wshadow -Wmissing-prototypes -Wstrict-prototypes -Wvla -Wswitch-enum -Wswitch-default -Wfloat-equal
// flags: -Wconversion -Wdouble-promotion -Wcast-qual -Wpointer-arith
enum side { LEFT, RIGHT };
int total, time(void);
int old(); // warning: says nothing of the parameters
__code (*continuation)();
void use(int, ...);

void unannounced(void) {} // warning: has no earlier prototype

static void scopes(int n, enum side side) {
  int total = n, time = 0; // warning: `total` hides an outer declaration
  char line[n]; // warning: the length of this array is not constant
  switch (side) { // warning: has no case for `RIGHT`
  case LEFT:
  default: break;
  }
  switch (n) {} // warning: has no `default`
}

static unsigned conversions(long wide, int i, double real, float single, const char *text, void *bytes) {
  i = wide; // warning: converting `long` to `int` may change the value
  single = real; // warning: -Wfloat-conversion
  use(0, single); // warning: this `float` is widened
  use(real == 1); // warning: compared exactly
  use(0, (char *)text); // warning: drops a qualifier
  use(0, bytes + 1); // warning: arithmetic on `void *`
  char low = wide & 127, cast = (char)i;
  return i; // warning: may change the sign
}
