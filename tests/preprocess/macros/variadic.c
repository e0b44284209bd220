#define log(format, ...) f(format, ## __VA_ARGS__)
#define only(...) f(0, ## __VA_ARGS__)
#define named(first, rest...) g(rest, first)
#define optional(a, ...) f(a __VA_OPT__(, __VA_ARGS__))
#define joined(a, ...) x ## __VA_OPT__(a y) ## z #__VA_OPT__(a)
#define EMPTY
log(1) log(1,) log(1, 2, 3) // output: f(1) f(1,) f(1, 2, 3)
only() only(1) // output: f(0) f(0,1)
named(1, 2, 3) // output: g(2, 3, 1)
optional(1) optional(1, EMPTY) optional(1, 2) // output: f(1 ) f(1 ) f(1 , 2)
joined(m) joined(m, 1) // output: xz "" xm yz "m"
