#include <assert.h>

static long corner(int rows, int columns, long grid[rows][columns]) {
  columns = 0;
  assert(sizeof *grid == 4 * sizeof(long));
  return grid[rows - 1][3];
}

int main(void) {
  int length = 4;
  typedef long row[length++];
  row grid[length - 2];
  assert(length == 5 && sizeof grid == 12 * sizeof(long));
  for (int i = 0; i < 12; i++) grid[i / 4][i % 4] = i;
  row *cursor = grid;
  assert(corner(3, 4, grid) == 11 && (*++cursor)[1] == 5 && &grid[3] - cursor == 2);
  assert(sizeof(char[length++]) == 5 && length == 6);

  // The stack would overflow unless jumping back freed the array.
  int round = 0;
again:;
  volatile char large[length * 1000];
  large[0] = 1;
  if (++round < 100000) goto again;
}
