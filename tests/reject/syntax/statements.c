void f(int n) {
  if (n) int a; // error: a declaration cannot be the body of a statement
  n++;
  else n--; // error: this `else` has no `if`
  __label__ late; // error: `__label__` must come first
late:;
}
