// on x86_64:
#include "lanes.h"

static void singles(__m128 x, __m128 y) {
  CHECK(_mm_mul_ps(x, y), f32, a.f32[i] * b.f32[i]);
  CHECK(_mm_sub_ss(x, y), f32, i ? a.f32[i] : a.f32[0] - b.f32[0]);
  CHECK(_mm_min_ps(x, y), f32, a.f32[i] < b.f32[i] ? a.f32[i] : b.f32[i]);
  CHECK(_mm_sqrt_ps(_mm_mul_ps(x, x)), u32, a.u32[i] & 0x7fffffff);
  CHECK(_mm_cmple_ps(x, y), i32, -(a.f32[i] <= b.f32[i]));
  CHECK(_mm_cmpngt_ss(x, y), i32, i ? a.i32[i] : -!(a.f32[0] > b.f32[0]));
  CHECK(_mm_shuffle_ps(x, y, _MM_SHUFFLE(0, 1, 2, 3)), f32, (i < 2 ? a : b).f32[3 - i]);
  CHECK(_mm_movehl_ps(x, y), f32, i < 2 ? b.f32[i + 2] : a.f32[i]);
  CHECK(_mm_loadr_ps(a.f32), f32, a.f32[3 - i]);
  CHECK(_mm_cvttps_epi32(x), i32, (int)a.f32[i]);
  CHECK(_mm_cvtps_pd(x), f64, a.f32[i]);
  CHECK(_mm_cvtepi32_ps(a.integers), f32, a.i32[i]);
  CHECK(_mm_cvtpi8_ps(a.half), f32, a.i8[i]);
  assert(_mm_comilt_ss(x, y) == (a.f32[0] < b.f32[0]) && _mm_movemask_ps(x) >> 3 == (a.f32[3] < 0));
}

static void doubles(__m128d x, __m128d y) {
  CHECK(_mm_add_pd(x, y), f64, a.f64[i] + b.f64[i]);
  CHECK(_mm_max_sd(x, y), f64, i || a.f64[0] > b.f64[0] ? a.f64[i] : b.f64[0]);
  CHECK(_mm_xor_pd(x, y), u64, a.u64[i] ^ b.u64[i]);
  CHECK(_mm_shuffle_pd(x, y, 1), f64, i ? b.f64[0] : a.f64[1]);
  CHECK(_mm_loadh_pd(x, b.f64), f64, (i ? b : a).f64[0]);
  CHECK(_mm_cvtpd_ps(x), f32, i < 2 ? a.f64[i] : 0);
  CHECK(_mm_cvtepi32_pd(a.integers), f64, a.i32[i]);
  assert(_mm_cvttsd_si64(x) == (long long)a.f64[0]);
}

static double random_value(void) { return (int)(random_bits() % 64 - 32) / 4.0; }

int main(void) {
  for (int round = 0; round < 50; round++) {
    for (int i = 0; i < 4; i++) a.f32[i] = random_value(), b.f32[i] = random_value();
    singles(a.floats, b.floats);
    for (int i = 0; i < 2; i++) a.f64[i] = random_value(), b.f64[i] = random_value();
    doubles(a.doubles, b.doubles);
  }

  __m128 rows[4];
  for (int i = 0; i < 4; i++) rows[i] = _mm_set1_ps(i);
  _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
  CHECK(rows[2], f32, i);
  CHECK(_mm_cmpunord_ps(rows[0], _mm_setr_ps(0, __builtin_nanf(""), 0, 0)), i32, -(i == 1));

  volatile float half_way = 2.5f, too_large = 3e9f;
  assert(_mm_cvtss_si32(_mm_set_ss(half_way)) == 2 && _mm_cvttss_si32(_mm_set_ss(too_large)) == INT32_MIN);
  _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
  assert(_MM_GET_ROUNDING_MODE() == _MM_ROUND_UP && _mm_cvtss_si32(_mm_set_ss(half_way)) == 3);
}
