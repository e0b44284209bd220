#ifndef HALF
#define HALF
#endif
after
