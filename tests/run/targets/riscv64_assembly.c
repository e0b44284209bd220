// on riscv64: -mcpu=sifive-u74
// with: riscv64_assembly.aux.S
#include <assert.h>

long triple(long);

static int sign(long value) {
  __asm__ goto("beqz %0, %l[zero]; bltz %0, %l[negative]" : : "r"(value) : : negative, zero);
  return 1;
negative:
  return -1;
zero:
  return 0;
}

__attribute__((target("arch=+zbb"))) static long ones(long value) {
  __asm__("cpop %0, %0" : "+r"(value));
  return value;
}

int main(void) {
  assert(sign(-5) == -1 && sign(0) == 0 && sign(5) == 1 && triple(14) == 42 && ones(0x70f) == 7);
  int cells[2] = {0, 1}, old;
  __asm__("amoswap.w %0, %z2, %1" : "=r"(old), "+A"(cells[1]) : "rJ"(0));
  assert(old == 1 && cells[1] == 0);
  __asm__("add%i2 %0, %1, %2" : "=r"(old) : "r"(old), "rI"(2047) : "t0", "s2", "fs1", "ra");
  __asm__("sw %1, %0" : "=m"(cells[1]) : "r"(old));
  double root;
  __asm__("fsqrt.d %0, %1" : "=f"(root) : "f"(6.25));
  register long fixed __asm__("a3") = 1;
  __asm__("slli a3, a3, %1" : "+r"(fixed) : "K"(5));
  assert(cells[1] == 2048 && root == 2.5 && fixed == 32);
}
