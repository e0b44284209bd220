// The example's work, in plain loops.
#include "../../examples/tasks/bitonic_sort.h"

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  struct keys keys = read_keys(argv[1]);
  for (size_t run = 2; run <= keys.room; run *= 2)
    for (size_t gap = run / 2; gap; gap = next_gap(gap))
      for (size_t block = 0; block < keys.room / BLOCK; block++) merge_block(keys.values, block, run, gap);
  write_keys(argv[2], keys);
}
