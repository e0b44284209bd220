// The attribute lets a function reach one object through two types.
#include <stdio.h>

__attribute__((noinline, optimize("no-strict-aliasing"))) int overwrite(int *number, float *same) {
  *number = 7;
  *same = 0;
  return *number;
}

int cell;
void *volatile hidden = &cell;

int main(void) { printf("%d\n", overwrite(hidden, hidden)); }

// output: 0
