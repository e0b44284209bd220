// on x86_64:
#include <assert.h>

__asm__(".pushsection .rodata\n.globl seven\nseven: .long 7\n.popsection");
extern const int renamed __asm__("seven");

static int sign(int value) {
  __asm__ goto("test %0, %0; js %l[negative]; jz %l2" : : "r"(value) : "cc" : negative, zero);
  return 1;
negative:
  return -1;
zero:
  return 0;
}

static unsigned doubled_or_zero(unsigned value) {
  __asm__ goto("add %0, %0; jc %l[overflow]" : "+r"(value) : : "cc" : overflow);
  return value;
overflow:
  return 0;
}

int main(void) {
  assert(renamed == 7 && sign(-5) == -1 && sign(0) == 0 && sign(5) == 1);
  assert(doubled_or_zero(21) == 42 && doubled_or_zero(0x80000001) == 0);
  unsigned long low, high;
  __asm__("mulq %3" : "=a"(low), "=d"(high) : "0"(1UL << 63), "rm"(6UL) : "cc");
  assert(low == 0 && high == 3);
  int cell = 1;
  _Bool is_zero;
  __asm__ volatile("subl %[step], %[cell]" : [cell] "+m"(cell), "=@ccz"(is_zero) : [step] "i"(1));
  assert(cell == 0 && is_zero);
  register long pinned __asm__("r10") = 9;
  __asm__("mov %%r10, %0" : "=&r"(low) : "r"(pinned));
  double root;
  __asm__("sqrtsd %1, %0" : "=x"(root) : "x"(16.0));
  assert(low == 9 && root == 4);
}
