/* The SSE2 intrinsics. */
#ifndef __CBCC_EMMINTRIN_H
#define __CBCC_EMMINTRIN_H

#include <xmmintrin.h>

typedef double __m128d __attribute__((__vector_size__(16), __may_alias__));
typedef double __m128d_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef long long __m128i __attribute__((__vector_size__(16), __may_alias__));
typedef long long __m128i_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));

/* Arithmetic. A name that ends in `_sd` works on the lowest lane, and keeps the others of its first operand. */
__CBCC_INLINE __m128d _mm_add_pd(__m128d __a, __m128d __b) { return __a + __b; }
__CBCC_INLINE __m128d _mm_add_sd(__m128d __a, __m128d __b) {
  __a[0] += __b[0];
  return __a;
}
__CBCC_INLINE __m128d _mm_sub_pd(__m128d __a, __m128d __b) { return __a - __b; }
__CBCC_INLINE __m128d _mm_sub_sd(__m128d __a, __m128d __b) {
  __a[0] -= __b[0];
  return __a;
}
__CBCC_INLINE __m128d _mm_mul_pd(__m128d __a, __m128d __b) { return __a * __b; }
__CBCC_INLINE __m128d _mm_mul_sd(__m128d __a, __m128d __b) {
  __a[0] *= __b[0];
  return __a;
}
__CBCC_INLINE __m128d _mm_div_pd(__m128d __a, __m128d __b) { return __a / __b; }
__CBCC_INLINE __m128d _mm_div_sd(__m128d __a, __m128d __b) {
  __a[0] /= __b[0];
  return __a;
}
__CBCC_INLINE __m128d _mm_min_pd(__m128d __a, __m128d __b) { return __cbcc_min_pd(__a, __b); }
__CBCC_INLINE __m128d _mm_min_sd(__m128d __a, __m128d __b) { return __cbcc_min_sd(__a, __b); }
__CBCC_INLINE __m128d _mm_max_pd(__m128d __a, __m128d __b) { return __cbcc_max_pd(__a, __b); }
__CBCC_INLINE __m128d _mm_max_sd(__m128d __a, __m128d __b) { return __cbcc_max_sd(__a, __b); }
__CBCC_INLINE __m128d _mm_sqrt_pd(__m128d __a) { return __cbcc_sqrt_pd(__a); }
__CBCC_INLINE __m128d _mm_sqrt_sd(__m128d __a, __m128d __b) {
  __a[0] = __cbcc_sqrt_sd(__b[0]);
  return __a;
}
__CBCC_INLINE __m128d _mm_and_pd(__m128d __a, __m128d __b) { return (__m128d)((__v2di)__a & (__v2di)__b); }
__CBCC_INLINE __m128d _mm_andnot_pd(__m128d __a, __m128d __b) { return (__m128d)(~(__v2di)__a & (__v2di)__b); }
__CBCC_INLINE __m128d _mm_or_pd(__m128d __a, __m128d __b) { return (__m128d)((__v2di)__a | (__v2di)__b); }
__CBCC_INLINE __m128d _mm_xor_pd(__m128d __a, __m128d __b) { return (__m128d)((__v2di)__a ^ (__v2di)__b); }

