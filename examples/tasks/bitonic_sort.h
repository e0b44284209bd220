// The work of bitonic_sort.cbc, in plain C.
#pragma once
#include "files.h"
#include <stdint.h>

enum { BLOCK = 1 << 13 };

// The network needs a power of two, so the largest number fills the room after the file's own.
struct keys {
  int32_t *values;
  size_t count, room;
};

static inline struct keys read_keys(const char *path) {
  FILE *file = open_file(path, "rb");
  size_t size = file_size(file, path);
  if (size % sizeof(int32_t)) errx(1, "%s: not a whole number of 32-bit integers", path);
  struct keys keys = {.count = size / sizeof(int32_t), .room = BLOCK};
  while (keys.room < keys.count) keys.room *= 2;
  keys.values = allocate(keys.room, sizeof(int32_t));
  read_and_close(file, path, keys.values, size);
  for (size_t at = keys.count; at < keys.room; at++) keys.values[at] = INT32_MAX;
  return keys;
}

static inline void write_keys(const char *path, struct keys keys) {
  write_and_close(open_file(path, "wb"), path, keys.values, keys.count * sizeof(int32_t));
  free(keys.values);
}

// Orders `count` pairs that are `gap` apart. Runs of length `run` rise and fall by turns.
static inline void order_pairs(int32_t *values, size_t first, size_t count, size_t gap, size_t run) {
  int32_t *restrict low = values + first + (first & run ? gap : 0);
  int32_t *restrict high = values + first + (first & run ? 0 : gap);
  for (size_t at = 0; at < count; at++) {
    int32_t a = low[at], b = high[at];
    low[at] = a < b ? a : b;
    high[at] = a < b ? b : a;
  }
}

// One block's share of the stage with this gap. Stages that stay inside a block are done together, in the cache.
static inline void merge_block(int32_t *values, size_t block, size_t run, size_t gap) {
  size_t pair = block * BLOCK / 2;
  if (gap >= BLOCK) return order_pairs(values, pair / gap * 2 * gap + pair % gap, BLOCK / 2, gap, run);
  for (; gap; gap /= 2)
    for (size_t first = block * BLOCK; first < (block + 1) * BLOCK; first += 2 * gap)
      order_pairs(values, first, gap, gap, run);
}

// Zero after the last stage of a run.
static inline size_t next_gap(size_t gap) { return gap >= BLOCK ? gap / 2 : 0; }
