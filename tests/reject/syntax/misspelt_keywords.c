// Each slip gets one message, which says what was meant.
itn count; // error: did you mean `int`?
int f(int n) {
  whlie (n) { n--; } // error: did you mean `while`?
  n = strlen("a"); // error: include `<string.h>`
  if (n == EOF) n++; // error: include `<stdio.h>`
  retrun 0; // error: did you mean `return`?
}
