#define four(x) x x x x
#if four(four(four(four(four(four(!)))))) 1 // error: nested more than 2048 deep
#endif
