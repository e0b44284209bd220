/* The address sanitizer's library, for allocators and collectors. */
#ifndef __CBCC_SANITIZER_ASAN_H
#define __CBCC_SANITIZER_ASAN_H

#include <sanitizer/common_interface_defs.h>

void __asan_poison_memory_region(const volatile void *, size_t);
void __asan_unpoison_memory_region(const volatile void *, size_t);
int __asan_address_is_poisoned(const volatile void *);
void *__asan_region_is_poisoned(void *, size_t);
void __asan_describe_address(void *);
void __asan_report_error(void *, void *, void *, void *, int, size_t);
void __asan_set_error_report_callback(void (*)(const char *));
void __asan_handle_no_return(void);
void *__asan_get_current_fake_stack(void);
void *__asan_addr_is_in_fake_stack(void *, void *, void **, void **);

/* A program may define these. */
const char *__asan_default_options(void);
void __asan_on_error(void);

#ifdef __SANITIZE_ADDRESS__
#define ASAN_POISON_MEMORY_REGION(start, size) __asan_poison_memory_region(start, size)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) __asan_unpoison_memory_region(start, size)
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif

#endif
