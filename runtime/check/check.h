// What the parts of the model checker share.
//
// A state is a row of words: the shared memory without its padding, and then each chain's place as a number.
// States are numbered in the order that a breadth-first search finds them, so the store is the queue too.
#pragma once

#include "../meta/meta.h"
#include <cbc/check.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

struct region {
  const char *name;
  const struct cbc_type *type;
  size_t count;
  bool is_array;
  unsigned char *memory;
  size_t size, offset; // in a state
};

struct condition {
  const char *name;
  bool (*holds)(void);
  bool is_outcome;
};

// A jump that a chain has been seen to take.
struct place {
  struct cbc_jump *jump;
  uint32_t likely; // the place that followed it last
};

// The place of a chain that has ended, and of one that has not begun.
enum { ENDED, FIRST_PLACE };

struct chain {
  struct cbc_jump *first;
  bool is_server;
  struct place *places;
  uint32_t *table; // of places, by the hash of their jumps
  size_t place_count, table_size;
};

struct __cbc_model {
  struct region *regions;
  struct condition *conditions;
  struct chain *chains;
  size_t region_count, condition_count, chain_count;
};

// Memory that grows without being copied.
struct mapping {
  void *start;
  size_t size;
};

struct store {
  size_t count;
  struct mapping states, parents, table;
};

// Set in a state's parent once it is known that the state is no deadlock.
#define IS_LIVE 0x80000000u

// The states that steps have led to, which are not yet stored.
struct batch {
  uint64_t *states;
  uint32_t *parents, *hashes;
  size_t count, capacity;
};

#define NOT_REPEATABLE "a step gave two results from one state, so it uses memory that is not shared"

enum { MOST_CHOICES = 256 };

struct choices {
  size_t made, known;
  struct {
    int value, count;
  } each[MOST_CHOICES];
};

// The step that is running, or that ran last.
struct step {
  size_t chain;
  uint32_t place;
  bool is_running;
  const struct __cbc_site *site; // of the goto that ended it, or null
  struct choices choices;
};

struct search {
  struct __cbc_model model;
  size_t shared_size, words;
  unsigned place_size; // in bytes; it doubles when a chain has more places than it can count
  bool is_narrow;
  uint64_t *mask;      // the bits of the shared memory that are not padding, or null if none is
  struct store store;
  struct batch batch;

  // The state whose steps are run. Between steps, the shared memory is as it says.
  size_t number;
  const uint64_t *state;
  bool has_progress;
  size_t stop_at; // no more steps run once the batch is this long

  size_t transitions, depth, memory_limit, other_memory;
  struct edge *edges; // between the states that may be spinning
  const struct condition *condition; // that is being tested
  enum cbc_verdict verdict;
  const char *reason;
  char message[200]; // holds a reason that names something
  FILE *report;
  double start, interval, last_progress; // in seconds
  sigjmp_buf escape;
  struct step step;
};

#pragma GCC visibility push(hidden)

extern _Thread_local struct search *__cbc_search;

// Ends the search with this verdict, from any depth.
_Noreturn void __cbc_conclude(struct search *, enum cbc_verdict, const char *reason);
// These two end the search if memory is short.
void __cbc_afford(struct search *, size_t more);
void *__cbc_resize(struct search *, void *block, size_t old_size, size_t size);

uint32_t __cbc_place_of(struct search *, struct chain *, const struct cbc_jump *);
// Gives the new last state of the batch, which is not filled in.
uint64_t *__cbc_extend_batch(struct search *);
// Makes a stored state the current one.
void __cbc_visit(struct search *, size_t number);
// Adds to the batch each other state that one step leads to from the current one.
void __cbc_expand(struct search *);

// Hashes the states of the batch from `first` on, and starts to fetch their part of the table.
void __cbc_hash_batch(struct search *, size_t first);
// Stores those states of the batch that are new, and empties it.
void __cbc_store_batch(struct search *);
// The number of a state, or -1 if it is not stored.
long __cbc_find_state(const struct search *, const uint64_t *state);
void __cbc_widen_places(struct search *);
void __cbc_free_store(struct store *);

// Says whether one is due. The caller then ends it.
bool __cbc_start_progress_line(struct search *);
void __cbc_find_spinning(struct search *);
void __cbc_report(struct search *);

#pragma GCC visibility pop

static inline uint64_t *state_at(const struct search *search, size_t number) {
  return (uint64_t *)search->store.states.start + number * search->words;
}

