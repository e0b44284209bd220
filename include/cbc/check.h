/* A model checker, which runs every interleaving of some chains. See docs/model-checking.md. */
#ifndef __CBC_CHECK_H
#define __CBC_CHECK_H

#include <cbc/meta.h>
#include <stdio.h>

enum cbc_verdict {
  CBC_PASSED,
  CBC_DEADLOCK,
  CBC_VIOLATION,  /* an invariant or an outcome does not hold */
  CBC_CRASH,      /* a step aborted, faulted or exited */
  CBC_INCOMPLETE, /* memory ran out first */
  CBC_INVALID     /* the model breaks a rule of the checker */
};

/* It starts as zeros. */
struct cbc_check {
  size_t memory_limit;     /* in bytes; by default half of what the machine or its container has */
  double progress_seconds; /* between the lines on stderr; by default 2, and never if negative */
  FILE *report;            /* by default stdout */

  /* What `cbc_check_run` found. `depth` is the length of the trace, or else of the longest shortest path. */
  size_t states, transitions, depth;

  struct __cbc_model *__model;
};

/* The meta segment of the code that is checked. Outside a check, it only resumes. */
__code cbc_check_step(struct cbc_jump *jump);

/* Adds a chain, as in `cbc_check_chain(&check, think(3))`. They are numbered from zero. */
#define cbc_check_chain(check, ...) cbc_check_add(check, cbc_pending(__VA_ARGS__), 0)
/* The same for a chain that may wait for ever once the others have ended. */
#define cbc_check_server(check, ...) cbc_check_add(check, cbc_pending(__VA_ARGS__), 1)
void cbc_check_add(struct cbc_check *check, const struct cbc_jump *first, int is_server);

/* Names an object that steps change, or `count` of them at a pointer. */
#define cbc_check_share(check, object) __cbc_check_share(check, #object, (void *)&(object), cbc_type_of(object), 1, 0)
#define cbc_check_share_array(check, pointer, count) \
  __cbc_check_share(check, #pointer, (void *)(pointer), cbc_type_of(*(pointer)), count, 1)
void __cbc_check_share(struct cbc_check *, const char *, void *, const struct cbc_type *, size_t, int);

/* A `bool (void)` function that must hold in every state, or in each where only servers remain. */
#define cbc_check_invariant(check, function) __cbc_check_require(check, #function, function, 0)
#define cbc_check_outcome(check, function) __cbc_check_require(check, #function, function, 1)
void __cbc_check_require(struct cbc_check *, const char *, _Bool (*)(void), int);

/* Searches, writes the report, puts the shared memory back as it was, and forgets the model. */
enum cbc_verdict cbc_check_run(struct cbc_check *check);

/* For steps: a number below `count`. A check tries each, and outside one it is random. */
int cbc_choose(int count);

/* For invariants: how many chains will enter `segment` next, and one chain's jump, which is null if it has ended. */
int cbc_check_at(__code (*segment)());
const struct cbc_jump *cbc_check_jump(int chain);

#endif
