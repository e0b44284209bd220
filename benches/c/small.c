// A small file with a few system headers, where starting up is most of a compiler's work.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int by_text(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

int main(int argc, char **argv) {
  qsort(argv, argc, sizeof *argv, by_text);
  for (int32_t i = 0; i < argc; i++)
    printf("%s %zu\n", argv[i], strlen(argv[i]));
  return EXIT_SUCCESS;
}
