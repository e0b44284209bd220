// What the parts of the task runtime share. README.md in this folder explains the design.
#pragma once
#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

// The program and each library have a copy of this code, and share only the scheduler.
#pragma GCC visibility push(hidden)
#include <cbc/data.h>

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#define load(object, order) atomic_load_explicit(&(object), memory_order_##order)
#define store(object, value, order) atomic_store_explicit(&(object), value, memory_order_##order)

enum { LINE = 64 };

// One `par goto` of the source. The compiler writes these: see crates/lower/src/body/task.rs.
struct site {
  union {
    void (*run)(void *arguments);
    void (*run_each)(void *arguments, long from, long to, long y, long z);
  };
  const char *name, *place;
  size_t size, record_size; // Of the arguments, and of the whole task.
  // The arguments start with the data segments: those that it updates, then reads, then produces.
  unsigned updates_end, reads_end, data_count;
  unsigned iterates;
};

enum access { UPDATE, READ, PRODUCE };

// A task's claim on one data segment.
struct turn {
  struct turn *next; // Null once it is granted.
  struct data *data;
  struct task *task;
  enum access access;
};

// Followed by the arguments, then room for a turn for each data segment, then a range if it iterates.
struct task {
  struct task *next;       // Its next sibling.
  const struct site *site; // Null while the record is free.
  struct pool *home;
  struct task *parent;                   // Set while it runs in private, with no turns of its own.
  struct task *children, **children_end; // Those that wait for its chain to end.
  struct data *made;
  _Atomic unsigned waiting_turns;
  unsigned short turn_count;
  unsigned char lent_productions; // A bit for each of its first `__out` arguments.
  bool must_publish : 1;       // Its children cannot run in private.
  bool defers_every_use : 1;   // A child uses data that it does not hold, so later ones must queue behind that child.
  bool has_run : 1;            // It ran in private before it got its turns.
  bool has_child_that_ran : 1; // Its first child did.
  bool is_piece : 1;           // It was split off a task that iterates.
  bool is_from_outside : 1;    // No task spawned it.
  void *arguments[];
};

// The indices that one piece of an iterating task has left, counted with `x` fastest.
struct range {
  struct task *whole;
  size_t first, next, end;
  // In the whole:
  _Atomic size_t running_pieces;
  struct task *_Atomic parents; // The pieces that ended with children.
};

_Static_assert(sizeof(struct task) == 64 && sizeof(struct turn) == 32 && sizeof(struct range) == 48,
               "the compiler knows these");

enum : unsigned { EXCLUSIVE = ~0u };

// Lies just before the contents of a data segment.
struct data {
  struct turn *last; // The waiting turns, in a ring.
  struct task *_Atomic maker;
  struct data *next_made;
  const char *place;
  struct pool *home; // Null if it came from `malloc`.
  unsigned length;
  unsigned references;
  unsigned holders; // A number of readers, or EXCLUSIVE.
  _Atomic bool lock;
  bool is_empty;
  _Atomic bool has_escaped; // Something other than its maker's own children has used it.
  bool is_promised;         // While its maker runs: it is filled, or one of the maker's children will fill it.
};

// Blocks of one size, which one worker hands out and any may give back.
struct pool {
  void *free;
  struct worker *owner;
  struct slab *slabs;
  char *fresh, *fresh_end;
  _Alignas(LINE) void *_Atomic returned;
};

enum { SMALL_CLASSES = 16, LARGEST_SMALL = SMALL_CLASSES * LINE, TASK_CLASSES = SMALL_CLASSES + 48 };

// The owner works at the bottom, and thieves take from the top.
struct deque {
  _Alignas(LINE) _Atomic long top;
  _Alignas(LINE) _Atomic long bottom;
  struct ring *_Atomic ring;
};

// What a thread runs tasks for.
struct goal {
  enum purpose { SERVE, WAIT, HOLD_BACK, EXIT } purpose;
  _Atomic bool *flag; // Reached when this is set, or without one when no more than `backlog` tasks are left.
  size_t backlog;
  const char *place;
};

// One for each thread that has used the runtime.
struct worker {
  struct scheduler *scheduler;
  struct task *current;
  long least_shared; // Children run in private only while `ready` has this many tasks for thieves.
  unsigned until_clock, until_backlog_check, nesting;
  bool pools_data;
  size_t backlog_limit, bytes_ahead;
  uint64_t last_clock;
  long profit; // In nanoseconds: what its recent thefts gained over their cost.
  size_t others_progress;
  struct worker *victim;
  const char *trace_name; // A running task may set it, to stand for its own on the timeline.

  _Alignas(LINE) _Atomic size_t spawned;
  _Atomic size_t finished;
  _Atomic bool is_held_back;

