/* What every sanitizer's library offers. */
#ifndef __CBCC_SANITIZER_COMMON_H
#define __CBCC_SANITIZER_COMMON_H

#include <stddef.h>
#include <stdint.h>

void __sanitizer_print_stack_trace(void);
void __sanitizer_set_death_callback(void (*)(void));
void __sanitizer_set_report_path(const char *);
void __sanitizer_set_report_fd(void *);
void __sanitizer_report_error_summary(const char *);
void __sanitizer_symbolize_pc(void *, const char *, char *, size_t);
void __sanitizer_annotate_contiguous_container(const void *, const void *, const void *, const void *);
void __sanitizer_start_switch_fiber(void **, const void *, size_t);
void __sanitizer_finish_switch_fiber(void *, const void **, size_t *);

#endif
