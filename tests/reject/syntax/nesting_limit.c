#define TEN(x) x x x x x x x x x x
#define MANY(x) TEN(TEN(TEN(TEN(x))))
int deep = MANY(!) 1; // error: nested more than 4000 levels deep
