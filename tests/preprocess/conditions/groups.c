#define SET
#if 0
# if garbage ((
# else
#  error nested
# endif
don't "/*"
/*
#endif
*/ spliced \
#endif
#unknown
#elifdef UNSET
#elifndef SET
/* comment */ # elif 1
taken // output: taken
#elif 1 / 0
#else
#endif
