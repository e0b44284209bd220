#if !defined(SEEN)
#define SEEN
#else
again
#endif
