// However ranges and members are mixed, a value is evaluated once.
#include <assert.h>

struct pair { int a, b; };
static int calls, marks;
static struct pair make(void) { return (struct pair){++calls, 7}; }

int main(void) {
  struct { int bits : 4; struct pair pair; } grid[2][3] = {
      [0 ... 1][0 ... 2].pair = make(),
      [0 ... 1][1 ... 2].bits = (++marks, -3),
  };
  assert(calls == 1 && marks == 1 && grid[1][0].bits == 0);
  for (int i = 0; i < 6; i++) assert(grid[i / 3][i % 3].pair.a == 1 && grid[i / 3][i % 3].pair.b == 7);
  assert(grid[0][1].bits == -3 && grid[1][2].bits == -3);
}
