// A variable that is writable where it is defined keeps what a file that declares it `const` stores in it.
// with: store_to_extern_const.aux.c
// output: 42
#include <stdio.h>

extern int *const state;
static int answer = 42;

int main(void) {
  *(int **)&state = &answer;
  __asm__ volatile("" ::: "memory");
  printf("%d\n", *state);
}
