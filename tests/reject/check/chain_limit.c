#define twice(x) x x
#define many(x) twice(twice(twice(twice(twice(twice(x))))))
int sum(int n) { return many(many(many(n +))) n; } // error: longer than the limit of 250000
