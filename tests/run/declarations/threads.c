// Atomics lose no update, and each thread has its own thread-locals.
// flags: -pthread
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 4, ROUNDS = 5000 };
_Atomic int counted;
_Atomic double measured;
_Atomic struct pair { int up, down; } both;
atomic_flag lock = ATOMIC_FLAG_INIT;
long guarded, synced;
_Thread_local int own = 10;

static void *work(void *unused) {
  static __thread char zeroed[64];
  for (int round = 0; round < ROUNDS; round++) {
    counted++, own++, measured += 0.5;
    __sync_fetch_and_add(&synced, 2);
    struct pair seen = both, next;
    do next = (struct pair){seen.up + 1, seen.down - 1};
    while (!atomic_compare_exchange_weak(&both, &seen, next));
    while (atomic_flag_test_and_set_explicit(&lock, memory_order_acquire)) sched_yield();
    guarded++;
    atomic_flag_clear_explicit(&lock, memory_order_release);
  }
  assert(own == 10 + ROUNDS && zeroed[63]++ == 0);
  return unused;
}

int main(void) {
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], 0, work, 0);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], 0);
  struct pair end = both;
  assert(counted == 20000 && measured == 10000 && synced == 40000 && guarded == 20000);
  assert(end.up == 20000 && end.down == -20000 && own == 10);

  long cells[4], *_Atomic cursor = cells;
  assert(atomic_fetch_add(&cursor, 2) == cells && ++cursor == cells + 3);
  unsigned char bits = 0x0f;
  assert(__atomic_nand_fetch(&bits, 3, __ATOMIC_RELAXED) == 0xfc);
  assert(__sync_val_compare_and_swap(&bits, 0xfc, 1) == 0xfc && bits == 1);
}
