// qemu's `virt` board with a RISC-V processor.

enum { ARGUMENT_REGISTER = 10, NUMBER_REGISTER = 17, STACK_REGISTER = 2 };

static inline long system_call(long number, const void *argument) {
  register long a0 __asm__("a0") = (long)argument;
  register long a7 __asm__("a7") = number;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a7) : "memory");
  return a0;
}

// Whether the trap was a system call. If so, the frame goes on after it.
static inline int accept_system_call(struct frame *frame) {
  unsigned long cause;
  __asm__ volatile("csrr %0, mcause" : "=r"(cause));
  if (cause == 8) frame->pc += 4;
  return cause == 8;
}

static inline void put_byte(char byte) {
  volatile char *uart = (char *)0x10000000;
  while (!(uart[5] & 1 << 5)) continue;
  uart[0] = byte;
}

static inline _Noreturn void power_off(void) {
  for (;;) *(volatile unsigned *)0x100000 = 0x5555;
}
