// flags: -ffreestanding
#include <float.h>
#include <iso646.h>
#include <limits.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdckdint.h>
#include <stddef.h>
#include <stdint.h>
#include <stdnoreturn.h>

_Static_assert(INT64_MIN == -9223372036854775807 - 1 and UINT32_C(0) - 1 == UINT32_MAX, "");
_Static_assert(sizeof(int_fast16_t) == 8 and SIZE_MAX == (size_t)-1 and UINT_MAX == -1u, "");
_Static_assert(alignof(max_align_t) == 16 and offsetof(struct { char a; int b; }, b) == 4, "");

static int second(int first, ...) {
  va_list list;
  va_start(list, first);
  int value = va_arg(list, int);
  va_end(list);
  return value;
}

int main(void) {
  int sum;
  bool limits = DBL_EPSILON == 0x1p-52 and DBL_MAX == 0x1.fffffffffffffp1023 and DBL_TRUE_MIN == 0x1p-1074 and
                FLT_MIN == 0x1p-126f and LDBL_EPSILON == (LDBL_MANT_DIG == 64 ? 0x1p-63L : 0x1p-112L);
  return not(limits and second(1, 2) == 2 and ckd_add(&sum, INT_MAX, 1) and sum == INT_MIN);
}
