// The work of word_count.cbc, in plain C.
#pragma once
#include "files.h"
#include <unistd.h>

enum { BLOCK = 64 << 10 };

struct counts {
  size_t lines, words, bytes;
};

static inline int is_blank(unsigned char byte) { return (byte == ' ') | ((unsigned char)(byte - '\t') <= '\r' - '\t'); }

// A word belongs to the block that it starts in, so each block also reads the byte before it.
static inline struct counts count_block(int file, long block) {
  unsigned char text[1 + BLOCK];
  int is_first = block == 0;
  text[0] = ' ';
  ssize_t end = pread(file, text + is_first, sizeof text - is_first, block * BLOCK - !is_first);
  if (end < 0) err(1, "cannot read");
  end += is_first;
  unsigned lines = 0, words = 0;
  for (ssize_t at = 1; at < end; at++) {
    lines += text[at] == '\n';
    words += is_blank(text[at - 1]) & !is_blank(text[at]);
  }
  return (struct counts){lines, words, end ? (size_t)end - 1 : 0};
}

static inline void print_total(const struct counts *blocks, size_t count) {
  struct counts total = {0};
  for (size_t at = 0; at < count; at++)
    total.lines += blocks[at].lines, total.words += blocks[at].words, total.bytes += blocks[at].bytes;
  printf("%zu %zu %zu\n", total.lines, total.words, total.bytes);
}