/* Comparison */
__CBCC_INLINE __m128d _mm_move_sd(__m128d __a, __m128d __b) {
  __a[0] = __b[0];
  return __a;
}
__CBCC_INLINE __m128d __cbcc_mask_sd(__m128d __a, int __x) {
  __v2di __r = (__v2di)__a;
  __r[0] = -__x;
  return (__m128d)__r;
}
__CBCC_INLINE __m128d _mm_cmpeq_pd(__m128d __a, __m128d __b) { return (__m128d)(__a == __b); }
__CBCC_INLINE __m128d _mm_cmpeq_sd(__m128d __a, __m128d __b) { return __cbcc_mask_sd(__a, __a[0] == __b[0]); }
__CBCC_INLINE __m128d _mm_cmpneq_pd(__m128d __a, __m128d __b) { return (__m128d)(__a != __b); }
__CBCC_INLINE __m128d _mm_cmpneq_sd(__m128d __a, __m128d __b) { return __cbcc_mask_sd(__a, __a[0] != __b[0]); }
__CBCC_INLINE __m128d _mm_cmplt_pd(__m128d __a, __m128d __b) { return (__m128d)(__a < __b); }
__CBCC_INLINE __m128d _mm_cmplt_sd(__m128d __a, __m128d __b) { return __cbcc_mask_sd(__a, __a[0] < __b[0]); }
__CBCC_INLINE __m128d _mm_cmple_pd(__m128d __a, __m128d __b) { return (__m128d)(__a <= __b); }
__CBCC_INLINE __m128d _mm_cmple_sd(__m128d __a, __m128d __b) { return __cbcc_mask_sd(__a, __a[0] <= __b[0]); }
__CBCC_INLINE __m128d _mm_cmpgt_pd(__m128d __a, __m128d __b) { return (__m128d)(__a > __b); }
__CBCC_INLINE __m128d _mm_cmpgt_sd(__m128d __a, __m128d __b) { return __cbcc_mask_sd(__a, __a[0] > __b[0]); }
__CBCC_INLINE __m128d _mm_cmpge_pd(__m128d __a, __m128d __b) { return (__m128d)(__a >= __b); }
__CBCC_INLINE __m128d _mm_cmpge_sd(__m128d __a, __m128d __b) { return __cbcc_mask_sd(__a, __a[0] >= __b[0]); }
__CBCC_INLINE __m128d _mm_cmpnlt_pd(__m128d __a, __m128d __b) { return (__m128d)~(__a < __b); }
__CBCC_INLINE __m128d _mm_cmpnlt_sd(__m128d __a, __m128d __b) { return __cbcc_mask_sd(__a, !(__a[0] < __b[0])); }
__CBCC_INLINE __m128d _mm_cmpnle_pd(__m128d __a, __m128d __b) { return (__m128d)~(__a <= __b); }
__CBCC_INLINE __m128d _mm_cmpnle_sd(__m128d __a, __m128d __b) { return __cbcc_mask_sd(__a, !(__a[0] <= __b[0])); }
__CBCC_INLINE __m128d _mm_cmpngt_pd(__m128d __a, __m128d __b) { return (__m128d)~(__a > __b); }
__CBCC_INLINE __m128d _mm_cmpngt_sd(__m128d __a, __m128d __b) { return __cbcc_mask_sd(__a, !(__a[0] > __b[0])); }
__CBCC_INLINE __m128d _mm_cmpnge_pd(__m128d __a, __m128d __b) { return (__m128d)~(__a >= __b); }
__CBCC_INLINE __m128d _mm_cmpnge_sd(__m128d __a, __m128d __b) { return __cbcc_mask_sd(__a, !(__a[0] >= __b[0])); }
__CBCC_INLINE __m128d _mm_cmpord_pd(__m128d __a, __m128d __b) { return (__m128d)((__a == __a) & (__b == __b)); }
__CBCC_INLINE __m128d _mm_cmpord_sd(__m128d __a, __m128d __b) {
  return __cbcc_mask_sd(__a, (__a[0] == __a[0]) & (__b[0] == __b[0]));
}
__CBCC_INLINE __m128d _mm_cmpunord_pd(__m128d __a, __m128d __b) { return (__m128d)((__a != __a) | (__b != __b)); }
__CBCC_INLINE __m128d _mm_cmpunord_sd(__m128d __a, __m128d __b) {
  return __cbcc_mask_sd(__a, (__a[0] != __a[0]) | (__b[0] != __b[0]));
}
__CBCC_INLINE int _mm_comieq_sd(__m128d __a, __m128d __b) { return __a[0] == __b[0]; }
__CBCC_INLINE int _mm_comineq_sd(__m128d __a, __m128d __b) { return __a[0] != __b[0]; }
__CBCC_INLINE int _mm_comilt_sd(__m128d __a, __m128d __b) { return __a[0] < __b[0]; }
__CBCC_INLINE int _mm_comile_sd(__m128d __a, __m128d __b) { return __a[0] <= __b[0]; }
__CBCC_INLINE int _mm_comigt_sd(__m128d __a, __m128d __b) { return __a[0] > __b[0]; }
__CBCC_INLINE int _mm_comige_sd(__m128d __a, __m128d __b) { return __a[0] >= __b[0]; }
__CBCC_INLINE int _mm_ucomieq_sd(__m128d __a, __m128d __b) { return __a[0] == __b[0]; }
__CBCC_INLINE int _mm_ucomineq_sd(__m128d __a, __m128d __b) { return __a[0] != __b[0]; }
__CBCC_INLINE int _mm_ucomilt_sd(__m128d __a, __m128d __b) { return __a[0] < __b[0]; }
__CBCC_INLINE int _mm_ucomile_sd(__m128d __a, __m128d __b) { return __a[0] <= __b[0]; }
__CBCC_INLINE int _mm_ucomigt_sd(__m128d __a, __m128d __b) { return __a[0] > __b[0]; }
__CBCC_INLINE int _mm_ucomige_sd(__m128d __a, __m128d __b) { return __a[0] >= __b[0]; }
__CBCC_INLINE int _mm_movemask_pd(__m128d __a) { return __cbcc_movemask_pd(__a); }

