// A macro's own name is not expanded again, even when pasting makes it; pasted onto more, it is a new name.
#include <stdio.h>

#define TEXT_(...) #__VA_ARGS__
#define TEXT(...) TEXT_(__VA_ARGS__)
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)

static int count = 1;
#define count (cou##nt + 10)

#define item item
#define item_size 4
#define self(x) self##x
#define self_1 7

int main(void) {
  printf("%d %d %d\n", count, JOIN(item, _size), self(_1));
  puts(TEXT(self()(_1)));
  puts(TEXT(JOIN_(JOIN, _)(a, b)));
}

// output: 11 4 7
// output: self(_1)
// output: JOIN_(a, b)
