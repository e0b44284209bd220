// on aarch64: -mbranch-protection=standard -mcpu=cortex-a53
// with: aarch64_assembly.aux.S
#include <assert.h>

long triple(long);

static int sign(int value) {
  __asm__ goto("cbz %w0, %l[zero]; tbnz %w0, 31, %l[negative]" : : "r"(value) : : negative, zero);
  return 1;
negative:
  return -1;
zero:
  return 0;
}

__attribute__((target("+lse"))) static int swap(int *cell, int value) {
  __asm__("swp %w[value], %w[value], %[cell]" : [value] "+r"(value), [cell] "+Q"(*cell));
  return value;
}

int main(void) {
  assert(sign(-5) == -1 && sign(0) == 0 && sign(5) == 1 && triple(14) == 42);
  int cell = 1, is_less;
  assert(swap(&cell, 2) == 1 && cell == 2);
  __asm__("str %w1, %0" : "=m"(cell) : "rZ"(0));
  __asm__("cmp %w1, %2" : "=@cclt"(is_less) : "r"(cell), "I"(4095));
  assert(cell == 0 && is_less);
  double root;
  __asm__("fsqrt %d0, %d1" : "=w"(root) : "w"(6.25));
  typedef int lanes __attribute__((vector_size(16)));
  lanes loaded, source = {1, 2, 3, 4};
  __asm__("ld1 {%0.4s}, %1; add %0.4s, %0.4s, %0.4s" : "=w"(loaded) : "Q"(source) : "v7", "d8", "x30", "w9", "cc");
  assert(root == 2.5 && loaded[3] == 8);
  register int fixed __asm__("w3") = 0xf0;
  __asm__("and w3, w3, %1" : "+r"(fixed) : "K"(0x3c));
  assert(fixed == 0x30);
}
