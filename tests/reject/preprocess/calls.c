#define two(a, b)
#define minus(a) a ## -
two(1) // error: takes 2 arguments, but is given 1
int x = minus(+) 1; // error: pasting `+` and `-`
int y = __has_builtin; // error: needs an operand
two(1, // error: no closing `)`
