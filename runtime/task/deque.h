// Chase and Lev's work-stealing deque. Sequential accesses stand in for its fences, which race detectors cannot follow.
#pragma once
#include "task.h"

struct ring {
  long capacity; // A power of two.
  struct task *_Atomic slots[];
};

static inline struct task *_Atomic *slot(struct ring *ring, long at) { return &ring->slots[at & (ring->capacity - 1)]; }

// For its owner. A thief may just have made it less.
static inline long deque_size(struct deque *deque) { return load(deque->bottom, relaxed) - load(deque->top, relaxed); }

static inline bool has_tasks(struct deque *deque) { return load(deque->top, seq_cst) < load(deque->bottom, seq_cst); }

// Lets any thread take a task, and sees to it that one is looking.
static inline void share(struct worker *worker, struct deque *deque, struct task *task) {
  long bottom = load(deque->bottom, relaxed);
  struct ring *ring = load(deque->ring, relaxed);
  if (unlikely(!ring || bottom - load(deque->top, acquire) >= ring->capacity)) ring = __cbc_grow_deque(deque);
  store(*slot(ring, bottom), task, relaxed);
  store(deque->bottom, bottom + 1, seq_cst);
  struct scheduler *scheduler = worker->scheduler;
  if (unlikely(load(scheduler->sleepers, seq_cst)) && !load(scheduler->searchers, seq_cst))
    __cbc_wake_worker(scheduler);
}

static inline struct task *take_newest(struct deque *deque) {
  if (deque_size(deque) <= 0) return NULL;
  long bottom = load(deque->bottom, relaxed) - 1;
  store(deque->bottom, bottom, seq_cst);
  long top = load(deque->top, seq_cst);
  struct task *task = load(*slot(load(deque->ring, relaxed), bottom), relaxed);
  if (top < bottom) return task;
  if (top > bottom || !atomic_compare_exchange_strong(&deque->top, &top, top + 1)) task = NULL;
  store(deque->bottom, bottom + 1, release);
  return task;
}

static inline struct task *take_oldest(struct deque *deque) {
  for (long top = load(deque->top, seq_cst); top < load(deque->bottom, seq_cst);) {
    struct task *task = load(*slot(load(deque->ring, acquire), top), relaxed);
    if (atomic_compare_exchange_strong(&deque->top, &top, top + 1)) return task;
  }
  return NULL;
}
