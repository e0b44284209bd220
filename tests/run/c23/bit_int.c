// flags: -std=c23
#include <assert.h>
#include <stdarg.h>
#include <stdckdint.h>

static_assert(sizeof(_BitInt(7)) == 1 && sizeof(_BitInt(33)) == 8 && sizeof(_BitInt(100)) == 16);
static_assert(_Generic(3wb + 3wb, _BitInt(3): 1, default: 0), "there is no promotion");

static _BitInt(100) last(int count, ...) {
  va_list list;
  va_start(list);
  _BitInt(100) value = 0;
  while (count--) value = va_arg(list, _BitInt(100));
  va_end(list);
  return value;
}

int main() {
  volatile unsigned _BitInt(3) tiny = 7;
  tiny++;
  assert(tiny == 0 && (unsigned _BitInt(3))(tiny - 1uwb) == 7);
  volatile int sixty_five = 65;
  assert((_BitInt(7))sixty_five == -63);
  _BitInt(100) big = -((_BitInt(100))1 << sixty_five);
  assert(big / 4 == -9223372036854775808wb && (double)big == -0x1p65);
  assert(last(4, big, big, big, big + 1) == big + 1);
  struct { _BitInt(20) field : 5; } holder = {-3};
  assert(holder.field == -3);
  int sum;
  assert(ckd_add(&sum, 2147483647, 1) && !ckd_mul(&sum, 6, 7) && sum == 42);
}
