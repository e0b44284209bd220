// What the files that look inside jumps share.
#pragma once

#include <cbc/meta.h>
#include <stdbool.h>

#pragma GCC visibility push(hidden)

// Takes `size` bytes, of each of which `mask` has the bits that count.
typedef void run_visitor(void *context, size_t offset, size_t size, unsigned char mask);
// Visits all of a value at `offset` but its padding.
void __cbc_each_run(const struct cbc_type *type, size_t offset, run_visitor *visit, void *context);

// It counts what does not fit, as `snprintf` does.
struct text {
  char *bytes;
  size_t capacity, length;
  // May write a better name for a pointer than its address.
  bool (*name_address)(struct text *, const void *address);
  const void *context;
};

void __cbc_put(struct text *, const char *string);
void __cbc_put_number(struct text *, unsigned __int128 number, unsigned base);
void __cbc_put_value(struct text *, const struct cbc_type *, const void *value);
void __cbc_put_member(struct text *, const struct cbc_member *, const void *record);
void __cbc_put_jump(struct text *, const struct cbc_jump *);
// Ends the text with a zero, after `...` if some of it is missing, and gives it.
const char *__cbc_finish_text(struct text *);

#pragma GCC visibility pop

static inline uint64_t mix(uint64_t hash, uint64_t word) {
  unsigned __int128 product = (unsigned __int128)(hash ^ word) * 0x9e3779b97f4a7c15;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

#define HASH_SEED 0x243f6a8885a308d3

static inline uint64_t word_at(const void *base, size_t offset) {
  uint64_t word;
  __builtin_memcpy(&word, (const char *)base + offset, sizeof word);
  return word;
}

// For two jumps of one size without padding.
static inline bool same_words(const struct cbc_jump *left, const struct cbc_jump *right) {
  for (size_t at = sizeof *left; at < cbc_jump_size(left); at += 8)
    if (word_at(left, at) != word_at(right, at)) return false;
  return true;
}
