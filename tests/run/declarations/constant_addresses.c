// Two objects have different addresses, while a weak name may have none and an alias shares one.
#include <stdio.h>

int first, second[2];
extern int again __attribute__((alias("first")));
int are_same = &first == &second[1], differ = &first != second;

#pragma weak absent
void absent(void);
static void missing(void) __attribute__((weakref("nowhere")));

int main(void) {
  printf("%d %d\n", are_same, differ);
  printf("%d %d\n", __builtin_constant_p(absent != 0), __builtin_constant_p(missing != 0));
  printf("%d %d\n", absent ? 1 : 0, missing ? 1 : 0);
  printf("%d\n", &again == &first ? 1 : 0);
}

// output: 0 1
// output: 0 0
// output: 0 0
// output: 1
