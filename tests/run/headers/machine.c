// on x86_64:
#include <assert.h>
#include <cpuid.h>
#include <mm_malloc.h>
#include <unwind.h>

static _Unwind_Reason_Code count_frame(struct _Unwind_Context *context, void *count) {
  *(int *)count += _Unwind_GetIP(context) != 0;
  return _URC_NO_REASON;
}

int main(void) {
  unsigned a, b, c, d;
  assert(__get_cpuid(1, &a, &b, &c, &d) && (d & bit_SSE2));
  assert(!__get_cpuid(0x7fffffff, &a, &b, &c, &d));

  void *block = _mm_malloc(100, 4096);
  assert(block && (unsigned long)block % 4096 == 0);
  _mm_free(block);

  int frames = 0;
  _Unwind_Backtrace(count_frame, &frames);
  assert(frames >= 1);
}
