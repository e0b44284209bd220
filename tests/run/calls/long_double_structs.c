// Structs of long double are passed in memory, aligned to 16; one that holds a single one returns in st(0).
#include <stdio.h>

struct one { long double x; };
struct two { long double x, y; };
struct tagged { char tag; long double x; };
union either { long double x; int n; };

__attribute__((noinline)) struct one halve(struct one v) { return (struct one){v.x / 2}; }
__attribute__((noinline)) struct two swap(struct two v) { return (struct two){v.y, v.x}; }
__attribute__((noinline)) union either negate(union either v) { return (union either){-v.x}; }

__attribute__((noinline)) struct tagged late(int a, int b, int c, int d, int e, int f, struct tagged v) {
  v.x += a + b + c + d + e + f;
  return v;
}

int main(void) {
  struct two t = swap((struct two){1.25L, 2.5L});
  struct tagged g = late(1, 2, 3, 4, 5, 6, (struct tagged){'k', 0.5L});
  printf("%.19Lf %Lg %Lg %c %Lg\n", halve((struct one){0.1L}).x, t.x, t.y, g.tag, g.x);
  // An unused result must still be popped from the x87 stack, which has eight places.
  for (volatile int i = 0; i < 20; i++)
    halve((struct one){i});
  printf("%Lg %Lg\n", halve((struct one){3}).x, negate((union either){4}).x);
}

// output: 0.0500000000000000000 2.5 1.25 k 21.5
// output: 1.5 -4
