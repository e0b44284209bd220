/* Data segments, and waiting for the tasks that `par goto` makes. */
#ifndef __CBC_DATA_H
#define __CBC_DATA_H

#include <stddef.h>

/* The last parameter of a segment that `iterate` runs. A dimension that has no extent is 0. */
struct cbc_index {
  long x, y, z;
};

/* An empty data segment, which one task must produce before others can use it. */
#define cbc_new(T) ((__data __typeof__(T) *)__cbc_new(sizeof(T), __alignof__(T), __CBC_PLACE, 1))
#define cbc_new_array(T, count) \
  ((__data __typeof__(T) *)__cbc_new_array((count), sizeof(T), __alignof__(T), __CBC_PLACE, 1))

/* A filled one. The rest of the arguments are its initialiser. */
#define cbc_new_value(T, ...) \
  ((__data __typeof__(T) *)__cbc_new_value(&(__typeof__(T)){__VA_ARGS__}, sizeof(T), __alignof__(T), __CBC_PLACE))

/* The number of elements that it was made with. */
size_t cbc_length(const volatile __data void *);

/* Code outside any task owns one reference to what it makes. Both ignore a null pointer. */
void cbc_retain(const volatile __data void *);
void cbc_release(const volatile __data void *);

/* Run tasks until those spawned so far on one data segment, or all, have ended. A task may not call them. */
#define cbc_wait(data) __cbc_wait((data), __CBC_PLACE)
#define cbc_wait_all() __cbc_wait_all(__CBC_PLACE)

#define __CBC_QUOTE(text) #text
#define __CBC_LINE(number) __CBC_QUOTE(number)
#define __CBC_PLACE __FILE_NAME__ ":" __CBC_LINE(__LINE__)

__data void *__cbc_new_array(size_t __count, size_t __size, size_t __align, const char *__place, int __is_empty);
__data void *__cbc_new_empty_word(size_t __size, const char *__place);
__data void *__cbc_new_filled_word(size_t __size, const char *__place);
void __cbc_wait(const volatile __data void *, const char *__place);
void __cbc_wait_all(const char *__place);

static __inline__ __data void *__cbc_new(size_t __size, size_t __align, const char *__place, int __is_empty) {
  if (__size > 8 || __align > 8) return __cbc_new_array(1, __size, __align, __place, __is_empty);
  return __is_empty ? __cbc_new_empty_word(__size, __place) : __cbc_new_filled_word(__size, __place);
}

static __inline__ __data void *__cbc_new_value(const volatile void *__value, size_t __size, size_t __align,
                                               const char *__place) {
  __data void *__made = __cbc_new(__size, __align, __place, 0);
  __builtin_memcpy(__made, (const void *)__value, __size);
  return __made;
}

#endif