static inline uint64_t *batch_state(const struct search *search, size_t index) {
  return search->batch.states + index * search->words;
}

static inline uint32_t *parent_at(const struct search *search, size_t number) {
  return (uint32_t *)search->store.parents.start + number;
}

static inline size_t words_of_state(const struct search *search, unsigned place_size) {
  return (search->shared_size + search->model.chain_count * place_size + 7) / 8;
}

static inline size_t used_memory(const struct search *search) {
  return search->store.count * (search->words * 8 + sizeof(uint32_t)) + search->store.table.size + search->other_memory;
}

typedef uint16_t loose_16 __attribute__((aligned(1), may_alias));
typedef uint32_t loose_32 __attribute__((aligned(1), may_alias));
typedef uint64_t loose_64 __attribute__((aligned(1), may_alias));
typedef uint64_t loose_128 __attribute__((vector_size(16), aligned(1), may_alias));

static inline uint32_t read_place(const unsigned char *places, unsigned size, size_t chain) {
  return size == 1 ? places[chain] : size == 2 ? ((loose_16 *)places)[chain] : ((loose_32 *)places)[chain];
}

static inline void write_place(unsigned char *places, unsigned size, size_t chain, uint32_t place) {
  if (size == 1)
    places[chain] = place;
  else if (size == 2)
    ((loose_16 *)places)[chain] = place;
  else
    ((loose_32 *)places)[chain] = place;
}

static inline uint32_t place_in(const struct search *search, const uint64_t *state, size_t chain) {
  return read_place((const unsigned char *)state + search->shared_size, search->place_size, chain);
}

// Null for a chain that has ended.
static inline struct cbc_jump *jump_in(const struct search *search, const uint64_t *state, size_t chain) {
  return search->model.chains[chain].places[place_in(search, state, chain)].jump;
}

// Most regions and states are a few words, for which a call of the library takes longer than the work.
enum { SHORT_RUN = 64 };
#define INLINE static inline __attribute__((always_inline))

INLINE void copy_bytes(void *target, const void *source, size_t size) {
  unsigned char *to = target;
  const unsigned char *from = source;
  if (size > SHORT_RUN) {
    memcpy(to, from, size);
  } else if (size > 32) {
    memcpy(to, from, 32), memcpy(to + size - 32, from + size - 32, 32);
  } else if (size >= 16) {
    memcpy(to, from, 16), memcpy(to + size - 16, from + size - 16, 16);
  } else if (size >= 8) {
    memcpy(to, from, 8), memcpy(to + size - 8, from + size - 8, 8);
  } else if (size >= 4) {
    memcpy(to, from, 4), memcpy(to + size - 4, from + size - 4, 4);
  } else if (size > 0) {
    to[0] = from[0], to[size / 2] = from[size / 2], to[size - 1] = from[size - 1];
  }
}

INLINE bool same_bytes(const void *first, const void *second, size_t size) {
  const unsigned char *left = first, *right = second;
#define DIFFERENCE(type, at) (*(const type *)(left + (at)) ^ *(const type *)(right + (at)))
#define AT_ENDS(type) (DIFFERENCE(type, 0) | DIFFERENCE(type, size - sizeof(type)))
  if (size > SHORT_RUN) return memcmp(left, right, size) == 0;
  if (size > 16) {
    loose_128 differences = AT_ENDS(loose_128);
    if (size > 32) differences |= DIFFERENCE(loose_128, 16) | DIFFERENCE(loose_128, size - 32);
    return !(differences[0] | differences[1]);
  }
  if (size >= 4) return size >= 8 ? !AT_ENDS(loose_64) : !AT_ENDS(loose_32);
  return size >= 2 ? !AT_ENDS(loose_16) : size == 0 || *left == *right;
#undef AT_ENDS
#undef DIFFERENCE
}

// Puts the shared memory, as it now is, in a state.
static inline void save_shared(const struct search *search, uint64_t *state) {
  const struct region *region = search->model.regions;
  for (size_t left = search->model.region_count; left > 0; left--, region++)
    copy_bytes((char *)state + region->offset, region->memory, region->size);
  if (search->mask)
    for (size_t word = 0; word * 8 < search->shared_size; word++) state[word] &= search->mask[word];
}

static inline bool has_only_servers(const struct search *search) {
  for (size_t chain = 0; chain < search->model.chain_count; chain++)
    if (!search->model.chains[chain].is_server && place_in(search, search->state, chain) != ENDED) return false;
  return true;
}
