/* Many chains on one thread, which take turns at their gotos. See docs/meta.md. */
#ifndef __CBC_COROUTINE_H
#define __CBC_COROUTINE_H

#include <cbc/meta.h>

/* Something to wait for. It starts as zeros, and serves one thread. */
struct cbc_event {
  struct __cbc_coroutine *__first, *__last;
};

/* The meta segment that lets the next coroutine run. In a chain that is no coroutine, it only resumes. */
__code cbc_yield(struct cbc_jump *jump);

/* Adds a coroutine to this thread, as in `cbc_spawn(count(0, 10))`. */
#define cbc_spawn(...) cbc_spawn_jump(0, cbc_pending(__VA_ARGS__))
/* The same, but it starts only when woken. `goto cbc_await(&event, next(n));` thus suspends a coroutine. */
#define cbc_await(event, ...) cbc_spawn_jump(event, cbc_pending(__VA_ARGS__))
void cbc_spawn_jump(struct cbc_event *event, const struct cbc_jump *jump);

/* Wakes the coroutine that has waited longest, and says whether there was one. */
int cbc_wake(struct cbc_event *event);
void cbc_wake_all(struct cbc_event *event);
/* Drops the coroutines that wait for it. */
void cbc_cancel_all(struct cbc_event *event);

/* Runs this thread's coroutines until none can run, and gives the number that still wait. */
size_t cbc_run_coroutines(void);

#endif