  _Alignas(LINE) struct worker *next;
  unsigned number;
  bool is_outside; // Its thread is the program's own.
  // Under the scheduler's mutex:
  bool is_attached, has_given_up;
  const struct goal *sleeps_for;
  pthread_cond_t alarm;
  pthread_t thread;

  struct deque ready;
  struct deque inbox; // What its thread spawned outside any task. That is taken oldest first.
  struct pool data_pools[SMALL_CLASSES], task_pools[TASK_CLASSES];
};

struct scheduler {
  struct worker *_Atomic workers;
  unsigned thread_count;
  bool is_memory_checked; // Each data segment comes from `malloc`, so that a checker sees it.
  struct trace *trace;
  pthread_key_t key;
  _Atomic bool has_threads, is_stopping;
  _Atomic unsigned sleepers, sleeping_waiters;

  _Alignas(LINE) _Atomic unsigned searchers;
  _Atomic unsigned awake; // The threads that have a goal, and do not sleep.
  pthread_mutex_t mutex;  // Only to sleep and to wake.
};

#define each_worker(name, scheduler) \
  (struct worker *name = load((scheduler)->workers, acquire); name; name = name->next)

// scheduler.cbc
extern _Thread_local struct worker *__cbc_worker __attribute__((tls_model("initial-exec")));
__attribute__((cold)) struct worker *__cbc_attach_thread(void);
void __cbc_start_threads(struct scheduler *);
// Without a format, the cause has been printed.
__attribute__((cold, noreturn, format(printf, 1, 2))) void __cbc_stop_tasks(const char *format, ...);

// sharing.cbc
struct scheduler *__cbc_shared_scheduler(struct scheduler *offered);

// pool.cbc
void *__cbc_map_pages(size_t size);
void __cbc_refill_pool(struct pool *, size_t block_size);
void __cbc_visit_tasks(struct scheduler *, void visit(struct task *, void *), void *context);
void __cbc_unmap_tasks(struct scheduler *);

// data.cbc
void __cbc_free_large_data(struct data *);
__attribute__((cold)) void __cbc_lock_busy_data(struct data *);

// spawn.cbc
void *__cbc_task(const struct site *, size_t record_size);
void __cbc_spawn(void *arguments, size_t reads_end, size_t data_count);

// run.cbc. The first two give a task that became ready, if any did.
struct task *__cbc_run_task(struct worker *, struct task *);
struct task *__cbc_end_task(struct worker *, struct task *);
void __cbc_drop_made(struct worker *, struct task *);

// iterate.cbc
struct task *__cbc_run_range(struct worker *, struct task *);

// deque.cbc
__attribute__((cold)) struct ring *__cbc_grow_deque(struct deque *);

// worker.cbc
bool __cbc_work_until(struct worker *, const struct goal *);
size_t __cbc_backlog(struct scheduler *);
bool __cbc_is_reached(struct scheduler *, const struct goal *);

// sleep.cbc
bool __cbc_sleep_worker(struct worker *, const struct goal *);
void __cbc_wake_worker(struct scheduler *);
void __cbc_wake_satisfied(struct scheduler *);
bool __cbc_has_work(struct scheduler *);

// wait.cbc
void __cbc_hold_back(struct worker *);
bool __cbc_is_wait_marker(const struct site *);

// deadlock.cbc
unsigned __cbc_count_threads(struct scheduler *);
void __cbc_list_stuck_tasks(struct scheduler *, const char *wait_place);

// trace.cbc
enum moment { MADE, ENTERED, LEFT };
struct trace *__cbc_open_timeline(const char *path);
void __cbc_note_data(struct worker *, struct data *);
void __cbc_note_turns(struct worker *, struct task *, enum moment, uint64_t time);
uint64_t __cbc_note_slice(struct worker *, const struct site *, uint64_t begin, size_t indices);
void __cbc_write_timeline(struct scheduler *);

#pragma GCC visibility pop

static inline struct worker *this_worker(void) {
  struct worker *worker = __cbc_worker;
  return likely(worker) ? worker : __cbc_attach_thread();
}

static inline uint64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static inline void relax(void) {
#if defined __x86_64__
  __asm__ volatile("pause");
#elif defined __aarch64__
  __asm__ volatile("yield");
#else
  __asm__ volatile("");
#endif
}

// For a counter that only one thread writes.
static inline void count_one(_Atomic size_t *counter) { store(*counter, load(*counter, relaxed) + 1, release); }

static inline struct data *header_of(const volatile void *contents) { return (struct data *)contents - 1; }

// Only here does a plain pointer become a data segment.
static inline __data void *contents_of(struct data *data) {
  union {
    struct data *plain;
    __data void *contents;
  } pointer = {data + 1};
  return pointer.contents;
}

static inline struct turn *turns_of(struct task *task) {
  return (struct turn *)((char *)task->arguments + task->site->size);
}

static inline struct range *range_of(struct task *task) {
  return (struct range *)(turns_of(task) + task->site->data_count);
}
