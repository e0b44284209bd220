// flags: -std=c23
int nullptr; // error: expected a name, found `nullptr`
int asm;
constexpr extern int a = 1; // error: `extern` cannot be combined
void f(void) { static auto int b = 1; } // error: `auto` cannot be combined
