struct node { int value; };

foo x; // error: unknown type name `foo`
foo reported_once;
static bar *y; // error: unknown type name `bar`
node head; // error: write `struct node`
struct holder { size_t length; }; // error: include `<stddef.h>`
void take(int a, baz); // error: unknown type name `baz`

void f(void *p) {
  FILE *file = p; // error: include `<stdio.h>`
  uint32_t word; // error: include `<stdint.h>`
  p = (widget *)p; // error: unknown type name `widget`
}
