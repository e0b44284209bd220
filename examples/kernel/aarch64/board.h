// qemu's `virt` board with an AArch64 processor.

enum { ARGUMENT_REGISTER = 0, NUMBER_REGISTER = 8, STACK_REGISTER = 31 };

static inline long system_call(long number, const void *argument) {
  register long x0 __asm__("x0") = (long)argument;
  register long x8 __asm__("x8") = number;
  __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8) : "memory", "cc");
  return x0;
}

// Whether the trap was a system call. If so, the frame goes on after it.
static inline int accept_system_call(struct frame *frame) {
  unsigned long syndrome;
  __asm__ volatile("mrs %0, esr_el1" : "=r"(syndrome));
  return syndrome >> 26 == 0x15;
}

static inline void put_byte(char byte) {
  volatile unsigned *uart = (unsigned *)0x09000000;
  while (uart[6] & 1 << 5) continue;
  uart[0] = byte;
}

static inline _Noreturn void power_off(void) {
  register long request __asm__("x0") = 0x84000008;
  for (;;) __asm__ volatile("hvc 0" : : "r"(request));
}
