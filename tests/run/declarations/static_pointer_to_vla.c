// A static pointer to a variable-length array keeps its value, and takes a new length each time it is reached.
#include <stdio.h>

static int cells[12] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};

static void step(int width) {
  static int (*row)[width] = (void *)cells;
  width = 100;
  printf("%zu %d %d\n", sizeof *row / sizeof(int), row[0][0], row[1][0]);
  row++;
}

int main(void) {
  step(2);
  step(3);
  step(4);
}

// output: 2 0 2
// output: 3 2 5
// output: 4 5 9
