// flags: --target=riscv64-linux-gnu
__float80 extended; // error: `__float80` on this target
void pause(void) { __builtin_ia32_pause(); } // error: __builtin_ia32_pause
#if __has_builtin(__builtin_cpu_supports)
#error
#endif
void step(int other) { __builtin_va_arg(other, int); } // error: a `va_list`
