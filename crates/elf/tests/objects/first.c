#include <execinfo.h>
#include <stdio.h>

#define HIDDEN __attribute__((visibility("hidden")))

HIDDEN int crossing = 5;
HIDDEN _Thread_local int per_thread = 7;
static _Thread_local volatile int own_per_thread = 1;
static volatile int same_name = 10;
static volatile char zeros[3];
int tentative __attribute__((common));
extern int absent __attribute__((weak));

__attribute__((weak, noinline)) const char *replaced(void) { return "weak"; }
__attribute__((constructor)) static void start(void) { puts("first starts"); }

int second(int);
int through_second(int (*)(void));

__attribute__((noinline)) static int depth(void) {
  void *frames[32];
  return backtrace(frames, 32);
}

int main(int count, char **arguments) {
  (void)arguments;
  int result = second(count);
  printf("%s %d %d %d %d %d %.2f\n", replaced(), result, same_name + zeros[2], tentative, own_per_thread, !&absent,
         count * 1.25);
  puts("shared text");
  printf("%d\n", through_second(depth) - depth());
}
