// The wavefront, on OpenMP's dependent tasks.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int side = argc > 1 ? atoi(argv[1]) : 1000;
  long (*cells)[side + 1] = malloc((side + 1) * sizeof *cells);
  for (int at = 0; at <= side; at++) cells[0][at] = cells[at][0] = 1;
#pragma omp parallel
#pragma omp single
  for (int y = 1; y <= side; y++)
    for (int x = 1; x <= side; x++) {
#pragma omp task depend(in : cells[y - 1][x], cells[y][x - 1]) depend(out : cells[y][x])
      cells[y][x] = (cells[y - 1][x] + cells[y][x - 1]) % 1000003;
    }
  printf("%ld\n", cells[side][side]);
  free(cells);
}
