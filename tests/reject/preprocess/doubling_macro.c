#define twice(x) x x
#define four(x) twice(twice(twice(twice(x))))
four(four(four(four(four(four(four(four(four(four(four(;))))))))))) // error: more than the limit