/* Making and rearranging vectors */
__CBCC_INLINE __m128d _mm_set_pd(double __e1, double __e0) { return (__m128d){__e0, __e1}; }
__CBCC_INLINE __m128d _mm_setr_pd(double __e0, double __e1) { return (__m128d){__e0, __e1}; }
__CBCC_INLINE __m128d _mm_set1_pd(double __x) { return (__m128d){__x, __x}; }
__CBCC_INLINE __m128d _mm_set_sd(double __x) { return (__m128d){__x, 0}; }
__CBCC_INLINE __m128d _mm_setzero_pd(void) { return (__m128d){0, 0}; }
__CBCC_INLINE __m128d _mm_unpacklo_pd(__m128d __a, __m128d __b) { return __builtin_shufflevector(__a, __b, 0, 2); }
__CBCC_INLINE __m128d _mm_unpackhi_pd(__m128d __a, __m128d __b) { return __builtin_shufflevector(__a, __b, 1, 3); }
#define _MM_SHUFFLE2(e1, e0) (((e1) << 1) | (e0))
#define _mm_shuffle_pd(a, b, order) \
  ((__m128d)__builtin_shufflevector((__v2df)(a), (__v2df)(b), (order) & 1, 2 + (((order) >> 1) & 1)))

/* Memory */
__CBCC_INLINE __m128d _mm_load_pd(const double *__p) { return *(const __m128d *)__p; }
__CBCC_INLINE __m128d _mm_loadu_pd(const double *__p) {
  __m128d __r;
  __builtin_memcpy(&__r, (const char *)__p, 16);
  return __r;
}
__CBCC_INLINE __m128d _mm_load_sd(const double *__p) {
  double __x;
  __builtin_memcpy(&__x, (const char *)__p, 8);
  return (__m128d){__x, 0};
}
__CBCC_INLINE __m128d _mm_load1_pd(const double *__p) { return _mm_set1_pd(_mm_load_sd(__p)[0]); }
__CBCC_INLINE __m128d _mm_loadr_pd(const double *__p) {
  __m128d __a = _mm_load_pd(__p);
  return __builtin_shufflevector(__a, __a, 1, 0);
}
__CBCC_INLINE __m128d _mm_loadl_pd(__m128d __a, const double *__p) {
  __builtin_memcpy(&__a, (const char *)__p, 8);
  return __a;
}
__CBCC_INLINE void _mm_storel_pd(double *__p, __m128d __a) { __builtin_memcpy((char *)__p, &__a, 8); }
__CBCC_INLINE __m128d _mm_loadh_pd(__m128d __a, const double *__p) {
  __builtin_memcpy((char *)&__a + 8, (const char *)__p, 8);
  return __a;
}
__CBCC_INLINE void _mm_storeh_pd(double *__p, __m128d __a) { __builtin_memcpy((char *)__p, (char *)&__a + 8, 8); }
__CBCC_INLINE void _mm_store_pd(double *__p, __m128d __a) { *(__m128d *)__p = __a; }
__CBCC_INLINE void _mm_storeu_pd(double *__p, __m128d __a) { __builtin_memcpy((char *)__p, &__a, 16); }
__CBCC_INLINE void _mm_store_sd(double *__p, __m128d __a) { __builtin_memcpy((char *)__p, &__a, 8); }
__CBCC_INLINE void _mm_store1_pd(double *__p, __m128d __a) { _mm_storeu_pd(__p, _mm_set1_pd(__a[0])); }
__CBCC_INLINE void _mm_storer_pd(double *__p, __m128d __a) {
  _mm_store_pd(__p, __builtin_shufflevector(__a, __a, 1, 0));
}
__CBCC_INLINE void _mm_stream_pd(double *__p, __m128d __a) {
  __asm__("movntpd %1, %0" : "=m"(*(__m128d *)__p) : "x"(__a));
}

