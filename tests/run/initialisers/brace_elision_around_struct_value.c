// Where braces are left out, a struct value initialises a whole member of its type, at whatever depth that is.
#include <stdio.h>

struct point { int x, y; };
struct line { struct point from, to; };
struct shape { struct line edge; int colour; };
union slot { struct point point; long bits; };

static struct point at(int x, int y) { return (struct point){x, y}; }

static void show(struct shape s) {
  printf("%d %d %d %d %d\n", s.edge.from.x, s.edge.from.y, s.edge.to.x, s.edge.to.y, s.colour);
}

int main(void) {
  struct point p = {1, 2};
  struct line l = {p, 3, 4};
  struct shape shapes[] = {p, at(5, 6), 7, l, 8, 9, 10, p, 11, p};
  for (unsigned i = 0; i < sizeof shapes / sizeof *shapes; i++)
    show(shapes[i]);
  show((struct shape){.edge.to = p, 12});
  union slot slots[] = {p, at(13, 14)};
  printf("%zu %d %d\n", sizeof slots / sizeof *slots, slots[0].point.y, slots[1].point.x);
}

// output: 1 2 5 6 7
// output: 1 2 3 4 8
// output: 9 10 1 2 11
// output: 1 2 0 0 0
// output: 0 0 1 2 12
// output: 2 2 13
