// Compares an intrinsic, lane by lane, with what scalar C computes from the same inputs.
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <x86intrin.h>

typedef union {
  __m128i integers;
  __m128 floats;
  __m128d doubles;
  __m64 half;
  int8_t i8[16];
  uint8_t u8[16];
  int16_t i16[8];
  uint16_t u16[8];
  int32_t i32[4];
  uint32_t u32[4];
  uint64_t u64[2];
  float f32[4];
  double f64[2];
} Vector;

static Vector a, b;

static uint32_t random_bits(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state >> 32;
}

static void compare(const char *call, const void *found, const void *wanted, size_t size) {
  if (memcmp(found, wanted, size) == 0) return;
  fprintf(stderr, "wrong result from %s\n", call);
  exit(1);
}

// `lane` is the value of lane `i`.
#define CHECK(call, lanes, lane) \
  do { \
    __auto_type found = call; \
    Vector wanted; \
    for (int i = 0; i < (int)(sizeof found / sizeof wanted.lanes[0]); i++) wanted.lanes[i] = (lane); \
    compare(#call, &found, &wanted, sizeof found); \
  } while (0)