/* Conversions */
__CBCC_INLINE double _mm_cvtsd_f64(__m128d __a) { return __a[0]; }
__CBCC_INLINE int _mm_cvtsd_si32(__m128d __a) { return __cbcc_cvtsd_si32(__a); }
__CBCC_INLINE int _mm_cvttsd_si32(__m128d __a) { return __cbcc_cvttsd_si32(__a); }
__CBCC_INLINE __m128d _mm_cvtsi32_sd(__m128d __a, int __x) {
  __a[0] = (double)__x;
  return __a;
}
__CBCC_INLINE long long _mm_cvtsd_si64(__m128d __a) { return __cbcc_cvtsd_si64(__a); }
__CBCC_INLINE long long _mm_cvttsd_si64(__m128d __a) { return __cbcc_cvttsd_si64(__a); }
__CBCC_INLINE __m128d _mm_cvtsi64_sd(__m128d __a, long long __x) {
  __a[0] = (double)__x;
  return __a;
}
__CBCC_INLINE __m64 _mm_cvtpd_pi32(__m128d __a) { return __cbcc_narrow((__v2di)__cbcc_cvtpd_i32(__a)); }
__CBCC_INLINE __m64 _mm_cvttpd_pi32(__m128d __a) { return __cbcc_narrow((__v2di)__cbcc_cvttpd_i32(__a)); }
__CBCC_INLINE __m128i _mm_cvtps_epi32(__m128 __a) { return (__m128i)__cbcc_cvtps_i32(__a); }
__CBCC_INLINE __m128i _mm_cvttps_epi32(__m128 __a) { return (__m128i)__cbcc_cvttps_i32(__a); }
__CBCC_INLINE __m128i _mm_cvtpd_epi32(__m128d __a) { return (__m128i)__cbcc_cvtpd_i32(__a); }
__CBCC_INLINE __m128i _mm_cvttpd_epi32(__m128d __a) { return (__m128i)__cbcc_cvttpd_i32(__a); }
__CBCC_INLINE __m128 _mm_cvtepi32_ps(__m128i __a) { return __builtin_convertvector((__v4si)__a, __v4sf); }
__CBCC_INLINE __m128d _mm_cvtpi32_pd(__m64 __a) { return __builtin_convertvector(__a, __v2df); }
__CBCC_INLINE __m128d _mm_cvtepi32_pd(__m128i __a) { return _mm_cvtpi32_pd(__cbcc_narrow(__a)); }
__CBCC_INLINE __m128 _mm_cvtpd_ps(__m128d __a) { return __cbcc_cvtpd_ps(__a); }
__CBCC_INLINE __m128d _mm_cvtps_pd(__m128 __a) { return (__m128d){(double)__a[0], (double)__a[1]}; }
__CBCC_INLINE __m128 _mm_cvtsd_ss(__m128 __a, __m128d __b) {
  __a[0] = (float)__b[0];
  return __a;
}
__CBCC_INLINE __m128d _mm_cvtss_sd(__m128d __a, __m128 __b) {
  __a[0] = (double)__b[0];
  return __a;
}
__CBCC_INLINE int _mm_cvtsi128_si32(__m128i __a) { return ((__v4si)__a)[0]; }
__CBCC_INLINE long long _mm_cvtsi128_si64(__m128i __a) { return __a[0]; }
__CBCC_INLINE __m128i _mm_cvtsi32_si128(int __x) { return (__m128i)(__v4si){__x, 0, 0, 0}; }
__CBCC_INLINE __m128i _mm_cvtsi64_si128(long long __x) { return (__m128i){__x, 0}; }
__CBCC_INLINE __m64 _mm_movepi64_pi64(__m128i __a) { return __cbcc_narrow(__a); }
__CBCC_INLINE __m128i _mm_movpi64_epi64(__m64 __a) { return __cbcc_widen(__a); }
__CBCC_INLINE __m128i _mm_move_epi64(__m128i __a) { return (__m128i){__a[0], 0}; }
__CBCC_INLINE __m128d _mm_castps_pd(__m128 __a) { return (__m128d)__a; }
__CBCC_INLINE __m128i _mm_castps_si128(__m128 __a) { return (__m128i)__a; }
__CBCC_INLINE __m128 _mm_castpd_ps(__m128d __a) { return (__m128)__a; }
__CBCC_INLINE __m128i _mm_castpd_si128(__m128d __a) { return (__m128i)__a; }
__CBCC_INLINE __m128 _mm_castsi128_ps(__m128i __a) { return (__m128)__a; }
__CBCC_INLINE __m128d _mm_castsi128_pd(__m128i __a) { return (__m128d)__a; }

