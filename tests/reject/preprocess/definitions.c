#define // error: expected a macro name
#define defined // error: cannot be the name of a macro
#define a(x, x) // error: two parameters named `x`
#define b(x y) // error: expected `,` or `)`
#define c(x) #y // error: a macro parameter after `#`
#define d ## x // error: a token on each side
#define e(x) x ## // error: a token on each side
#define f(...) __VA_OPT__(__VA_OPT__()) // error: cannot appear inside
#define g(...) __VA_OPT__(x // error: to close `__VA_OPT__`
#defne h // error: unknown directive `#defne`
int x;
