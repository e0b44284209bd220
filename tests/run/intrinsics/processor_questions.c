// on x86_64:
// The built-in questions about the processor agree with the cpuid instruction.
#include <assert.h>
#include <cpuid.h>

int main(void) {
  unsigned a, b, c, d;
  __builtin_cpu_init();
  __cpuid(0, a, b, c, d);
  assert(__builtin_cpu_is("intel") == (b == 0x756e6547) && __builtin_cpu_is("amd") == (b == 0x68747541));
  __cpuid(1, a, b, c, d);
  assert(__builtin_cpu_supports("sse2") && !__builtin_cpu_supports("avx5124fmaps"));
  assert(__builtin_cpu_supports("sse4.2") == (c >> 20 & 1) && __builtin_cpu_supports("aes") == (c >> 25 & 1));
  assert(__builtin_cpu_supports("movbe") == (c >> 22 & 1) && __builtin_cpu_supports("rdrnd") == (c >> 30 & 1));
}