/* Integer arithmetic, logic and comparison */
__CBCC_INLINE __m128i _mm_adds_epi8(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_adds_i8((__v16qs)__a, (__v16qs)__b);
}
__CBCC_INLINE __m128i _mm_adds_epu8(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_adds_u8((__v16qs)__a, (__v16qs)__b);
}
__CBCC_INLINE __m128i _mm_subs_epi8(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_subs_i8((__v16qs)__a, (__v16qs)__b);
}
__CBCC_INLINE __m128i _mm_subs_epu8(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_subs_u8((__v16qs)__a, (__v16qs)__b);
}
__CBCC_INLINE __m128i _mm_adds_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_adds_i16((__v8hi)__a, (__v8hi)__b);
}
__CBCC_INLINE __m128i _mm_adds_epu16(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_adds_u16((__v8hi)__a, (__v8hi)__b);
}
__CBCC_INLINE __m128i _mm_subs_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_subs_i16((__v8hi)__a, (__v8hi)__b);
}
__CBCC_INLINE __m128i _mm_subs_epu16(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_subs_u16((__v8hi)__a, (__v8hi)__b);
}
__CBCC_INLINE __m128i _mm_madd_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_madd_i16((__v8hi)__a, (__v8hi)__b);
}
__CBCC_INLINE __m128i _mm_mulhi_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_mulhi_i16((__v8hi)__a, (__v8hi)__b);
}
__CBCC_INLINE __m128i _mm_mulhi_epu16(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_mulhi_u16((__v8hi)__a, (__v8hi)__b);
}
__CBCC_INLINE __m128i _mm_avg_epu8(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_avg_u8((__v16qs)__a, (__v16qs)__b);
}
__CBCC_INLINE __m128i _mm_avg_epu16(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_avg_u16((__v8hi)__a, (__v8hi)__b);
}
__CBCC_INLINE __m128i _mm_sad_epu8(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_sad_u8((__v16qs)__a, (__v16qs)__b);
}
__CBCC_INLINE __m128i _mm_max_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_max_i16((__v8hi)__a, (__v8hi)__b);
}
__CBCC_INLINE __m128i _mm_max_epu8(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_max_u8((__v16qs)__a, (__v16qs)__b);
}
__CBCC_INLINE __m128i _mm_min_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_min_i16((__v8hi)__a, (__v8hi)__b);
}
__CBCC_INLINE __m128i _mm_min_epu8(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_min_u8((__v16qs)__a, (__v16qs)__b);
}
__CBCC_INLINE __m128i _mm_packs_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_packs_i16((__v8hi)__a, (__v8hi)__b);
}
__CBCC_INLINE __m128i _mm_packs_epi32(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_packs_i32((__v4si)__a, (__v4si)__b);
}
__CBCC_INLINE __m128i _mm_packus_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__cbcc_packus_i16((__v8hi)__a, (__v8hi)__b);
}
__CBCC_INLINE __m128i _mm_mul_epu32(__m128i __a, __m128i __b) {
  __v2du __mask = {0xffffffffU, 0xffffffffU};
  return (__m128i)(((__v2du)__a & __mask) * ((__v2du)__b & __mask));
}
__CBCC_INLINE __m64 _mm_mul_su32(__m64 __a, __m64 __b) {
  return __cbcc_narrow(_mm_mul_epu32(__cbcc_widen(__a), __cbcc_widen(__b)));
}
__CBCC_INLINE int _mm_movemask_epi8(__m128i __a) { return __cbcc_movemask_i8((__v16qs)__a); }
__CBCC_INLINE __m128i _mm_add_epi8(__m128i __a, __m128i __b) { return (__m128i)((__v16qu)__a + (__v16qu)__b); }
__CBCC_INLINE __m128i _mm_add_epi16(__m128i __a, __m128i __b) { return (__m128i)((__v8hu)__a + (__v8hu)__b); }
__CBCC_INLINE __m128i _mm_add_epi32(__m128i __a, __m128i __b) { return (__m128i)((__v4su)__a + (__v4su)__b); }
__CBCC_INLINE __m128i _mm_add_epi64(__m128i __a, __m128i __b) { return (__m128i)((__v2du)__a + (__v2du)__b); }
__CBCC_INLINE __m128i _mm_sub_epi8(__m128i __a, __m128i __b) { return (__m128i)((__v16qu)__a - (__v16qu)__b); }
__CBCC_INLINE __m128i _mm_sub_epi16(__m128i __a, __m128i __b) { return (__m128i)((__v8hu)__a - (__v8hu)__b); }
__CBCC_INLINE __m128i _mm_sub_epi32(__m128i __a, __m128i __b) { return (__m128i)((__v4su)__a - (__v4su)__b); }
__CBCC_INLINE __m128i _mm_sub_epi64(__m128i __a, __m128i __b) { return (__m128i)((__v2du)__a - (__v2du)__b); }
__CBCC_INLINE __m128i _mm_mullo_epi16(__m128i __a, __m128i __b) { return (__m128i)((__v8hu)__a * (__v8hu)__b); }
__CBCC_INLINE __m128i _mm_and_si128(__m128i __a, __m128i __b) { return __a & __b; }
__CBCC_INLINE __m128i _mm_andnot_si128(__m128i __a, __m128i __b) { return ~__a & __b; }
__CBCC_INLINE __m128i _mm_or_si128(__m128i __a, __m128i __b) { return __a | __b; }
__CBCC_INLINE __m128i _mm_xor_si128(__m128i __a, __m128i __b) { return __a ^ __b; }
__CBCC_INLINE __m128i _mm_cmpeq_epi8(__m128i __a, __m128i __b) { return (__m128i)((__v16qs)__a == (__v16qs)__b); }
__CBCC_INLINE __m128i _mm_cmpeq_epi16(__m128i __a, __m128i __b) { return (__m128i)((__v8hi)__a == (__v8hi)__b); }
__CBCC_INLINE __m128i _mm_cmpeq_epi32(__m128i __a, __m128i __b) { return (__m128i)((__v4si)__a == (__v4si)__b); }
__CBCC_INLINE __m128i _mm_cmpgt_epi8(__m128i __a, __m128i __b) { return (__m128i)((__v16qs)__a > (__v16qs)__b); }
__CBCC_INLINE __m128i _mm_cmpgt_epi16(__m128i __a, __m128i __b) { return (__m128i)((__v8hi)__a > (__v8hi)__b); }
__CBCC_INLINE __m128i _mm_cmpgt_epi32(__m128i __a, __m128i __b) { return (__m128i)((__v4si)__a > (__v4si)__b); }
__CBCC_INLINE __m128i _mm_cmplt_epi8(__m128i __a, __m128i __b) { return (__m128i)((__v16qs)__a < (__v16qs)__b); }
__CBCC_INLINE __m128i _mm_cmplt_epi16(__m128i __a, __m128i __b) { return (__m128i)((__v8hi)__a < (__v8hi)__b); }
__CBCC_INLINE __m128i _mm_cmplt_epi32(__m128i __a, __m128i __b) { return (__m128i)((__v4si)__a < (__v4si)__b); }

