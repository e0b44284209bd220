// What the parts of the kernel share.
#pragma once
#include <stddef.h>

// A task's registers while it is not running. start.S knows this layout.
struct frame {
  unsigned long registers[32], pc;
};

#include "board.h"

enum { WRITE, YIELD, SEND, RECEIVE, EXIT, SYSTEM_CALLS };

struct message {
  char text[160];
};

struct task;
// Where a system call goes with its result.
typedef __code (*continuation)(struct task *task, long result);
typedef __code (*service)(struct task *task, continuation next);

struct task {
  struct frame frame;
  const char *name;
  enum { READY, WAITING, ENDED } state;
  // What the task does in the kernel when its turn next comes.
  service pending;
};

// trap.cbc
__code resume(struct task *task, long result);

// scheduler.cbc
__code start_tasks(void);
__code schedule(struct task *last);
void wake_all(void);

// system_calls.cbc
__code dispatch(struct task *task, continuation next);
__code succeed(struct task *task, continuation next);
__code stop(struct task *task, const char *reason);

// programs.c
void producer(void);
void consumer(void);

// library.c
void print_line(const char *speaker, const char *text);
void *memset(void *to, int byte, size_t size);
