#define both(a, b) a b
both(1,
#undef both
#if 0
     2
#else
     3
#endif
) both // output: 1 3 both
