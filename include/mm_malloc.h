/* Aligned allocation for vectors. */
#ifndef __CBCC_MM_MALLOC_H
#define __CBCC_MM_MALLOC_H

#include <stdlib.h>

/* Strict modes hide the library's own declaration. */
int __cbcc_posix_memalign(void **, size_t, size_t) __asm__("posix_memalign");

static __inline__ void *_mm_malloc(size_t __size, size_t __alignment) {
  void *__block;
  if (__alignment == 1 || __alignment == 2 || __alignment == 4) __alignment = sizeof(void *);
  return __cbcc_posix_memalign(&__block, __alignment, __size) == 0 ? __block : NULL;
}

static __inline__ void _mm_free(void *__block) { free(__block); }

#endif
