// No file system takes a name of 320 letters.
#define PASTE(a) a##a##a##a
#define LONGER(a) PASTE(a)
#define QUOTE(a) #a
#define NAME(a) QUOTE(a)
#include NAME(LONGER(LONGER(LONGER(abcde)))) // error: cannot read
