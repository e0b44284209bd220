#include <assert.h>
#include <stdatomic.h>

struct pair { short a, b; };

int main(void) {
  atomic_int count;
  atomic_init(&count, 5);
  assert(atomic_fetch_add(&count, 2) == 5 && atomic_fetch_or(&count, 8) == 7 && atomic_load(&count) == 15);
  int expected = 0;
  assert(!atomic_compare_exchange_strong(&count, &expected, 1) && expected == 15);
  assert(atomic_compare_exchange_strong(&count, &expected, 1) && atomic_is_lock_free(&count));

  long array[4];
  _Atomic(long *) cursor = array;
  atomic_fetch_add(&cursor, 3);
  assert(atomic_fetch_sub(&cursor, 1u) == array + 3 && atomic_load(&cursor) == array + 2);

  _Atomic struct pair pair;
  atomic_store(&pair, ((struct pair){1, 2}));
  assert(atomic_exchange(&pair, ((struct pair){3, 4})).b == 2 && atomic_load(&pair).a == 3);

  _Atomic double real = 0.5;
  atomic_store(&real, atomic_load(&real) + 1);
  assert(real == 1.5);

  atomic_flag flag = ATOMIC_FLAG_INIT;
  assert(!atomic_flag_test_and_set(&flag) && atomic_flag_test_and_set(&flag));
  atomic_flag_clear(&flag);
  assert(!atomic_flag_test_and_set(&flag));
}
