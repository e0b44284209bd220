void release(int *);
int old(a) int a, b; { return a; } // error: not a parameter

int statements(int n) {
  goto nowhere; // error: is not defined
  switch (n) {
  case 1 ... 5:
  case 3:; // error: already has such a case
  }
  break; // error
  goto inside; // error: jumps into
  {
    int cells[n];
  inside:;
  }
  return; // error: must return `int`
}

void silent(void) { return 1; } // error: returns no value
