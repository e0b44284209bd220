// The functions that follow are not reported as nested ones.
int first(int n) { // error: a `}` may be missing before this function
  if (n) {
    n++;
  return n;
}

int second(void) { return 2; }
int third(void) { return 3; }
