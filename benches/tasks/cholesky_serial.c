// The example's work, in plain loops.
#include "../../examples/tasks/cholesky.h"
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  int n = atoi(argv[1]);
  struct tile *a[n][n];
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++) fill_tile(a[i][j] = aligned_alloc(64, sizeof(struct tile)), i, j);
  for (int k = 0; k < n; k++) {
    solve_tile(a[k][k], a[k][k]);
    for (int i = k + 1; i < n; i++) solve_tile(a[k][k], a[i][k]);
    for (int i = k + 1; i < n; i++)
      for (int j = k + 1; j <= i; j++) update_tile(a[i][k], a[j][k], a[i][j]);
  }
  long wrong = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++) wrong += count_wrong(a[i][j], i, j);
  printf("%d rows, %ld wrong entries\n", n * SIDE, wrong);
}
