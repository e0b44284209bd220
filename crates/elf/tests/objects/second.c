#include <stdio.h>

#define HIDDEN __attribute__((visibility("hidden")))

extern HIDDEN int crossing;
extern HIDDEN _Thread_local int per_thread;
static _Thread_local volatile int own_per_thread = 2;
static volatile int same_name = 20;
static _Alignas(64) volatile long zeros[4];
int tentative __attribute__((common));
static const char *volatile words[] = {"shared text", "text"};

const char *replaced(void) { return "strong"; }
__attribute__((constructor)) static void start(void) { puts("second starts"); }

int second(int n) {
  volatile unsigned long address = (unsigned long)zeros;
  tentative = 3;
  printf("%s %s %.2f %lu\n", words[0], words[1], n * 2.5, address % 64);
  return crossing + per_thread + own_per_thread + same_name;
}

int through_second(int (*next)(void)) {
  volatile int result = next();
  return result;
}
