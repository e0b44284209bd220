// The jump replaces the frame pointer, and must still find a buffer that is in its own frame.
#include <string.h>

__attribute__((noinline)) static void leave(void **buffer, int size) {
  char varying[size];
  void *copy[5];
  memcpy(copy, buffer, sizeof copy);
  memset(buffer, 0, sizeof copy);
  __asm__("" : : "r"(varying));
  __builtin_longjmp(copy, 1);
}

int main(void) {
  void *buffer[5];
  if (__builtin_setjmp(buffer)) return 0;
  leave(buffer, 3);
  return 1;
}
