// The example's work, in a plain loop.
#include "../../examples/tasks/word_count.h"

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  FILE *file = open_file(argv[1], "rb");
  size_t block_count = file_size(file, argv[1]) / BLOCK + 1;
  struct counts *blocks = allocate(block_count, sizeof *blocks);
  for (size_t block = 0; block < block_count; block++) blocks[block] = count_block(fileno(file), block);
  print_total(blocks, block_count);
}
