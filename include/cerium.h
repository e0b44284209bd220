/* Cerium's task model, on data segments: tasks with buffers, which wait for each other by name. */
#ifndef __CERIUM_H
#define __CERIUM_H

#include <cbc/data.h>

/* How many inputs, outputs and parameters a task may have, of each. */
#define CERIUM_SLOTS 8

/* A task as its code sees it. What was never set is zero. */
struct cerium_view {
  struct {
    const void *address;
    size_t size;
  } inputs[CERIUM_SLOTS];
  struct {
    void *address;
    size_t size;
  } outputs[CERIUM_SLOTS];
  long parameters[CERIUM_SLOTS];
};

typedef __code cerium_code(const struct cerium_view *, struct cbc_index);
typedef __code cerium_post(const struct cerium_view *);

/* A task as its maker sees it. The handle is valid until it is released, even after the task has ended. */
typedef __data struct __cerium_task cerium_task;

#define cerium_create(code) __cbc_cerium_create((code), #code, __CBC_PLACE)
void cerium_release(cerium_task *);

/* These come before the task is spawned. Buffers are not copied, and must last until it has ended. */
void cerium_set_input(cerium_task *, unsigned __slot, const void *__address, size_t __size);
void cerium_set_output(cerium_task *, unsigned __slot, void *__address, size_t __size);
void cerium_set_parameter(cerium_task *, unsigned __slot, long __value);
/* The continuation runs once, after the code, and counts as part of the task. It may create tasks. */
void cerium_set_post(cerium_task *, cerium_post *);
/* The other task may be spawned earlier or later, and may have ended. */
void cerium_wait_for(cerium_task *, cerium_task *__other);

/* Lets the task run, once or for each index of one to three extents. */
#define cerium_spawn(task) cerium_iterate((task), 1)
#define cerium_iterate(task, ...) __cbc_cerium_iterate((task), __CERIUM_EXTENTS(__VA_ARGS__, 1, 1, 1))

/* Run tasks until this one, or all, have ended. A task may not call them. */
#define cerium_wait(task) cbc_wait(__cbc_cerium_end(task))
#define cerium_wait_all() cbc_wait_all()

#define __CERIUM_EXTENTS(x, y, z, ...) (x), (y), (z)
cerium_task *__cbc_cerium_create(cerium_code *, const char *__name, const char *__place);
void __cbc_cerium_iterate(cerium_task *, long, long, long);
const __data void *__cbc_cerium_end(cerium_task *);

#endif
