// Takes blocks from a worker's own pools, and gives them back from any thread.
#pragma once
#include "task.h"

static inline unsigned size_class(size_t size) {
  enum { SMALL_BITS = __builtin_ctz(LARGEST_SMALL) };
  if (likely(size <= LARGEST_SMALL)) return (unsigned)((size - 1) / LINE);
  return SMALL_CLASSES + (unsigned)(63 - __builtin_clzl(size - 1) - SMALL_BITS);
}

static inline size_t class_size(unsigned class) {
  return class < SMALL_CLASSES ? (size_t)(class + 1) * LINE : (size_t)LARGEST_SMALL << (class - SMALL_CLASSES + 1);
}

// A free block starts with a pointer to the next. The pool must have one.
static inline void *take_block(struct pool *pool) {
  void **block = pool->free;
  pool->free = *block;
  return block;
}

static inline void give_own_block(struct pool *home, void *block) {
  *(void **)block = home->free;
  home->free = block;
}

static inline void give_block(struct worker *worker, struct pool *home, void *block) {
  if (likely(home->owner == worker)) return give_own_block(home, block);
  void *first = load(home->returned, relaxed);
  do *(void **)block = first;
  while (!atomic_compare_exchange_weak_explicit(&home->returned, &first, block, memory_order_release,
                                                memory_order_relaxed));
}

static inline struct task *take_task(struct pool *pool, const struct site *site) {
  struct task *task = take_block(pool);
  *task = (struct task){.site = site, .home = pool, .children_end = &task->children};
  return task;
}

static inline struct task *new_task(struct worker *worker, const struct site *site) {
  unsigned class = size_class(site->record_size);
  struct pool *pool = worker->task_pools + class;
  if (!pool->free) __cbc_refill_pool(pool, class_size(class));
  return take_task(pool, site);
}

static inline void free_task(struct worker *worker, struct task *task) {
  task->site = NULL;
  give_block(worker, task->home, task);
}

static inline void *block_of(struct data *data) { return (char *)data - (uintptr_t)data % LINE; }

static inline void free_data(struct worker *worker, struct data *data) {
  if (likely(data->home)) give_block(worker, data->home, block_of(data));
  else __cbc_free_large_data(data);
}
