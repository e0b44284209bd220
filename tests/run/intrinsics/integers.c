// on x86_64:
#include "lanes.h"

static int clamp(int value, int least, int most) { return value < least ? least : value > most ? most : value; }

static int distance(int first) {
  int sum = 0;
  for (int i = first; i < first + 8; i++) sum += abs(a.u8[i] - b.u8[i]);
  return sum;
}

#define BOTH(wide, narrow, lanes, lane) \
  CHECK(_mm_##wide(x, y), lanes, lane); \
  CHECK(_mm_##narrow(a.half, b.half), lanes, lane)

static void arithmetic(__m128i x, __m128i y) {
  BOTH(add_epi8, add_pi8, u8, a.u8[i] + b.u8[i]);
  BOTH(sub_epi32, sub_pi32, u32, a.u32[i] - b.u32[i]);
  BOTH(add_epi64, add_si64, u64, a.u64[i] + b.u64[i]);
  BOTH(adds_epi8, adds_pi8, i8, clamp(a.i8[i] + b.i8[i], -128, 127));
  BOTH(subs_epu16, subs_pu16, u16, clamp(a.u16[i] - b.u16[i], 0, 65535));
  BOTH(mullo_epi16, mullo_pi16, i16, a.i16[i] * b.i16[i]);
  BOTH(mulhi_epi16, mulhi_pi16, i16, a.i16[i] * b.i16[i] >> 16);
  BOTH(mulhi_epu16, mulhi_pu16, u16, (uint32_t)a.u16[i] * b.u16[i] >> 16);
  BOTH(mul_epu32, mul_su32, u64, (uint64_t)a.u32[2 * i] * b.u32[2 * i]);
  BOTH(madd_epi16, madd_pi16, u32, (int64_t)a.i16[2 * i] * b.i16[2 * i] + a.i16[2 * i + 1] * b.i16[2 * i + 1]);
  BOTH(avg_epu8, avg_pu8, u8, (a.u8[i] + b.u8[i] + 1) / 2);
  BOTH(sad_epu8, sad_pu8, u64, distance(8 * i));
  BOTH(max_epi16, max_pi16, i16, a.i16[i] > b.i16[i] ? a.i16[i] : b.i16[i]);
  BOTH(min_epu8, min_pu8, u8, a.u8[i] < b.u8[i] ? a.u8[i] : b.u8[i]);
  BOTH(andnot_si128, andnot_si64, u64, ~a.u64[i] & b.u64[i]);
  BOTH(cmpeq_epi8, cmpeq_pi8, i8, -(a.i8[i] == b.i8[i]));
  BOTH(cmpgt_epi32, cmpgt_pi32, i32, -(a.i32[i] > b.i32[i]));
}

static void rearranging(__m128i x, __m128i y) {
  BOTH(unpacklo_epi8, unpacklo_pi8, u8, (i & 1 ? b : a).u8[i / 2]);
  CHECK(_mm_unpackhi_epi16(x, y), u16, (i & 1 ? b : a).u16[4 + i / 2]);
  CHECK(_mm_packs_epi32(x, y), i16, clamp((i < 4 ? a : b).i32[i % 4], -32768, 32767));
  CHECK(_mm_packus_epi16(x, y), u8, clamp((i < 8 ? a : b).i16[i % 8], 0, 255));
  CHECK(_mm_packs_pi16(a.half, b.half), i8, clamp((i < 4 ? a : b).i16[i % 4], -128, 127));
  CHECK(_mm_shuffle_epi32(x, _MM_SHUFFLE(0, 1, 2, 3)), u32, a.u32[3 - i]);
  CHECK(_mm_shufflehi_epi16(x, 0x1b), u16, a.u16[i < 4 ? i : 11 - i]);
  CHECK(_mm_shuffle_pi16(a.half, 0x1b), u16, a.u16[3 - i]);
  CHECK(_mm_slli_si128(x, 3), u8, i < 3 ? 0 : a.u8[i - 3]);
  CHECK(_mm_srli_si128(x, 5), u8, i > 10 ? 0 : a.u8[i + 5]);
  CHECK(_mm_srli_si128(x, 200), u8, 0);
  CHECK(_mm_insert_epi16(x, -2, 6), i16, i == 6 ? -2 : a.i16[i]);
  CHECK(_mm_set_epi32(3, 2, 1, 0), i32, i);
  assert(_mm_extract_epi16(x, 5) == a.u16[5]);
  for (int i = 0; i < 16; i++) assert((_mm_movemask_epi8(x) >> i & 1) == (a.i8[i] < 0));
}

static void shifts(__m128i x, int count) {
  CHECK(_mm_slli_epi16(x, count), u16, count > 15 ? 0 : a.u16[i] << count);
  CHECK(_mm_srai_epi32(x, count), i32, a.i32[i] >> clamp(count, 0, 31));
  CHECK(_mm_srl_epi64(x, _mm_cvtsi32_si128(count)), u64, count > 63 ? 0 : a.u64[i] >> count);
  CHECK(_mm_srli_pi32(a.half, count), u32, count > 31 ? 0 : a.u32[i] >> count);
}

static void memory(__m128i x, __m128i y) {
  _Alignas(16) char bytes[32] = {0};
  _mm_maskmoveu_si128(x, y, bytes + 1);
  _mm_mfence();
  CHECK(_mm_loadu_si128((__m128i *)(bytes + 1)), u8, b.i8[i] < 0 ? a.u8[i] : 0);
  _mm_storeu_si128((__m128i *)(bytes + 3), x);
  CHECK(_mm_loadl_epi64((__m128i *)(bytes + 4)), u8, i < 8 ? a.u8[i + 1] : 0);
  _mm_stream_si128((__m128i *)bytes, y);
  _mm_sfence();
  _mm_clflush(bytes);
  _mm_prefetch(bytes, _MM_HINT_T0);
  CHECK(_mm_load_si128((__m128i *)bytes), u8, b.u8[i]);
}

int main(void) {
  for (int round = 0; round < 70; round++) {
    for (int i = 0; i < 16; i++) {
      a.u8[i] = random_bits() % 4 ? random_bits() : 0;
      b.u8[i] = random_bits() % 4 ? random_bits() : a.u8[i];
    }
    arithmetic(a.integers, b.integers);
    rearranging(a.integers, b.integers);
    shifts(a.integers, round);
    memory(a.integers, b.integers);
  }
  _mm_empty();
  _mm_pause();

  unsigned sum;
  assert(_addcarry_u32(1, -1u, 0, &sum) == 1 && sum == 0 && _subborrow_u32(1, 5, 2, &sum) == 0 && sum == 2);
  assert(_rotl(0x80000001, 4) == 0x18 && _bit_scan_reverse(40) == 5 && __rdtsc() != 0);
}
