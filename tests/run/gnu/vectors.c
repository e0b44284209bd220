#include <assert.h>
#include <string.h>

typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
typedef long wide __attribute__((vector_size(32)));
#define SAME(value, ...) assert(!memcmp((__typeof__(value)[]){value}, &(__typeof__(value)){__VA_ARGS__}, sizeof(value)))

ints counting = {1, 2, 3, 4};
__attribute__((noinline)) floats halved(floats value) { return value / 2; }

int main(void) {
  SAME(counting * counting + 1, 2, 5, 10, 17);
  SAME(counting > 2, 0, 0, -1, -1);
  SAME(-counting << counting, -2, -8, -24, -64);
  SAME(halved(__builtin_convertvector(counting, floats)), 0.5, 1, 1.5, 2);
  SAME(__builtin_shufflevector(counting, ~counting, 3, 0, 4, 7), 4, 1, -2, -5);
  SAME(__builtin_shuffle(counting, counting), 2, 3, 4, 1);
  assert(((ints)(floats){1})[0] == 0x3f800000);
  wide large = {5};
  for (int lane = 1; lane < 4; lane++) large[lane] += counting[lane];
  large %= 3;
  SAME(large, 2, 2, 0, 1);
}
