// A pragma turns on the search for a warning that no option asks for.
#pragma GCC diagnostic push
#pragma GCC diagnostic warning "-Wunused-variable"
#pragma GCC diagnostic warning "-Wmissing-declarations"
void inside(void) { // warning: has no earlier declaration
  int idle; // warning: `idle` is never used
}
#pragma GCC diagnostic pop
void outside(void) { int idle; }
