#define twice(x) x x
#define many(x) twice(twice(twice(twice(twice(twice(x))))))
int assign(int n) { return many(many(many(n =))) n; } // error: or 250000 of another kind
