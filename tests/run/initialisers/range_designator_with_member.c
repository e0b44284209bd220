// A range designator may go on to a member. Its value is evaluated once, and the list continues after its last element.
#include <stdio.h>

struct entry { int key, value; };

struct entry table[5] = {[0 ... 2].value = 7, {8, 9}, [1].key = 1};

static void show(const struct entry *entries, int count) {
  for (int i = 0; i < count; i++)
    printf("%d:%d%c", entries[i].key, entries[i].value, i + 1 < count ? ' ' : '\n');
}

int main(void) {
  int next = 5;
  struct entry local[] = {[1 ... 3].key = next++};
  show(table, 5);
  show(local, sizeof local / sizeof *local);
  printf("%d\n", next);
}

// output: 0:7 1:7 0:7 8:9 0:0
// output: 0:0 5:0 5:0 5:0
// output: 6
