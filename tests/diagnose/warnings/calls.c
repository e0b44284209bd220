// flags: -Wall -Wextra
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct point { int x, y; };
void all(const char *, ...) __attribute__((sentinel));

size_t calls(struct point *point, char *text, char row[8], char **list) {
  char line[8];
  memset(point, 0, sizeof point); // warning: `memset` is given the size of a pointer
  strncpy(text, "abc", sizeof(text)); // warning: `strncpy` is given the size of a pointer
  memset(line, sizeof line, 0); // warning: this sets no bytes
  memset(point, 0, sizeof *point);
  memset(line, 0, sizeof line);
  memcpy(list, &text, sizeof list);
  free(line); // warning: this frees `line`
  execl("a", "b", 0); // warning: must end with a null pointer
  all("a", "b"); // warning: must end with a null pointer
  all("a", "b", NULL);
  strcpy(text, NULL); // warning: this argument of `strcpy` must not be null
  return sizeof row // warning: the size of a pointer, not of the array
         + sizeof point / sizeof point[0] // warning: it counts no elements
         + sizeof line / sizeof line[0];
}
