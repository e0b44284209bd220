// output: 1 2
// output: 7
#define A 1 \
 2
A#if 1__LINE__#endif