/* Interleaving */
__CBCC_INLINE __m128i _mm_unpacklo_epi8(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_shufflevector((__v16qs)__a, (__v16qs)__b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22,
      7, 23);
}
__CBCC_INLINE __m128i _mm_unpackhi_epi8(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_shufflevector((__v16qs)__a, (__v16qs)__b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14,
      30, 15, 31);
}
__CBCC_INLINE __m128i _mm_unpacklo_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_shufflevector((__v8hi)__a, (__v8hi)__b, 0, 8, 1, 9, 2, 10, 3, 11);
}
__CBCC_INLINE __m128i _mm_unpackhi_epi16(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_shufflevector((__v8hi)__a, (__v8hi)__b, 4, 12, 5, 13, 6, 14, 7, 15);
}
__CBCC_INLINE __m128i _mm_unpacklo_epi32(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_shufflevector((__v4si)__a, (__v4si)__b, 0, 4, 1, 5);
}
__CBCC_INLINE __m128i _mm_unpackhi_epi32(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_shufflevector((__v4si)__a, (__v4si)__b, 2, 6, 3, 7);
}
__CBCC_INLINE __m128i _mm_unpacklo_epi64(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_shufflevector((__v2di)__a, (__v2di)__b, 0, 2);
}
__CBCC_INLINE __m128i _mm_unpackhi_epi64(__m128i __a, __m128i __b) {
  return (__m128i)__builtin_shufflevector((__v2di)__a, (__v2di)__b, 1, 3);
}

