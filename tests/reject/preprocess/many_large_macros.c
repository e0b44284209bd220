#define twice(x) x x
#define many(x) twice(twice(twice(twice(twice(x)))))
#define million many(many(many(many(;))))
void f(void) { million million million million million } // error: grow past the limit
