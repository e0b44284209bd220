// flags: -Wundef -Wdate-time
#define SAME (1 + 2)
#define SAME (1 /* alike */ + 2)
#define SAME (1+2) // warning: `SAME` is redefined
#undef __TIMESTAMP__ // warning: is a built-in macro
#define plain(x) __VA_ARGS__ // warning: whose last parameter is `...`
#if UNSET // warning: `UNSET` is not defined
#elif 0x7fffffffffffffff + 1 // warning: integer overflow
#endif UNSET // warning: extra tokens
#warning take care // warning: #warning take care
#pragma GCC warning "careful" // warning: careful
#pragma message("one " "two") // warning: one two
#pragma push_macro(SAME) // warning: needs a string
#pragma GCC system_header // warning: no effect outside a header
#define text(x) #x
const char *backslash = text(\); // warning: which is dropped
const char *date = __DATE__; // warning: reproducible
