// The queue of turns at a data segment.
//
// Invariants:
// - With no holder, turns wait only if the segment is empty and none of them produces it.
// - A segment lives while it has a reference, a holder or a waiting turn.
#pragma once
#include "pool.h"

static inline bool try_lock(struct data *data) {
  return !atomic_exchange_explicit(&data->lock, true, memory_order_acquire);
}

static inline void lock(struct data *data) {
  if (unlikely(!try_lock(data))) __cbc_lock_busy_data(data);
}

static inline void unlock(struct data *data) { store(data->lock, false, release); }

static inline void unlock_or_free(struct worker *worker, struct data *data) {
  bool is_used = data->references || data->holders || data->last;
  unlock(data);
  if (!is_used) free_data(worker, data);
}

static inline void queue_first(struct data *data, struct turn *turn) {
  if (data->last) turn->next = data->last->next, data->last->next = turn;
  else data->last = turn->next = turn;
}

// Grants a turn if it is due, and otherwise queues it last.
static inline bool claim(struct turn *turn) {
  struct data *data = turn->data;
  store(data->has_escaped, true, relaxed);
  bool is_due = data->holders ? turn->access == READ && data->holders != EXCLUSIVE && !data->last
                              : !data->is_empty || turn->access == PRODUCE;
  if (is_due) data->holders = turn->access == READ ? data->holders + 1 : EXCLUSIVE;
  else queue_first(data, turn), data->last = turn;
  return is_due;
}

// Takes the turns that are due out of the queue of a segment that has no holder, as a list.
static inline struct turn *grant(struct data *data) {
  struct turn *before = data->last, *first = before->next;
  if (data->is_empty)
    for (; first->access != PRODUCE; before = first, first = first->next)
      if (first == data->last) return NULL;
  struct turn *last = first;
  data->holders = first->access == READ ? 1 : EXCLUSIVE;
  if (first->access == READ)
    for (; last != data->last && last->next->access == READ; last = last->next) data->holders++;
  if (last == before) data->last = NULL;
  else if (before->next = last->next, last == data->last) data->last = before;
  last->next = NULL;
  return first;
}

// Gives the turns that are granted as a result.
__attribute__((always_inline)) static inline struct turn *end_turn(struct worker *worker, struct data *data,
                                                                   enum access access) {
  lock(data);
  if (access == PRODUCE) data->is_empty = false;
  data->holders = access == READ ? data->holders - 1 : 0;
  struct turn *granted = !data->holders && data->last ? grant(data) : NULL;
  unlock_or_free(worker, data);
  return granted;
}

static inline enum access access_at(const struct site *site, size_t at) {
  return at < site->updates_end ? UPDATE : at < site->reads_end ? READ : PRODUCE;
}

// One turn for each data segment, however often it is passed.
static inline void make_turns(struct task *task) {
  const struct site *site = task->site;
  struct turn *turns = turns_of(task), *end = turns;
  for (unsigned at = 0; at < site->data_count; at++) {
    if (!task->arguments[at]) continue;
    struct data *data = header_of(task->arguments[at]);
    struct turn *turn = turns;
    while (turn < end && turn->data != data) turn++;
    if (likely(turn == end)) *end++ = (struct turn){NULL, data, task, access_at(site, at)};
    else if (turn->access != access_at(site, at)) turn->access = UPDATE;
  }
  task->turn_count = (unsigned short)(end - turns);
}

// Holding all the locks at once keeps two spawners from queueing in opposite orders at two segments.
static inline void lock_all(struct turn *turns, unsigned count) {
  for (unsigned held = 0; held < count;) {
    if (likely(try_lock(turns[held].data))) {
      held++;
      continue;
    }
    struct data *busy = turns[held].data;
    while (held) unlock(turns[--held].data);
    lock(busy);
    unlock(busy);
  }
}

// The usual case of `make_turns` and `lock_all` in one pass. A segment that is passed twice finds itself locked.
static inline bool make_locked_turns(struct task *task) {
  const struct site site = *task->site;
  struct turn *turns = turns_of(task), *end = turns;
  for (size_t at = 0; at < site.data_count; at++) {
    if (unlikely(!task->arguments[at])) continue;
    struct data *data = header_of(task->arguments[at]);
    if (unlikely(!try_lock(data))) {
      while (end > turns) unlock((--end)->data);
      return false;
    }
    *end++ = (struct turn){NULL, data, task, access_at(&site, at)};
  }
  task->turn_count = (unsigned short)(end - turns);
  return true;
}

// Claims and unlocks a task's first `count` turns. Unless it is then ready, another thread may run it at any time.
static inline bool claim_turns(struct task *task, unsigned count) {
  struct turn *turns = turns_of(task), *end = turns + count;
  unsigned waiting = task->turn_count;
  for (struct turn *turn = turns; turn < end; turn++) waiting -= claim(turn);
  store(task->waiting_turns, waiting, relaxed);
  // The task cannot end, and so free these turns, until its last segment is unlocked.
  for (struct turn *turn = turns; turn < end; turn++) unlock(turn->data);
  return !waiting;
}
