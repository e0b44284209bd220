/* The thread sanitizer's library, for synchronisation that it cannot see. */
#ifndef __CBCC_SANITIZER_TSAN_H
#define __CBCC_SANITIZER_TSAN_H

#include <sanitizer/common_interface_defs.h>

void __tsan_acquire(void *);
void __tsan_release(void *);

void __tsan_mutex_create(void *, unsigned);
void __tsan_mutex_destroy(void *, unsigned);
void __tsan_mutex_pre_lock(void *, unsigned);
void __tsan_mutex_post_lock(void *, unsigned, int);
int __tsan_mutex_pre_unlock(void *, unsigned);
void __tsan_mutex_post_unlock(void *, unsigned);

void *__tsan_get_current_fiber(void);
void *__tsan_create_fiber(unsigned);
void __tsan_destroy_fiber(void *);
void __tsan_switch_to_fiber(void *, unsigned);
void __tsan_set_fiber_name(void *, const char *);

/* A program may define these. */
const char *__tsan_default_options(void);
const char *__tsan_default_suppressions(void);

#endif
