int outer(int n) {
  int inner(int m) { return m + n; } // error: nested functions are not supported
  return inner(1);
}