/* Making vectors. `set` names the highest lane first, and `setr` the lowest. */
__CBCC_INLINE __m128i _mm_setzero_si128(void) { return (__m128i){0, 0}; }
__CBCC_INLINE __m128i _mm_set_epi8(char __e15, char __e14, char __e13, char __e12, char __e11, char __e10, char __e9,
    char __e8, char __e7, char __e6, char __e5, char __e4, char __e3, char __e2, char __e1, char __e0) {
  return (__m128i)(__v16qi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11, __e12, __e13,
      __e14, __e15};
}
__CBCC_INLINE __m128i _mm_setr_epi8(char __e0, char __e1, char __e2, char __e3, char __e4, char __e5, char __e6,
    char __e7, char __e8, char __e9, char __e10, char __e11, char __e12, char __e13, char __e14, char __e15) {
  return (__m128i)(__v16qi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11, __e12, __e13,
      __e14, __e15};
}
__CBCC_INLINE __m128i _mm_set1_epi8(char __x) {
  return (__m128i)(__v16qi){__x, __x, __x, __x, __x, __x, __x, __x, __x, __x, __x, __x, __x, __x, __x, __x};
}
__CBCC_INLINE __m128i _mm_set_epi16(short __e7, short __e6, short __e5, short __e4, short __e3, short __e2, short __e1,
    short __e0) {
  return (__m128i)(__v8hi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
}
__CBCC_INLINE __m128i _mm_setr_epi16(short __e0, short __e1, short __e2, short __e3, short __e4, short __e5, short __e6,
    short __e7) {
  return (__m128i)(__v8hi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
}
__CBCC_INLINE __m128i _mm_set1_epi16(short __x) { return (__m128i)(__v8hi){__x, __x, __x, __x, __x, __x, __x, __x}; }
__CBCC_INLINE __m128i _mm_set_epi32(int __e3, int __e2, int __e1, int __e0) {
  return (__m128i)(__v4si){__e0, __e1, __e2, __e3};
}
__CBCC_INLINE __m128i _mm_setr_epi32(int __e0, int __e1, int __e2, int __e3) {
  return (__m128i)(__v4si){__e0, __e1, __e2, __e3};
}
__CBCC_INLINE __m128i _mm_set1_epi32(int __x) { return (__m128i)(__v4si){__x, __x, __x, __x}; }
__CBCC_INLINE __m128i _mm_set_epi64x(long long __e1, long long __e0) { return (__m128i){__e0, __e1}; }
__CBCC_INLINE __m128i _mm_set1_epi64x(long long __x) { return (__m128i){__x, __x}; }
__CBCC_INLINE __m128i _mm_set_epi64(__m64 __e1, __m64 __e0) { return __cbcc_join(__e0, __e1); }
__CBCC_INLINE __m128i _mm_setr_epi64(__m64 __e0, __m64 __e1) { return __cbcc_join(__e0, __e1); }
__CBCC_INLINE __m128i _mm_set1_epi64(__m64 __x) { return __cbcc_join(__x, __x); }

/* Shifts and shuffles */
__CBCC_INLINE __m128i _mm_sll_epi16(__m128i __a, __m128i __count) {
  return (__m128i)__cbcc_sll_i16((__v8hi)__a, (__v8hi)__count);
}
__CBCC_INLINE __m128i _mm_slli_epi16(__m128i __a, int __count) {
  return (__m128i)__cbcc_slli_i16((__v8hi)__a, __count);
}
__CBCC_INLINE __m128i _mm_sll_epi32(__m128i __a, __m128i __count) {
  return (__m128i)__cbcc_sll_i32((__v4si)__a, (__v4si)__count);
}
__CBCC_INLINE __m128i _mm_slli_epi32(__m128i __a, int __count) {
  return (__m128i)__cbcc_slli_i32((__v4si)__a, __count);
}
__CBCC_INLINE __m128i _mm_sll_epi64(__m128i __a, __m128i __count) {
  return (__m128i)__cbcc_sll_i64((__v2di)__a, (__v2di)__count);
}
__CBCC_INLINE __m128i _mm_slli_epi64(__m128i __a, int __count) {
  return (__m128i)__cbcc_slli_i64((__v2di)__a, __count);
}
__CBCC_INLINE __m128i _mm_srl_epi16(__m128i __a, __m128i __count) {
  return (__m128i)__cbcc_srl_i16((__v8hi)__a, (__v8hi)__count);
}
__CBCC_INLINE __m128i _mm_srli_epi16(__m128i __a, int __count) {
  return (__m128i)__cbcc_srli_i16((__v8hi)__a, __count);
}
__CBCC_INLINE __m128i _mm_srl_epi32(__m128i __a, __m128i __count) {
  return (__m128i)__cbcc_srl_i32((__v4si)__a, (__v4si)__count);
}
__CBCC_INLINE __m128i _mm_srli_epi32(__m128i __a, int __count) {
  return (__m128i)__cbcc_srli_i32((__v4si)__a, __count);
}
__CBCC_INLINE __m128i _mm_srl_epi64(__m128i __a, __m128i __count) {
  return (__m128i)__cbcc_srl_i64((__v2di)__a, (__v2di)__count);
}
__CBCC_INLINE __m128i _mm_srli_epi64(__m128i __a, int __count) {
  return (__m128i)__cbcc_srli_i64((__v2di)__a, __count);
}
__CBCC_INLINE __m128i _mm_sra_epi16(__m128i __a, __m128i __count) {
  return (__m128i)__cbcc_sra_i16((__v8hi)__a, (__v8hi)__count);
}
__CBCC_INLINE __m128i _mm_srai_epi16(__m128i __a, int __count) {
  return (__m128i)__cbcc_srai_i16((__v8hi)__a, __count);
}
__CBCC_INLINE __m128i _mm_sra_epi32(__m128i __a, __m128i __count) {
  return (__m128i)__cbcc_sra_i32((__v4si)__a, (__v4si)__count);
}
__CBCC_INLINE __m128i _mm_srai_epi32(__m128i __a, int __count) {
  return (__m128i)__cbcc_srai_i32((__v4si)__a, __count);
}
__CBCC_INLINE int _mm_extract_epi16(__m128i __a, int __lane) { return ((__v8hu)__a)[__lane & 7]; }
__CBCC_INLINE __m128i _mm_insert_epi16(__m128i __a, int __x, int __lane) {
  __v8hi __r = (__v8hi)__a;
  __r[__lane & 7] = (short)__x;
  return (__m128i)__r;
}
#define __cbcc_bytes_from(low, high, first) \
  ((__m128i)__builtin_shufflevector((__v16qi)(low), (__v16qi)(high), (first), (first) + 1, (first) + 2, (first) + 3, \
      (first) + 4, (first) + 5, (first) + 6, (first) + 7, (first) + 8, (first) + 9, (first) + 10, (first) + 11, \
      (first) + 12, (first) + 13, (first) + 14, (first) + 15))
#define __cbcc_byte_count(count) (((count) & 0xff) < 16 ? (int)((count) & 0xff) : 16)
#define _mm_slli_si128(a, count) __cbcc_bytes_from(_mm_setzero_si128(), a, 16 - __cbcc_byte_count(count))
#define _mm_srli_si128(a, count) __cbcc_bytes_from(a, _mm_setzero_si128(), __cbcc_byte_count(count))
#define _mm_shuffle_epi32(a, order) \
  ((__m128i)__builtin_shufflevector((__v4si)(a), (__v4si)_mm_setzero_si128(), (order) & 3, ((order) >> 2) & 3, \
      ((order) >> 4) & 3, ((order) >> 6) & 3))
#define _mm_shufflelo_epi16(a, order) \
  ((__m128i)__builtin_shufflevector((__v8hi)(a), (__v8hi)_mm_setzero_si128(), (order) & 3, ((order) >> 2) & 3, \
      ((order) >> 4) & 3, ((order) >> 6) & 3, 4, 5, 6, 7))
#define _mm_shufflehi_epi16(a, order) \
  ((__m128i)__builtin_shufflevector((__v8hi)(a), (__v8hi)_mm_setzero_si128(), 0, 1, 2, 3, 4 + ((order) & 3), 4 + \
      (((order) >> 2) & 3), 4 + (((order) >> 4) & 3), 4 + (((order) >> 6) & 3)))

/* Integers in memory */
__CBCC_INLINE __m128i _mm_load_si128(const __m128i *__p) { return *__p; }
__CBCC_INLINE void _mm_store_si128(__m128i *__p, __m128i __a) { *__p = __a; }
__CBCC_INLINE __m128i _mm_loadu_si128(const __m128i_u *__p) {
  __m128i __r;
  __builtin_memcpy(&__r, (const char *)__p, 16);
  return __r;
}
__CBCC_INLINE void _mm_storeu_si128(__m128i_u *__p, __m128i __a) { __builtin_memcpy((char *)__p, &__a, 16); }
__CBCC_INLINE __m128i _mm_loadl_epi64(const __m128i_u *__p) {
  long long __x;
  __builtin_memcpy(&__x, (const char *)__p, 8);
  return (__m128i){__x, 0};
}
__CBCC_INLINE void _mm_storel_epi64(__m128i_u *__p, __m128i __a) { __builtin_memcpy((char *)__p, &__a, 8); }
__CBCC_INLINE __m128i _mm_loadu_si64(const void *__p) {
  long long __x;
  __builtin_memcpy(&__x, (const char *)__p, 8);
  return (__m128i){__x, 0};
}
__CBCC_INLINE void _mm_storeu_si64(void *__p, __m128i __a) { __builtin_memcpy((char *)__p, &__a, 8); }
__CBCC_INLINE __m128i _mm_loadu_si32(const void *__p) {
  unsigned __x;
  __builtin_memcpy(&__x, (const char *)__p, 4);
  return (__m128i){__x, 0};
}
__CBCC_INLINE void _mm_storeu_si32(void *__p, __m128i __a) { __builtin_memcpy((char *)__p, &__a, 4); }
__CBCC_INLINE __m128i _mm_loadu_si16(const void *__p) {
  unsigned short __x;
  __builtin_memcpy(&__x, (const char *)__p, 2);
  return (__m128i){__x, 0};
}
__CBCC_INLINE void _mm_storeu_si16(void *__p, __m128i __a) { __builtin_memcpy((char *)__p, &__a, 2); }
__CBCC_INLINE void _mm_maskmoveu_si128(__m128i __a, __m128i __mask, char *__p) {
  __cbcc_maskmove((__v16qs)__a, (__v16qs)__mask, __p);
}
__CBCC_INLINE void _mm_stream_si128(__m128i *__p, __m128i __a) { __asm__("movntdq %1, %0" : "=m"(*__p) : "x"(__a)); }
__CBCC_INLINE void _mm_stream_si32(int *__p, int __x) { __asm__("movnti %1, %0" : "=m"(*__p) : "r"(__x)); }
__CBCC_INLINE void _mm_stream_si64(long long *__p, long long __x) { __asm__("movnti %1, %0" : "=m"(*__p) : "r"(__x)); }
__CBCC_INLINE void _mm_clflush(const void *__p) { __cbcc_clflush(__p); }
__CBCC_INLINE void _mm_lfence(void) { __cbcc_lfence(); }
__CBCC_INLINE void _mm_mfence(void) { __cbcc_mfence(); }

/* Other names for the same */
#define _mm_set_pd1 _mm_set1_pd
#define _mm_load_pd1 _mm_load1_pd
#define _mm_store_pd1 _mm_store1_pd
#define _mm_undefined_pd _mm_setzero_pd
#define _mm_cvtsd_si64x _mm_cvtsd_si64
#define _mm_cvttsd_si64x _mm_cvttsd_si64
#define _mm_cvtsi64x_sd _mm_cvtsi64_sd
#define _mm_undefined_si128 _mm_setzero_si128
#define _mm_bslli_si128 _mm_slli_si128
#define _mm_bsrli_si128 _mm_srli_si128
#define _mm_cvtsi128_si64x _mm_cvtsi128_si64
#define _mm_cvtsi64x_si128 _mm_cvtsi64_si128

#endif
