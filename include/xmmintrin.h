/* The SSE intrinsics. */
#ifndef __CBCC_XMMINTRIN_H
#define __CBCC_XMMINTRIN_H

#include <mmintrin.h>
#if __STDC_HOSTED__
#include <mm_malloc.h>
#endif

typedef float __m128 __attribute__((__vector_size__(16), __may_alias__));
typedef float __m128_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));

/* Arithmetic. A name that ends in `_ss` works on the lowest lane, and keeps the others of its first operand. */
__CBCC_INLINE __m128 _mm_add_ps(__m128 __a, __m128 __b) { return __a + __b; }
__CBCC_INLINE __m128 _mm_add_ss(__m128 __a, __m128 __b) {
  __a[0] += __b[0];
  return __a;
}
__CBCC_INLINE __m128 _mm_sub_ps(__m128 __a, __m128 __b) { return __a - __b; }
__CBCC_INLINE __m128 _mm_sub_ss(__m128 __a, __m128 __b) {
  __a[0] -= __b[0];
  return __a;
}
__CBCC_INLINE __m128 _mm_mul_ps(__m128 __a, __m128 __b) { return __a * __b; }
__CBCC_INLINE __m128 _mm_mul_ss(__m128 __a, __m128 __b) {
  __a[0] *= __b[0];
  return __a;
}
__CBCC_INLINE __m128 _mm_div_ps(__m128 __a, __m128 __b) { return __a / __b; }
__CBCC_INLINE __m128 _mm_div_ss(__m128 __a, __m128 __b) {
  __a[0] /= __b[0];
  return __a;
}
__CBCC_INLINE __m128 _mm_min_ps(__m128 __a, __m128 __b) { return __cbcc_min_ps(__a, __b); }
__CBCC_INLINE __m128 _mm_min_ss(__m128 __a, __m128 __b) { return __cbcc_min_ss(__a, __b); }
__CBCC_INLINE __m128 _mm_max_ps(__m128 __a, __m128 __b) { return __cbcc_max_ps(__a, __b); }
__CBCC_INLINE __m128 _mm_max_ss(__m128 __a, __m128 __b) { return __cbcc_max_ss(__a, __b); }
__CBCC_INLINE __m128 _mm_sqrt_ps(__m128 __a) { return __cbcc_sqrt_ps(__a); }
__CBCC_INLINE __m128 _mm_sqrt_ss(__m128 __a) {
  __a[0] = __cbcc_sqrt_ss(__a[0]);
  return __a;
}
__CBCC_INLINE __m128 _mm_rcp_ps(__m128 __a) { return __cbcc_rcp_ps(__a); }
__CBCC_INLINE __m128 _mm_rcp_ss(__m128 __a) { return __cbcc_rcp_ss(__a); }
__CBCC_INLINE __m128 _mm_rsqrt_ps(__m128 __a) { return __cbcc_rsqrt_ps(__a); }
__CBCC_INLINE __m128 _mm_rsqrt_ss(__m128 __a) { return __cbcc_rsqrt_ss(__a); }
__CBCC_INLINE __m128 _mm_and_ps(__m128 __a, __m128 __b) { return (__m128)((__v4si)__a & (__v4si)__b); }
__CBCC_INLINE __m128 _mm_andnot_ps(__m128 __a, __m128 __b) { return (__m128)(~(__v4si)__a & (__v4si)__b); }
__CBCC_INLINE __m128 _mm_or_ps(__m128 __a, __m128 __b) { return (__m128)((__v4si)__a | (__v4si)__b); }
__CBCC_INLINE __m128 _mm_xor_ps(__m128 __a, __m128 __b) { return (__m128)((__v4si)__a ^ (__v4si)__b); }

/* Comparison */
__CBCC_INLINE __m128 _mm_move_ss(__m128 __a, __m128 __b) {
  __a[0] = __b[0];
  return __a;
}
__CBCC_INLINE __m128 __cbcc_mask_ss(__m128 __a, int __x) {
  __v4si __r = (__v4si)__a;
  __r[0] = -__x;
  return (__m128)__r;
}
__CBCC_INLINE __m128 _mm_cmpeq_ps(__m128 __a, __m128 __b) { return (__m128)(__a == __b); }
__CBCC_INLINE __m128 _mm_cmpeq_ss(__m128 __a, __m128 __b) { return __cbcc_mask_ss(__a, __a[0] == __b[0]); }
__CBCC_INLINE __m128 _mm_cmpneq_ps(__m128 __a, __m128 __b) { return (__m128)(__a != __b); }
__CBCC_INLINE __m128 _mm_cmpneq_ss(__m128 __a, __m128 __b) { return __cbcc_mask_ss(__a, __a[0] != __b[0]); }
__CBCC_INLINE __m128 _mm_cmplt_ps(__m128 __a, __m128 __b) { return (__m128)(__a < __b); }
__CBCC_INLINE __m128 _mm_cmplt_ss(__m128 __a, __m128 __b) { return __cbcc_mask_ss(__a, __a[0] < __b[0]); }
__CBCC_INLINE __m128 _mm_cmple_ps(__m128 __a, __m128 __b) { return (__m128)(__a <= __b); }
__CBCC_INLINE __m128 _mm_cmple_ss(__m128 __a, __m128 __b) { return __cbcc_mask_ss(__a, __a[0] <= __b[0]); }
__CBCC_INLINE __m128 _mm_cmpgt_ps(__m128 __a, __m128 __b) { return (__m128)(__a > __b); }
__CBCC_INLINE __m128 _mm_cmpgt_ss(__m128 __a, __m128 __b) { return __cbcc_mask_ss(__a, __a[0] > __b[0]); }
__CBCC_INLINE __m128 _mm_cmpge_ps(__m128 __a, __m128 __b) { return (__m128)(__a >= __b); }
__CBCC_INLINE __m128 _mm_cmpge_ss(__m128 __a, __m128 __b) { return __cbcc_mask_ss(__a, __a[0] >= __b[0]); }
__CBCC_INLINE __m128 _mm_cmpnlt_ps(__m128 __a, __m128 __b) { return (__m128)~(__a < __b); }
__CBCC_INLINE __m128 _mm_cmpnlt_ss(__m128 __a, __m128 __b) { return __cbcc_mask_ss(__a, !(__a[0] < __b[0])); }
__CBCC_INLINE __m128 _mm_cmpnle_ps(__m128 __a, __m128 __b) { return (__m128)~(__a <= __b); }
__CBCC_INLINE __m128 _mm_cmpnle_ss(__m128 __a, __m128 __b) { return __cbcc_mask_ss(__a, !(__a[0] <= __b[0])); }
__CBCC_INLINE __m128 _mm_cmpngt_ps(__m128 __a, __m128 __b) { return (__m128)~(__a > __b); }
__CBCC_INLINE __m128 _mm_cmpngt_ss(__m128 __a, __m128 __b) { return __cbcc_mask_ss(__a, !(__a[0] > __b[0])); }
__CBCC_INLINE __m128 _mm_cmpnge_ps(__m128 __a, __m128 __b) { return (__m128)~(__a >= __b); }
__CBCC_INLINE __m128 _mm_cmpnge_ss(__m128 __a, __m128 __b) { return __cbcc_mask_ss(__a, !(__a[0] >= __b[0])); }
__CBCC_INLINE __m128 _mm_cmpord_ps(__m128 __a, __m128 __b) { return (__m128)((__a == __a) & (__b == __b)); }
__CBCC_INLINE __m128 _mm_cmpord_ss(__m128 __a, __m128 __b) {
  return __cbcc_mask_ss(__a, (__a[0] == __a[0]) & (__b[0] == __b[0]));
}
__CBCC_INLINE __m128 _mm_cmpunord_ps(__m128 __a, __m128 __b) { return (__m128)((__a != __a) | (__b != __b)); }
__CBCC_INLINE __m128 _mm_cmpunord_ss(__m128 __a, __m128 __b) {
  return __cbcc_mask_ss(__a, (__a[0] != __a[0]) | (__b[0] != __b[0]));
}
__CBCC_INLINE int _mm_comieq_ss(__m128 __a, __m128 __b) { return __a[0] == __b[0]; }
__CBCC_INLINE int _mm_comineq_ss(__m128 __a, __m128 __b) { return __a[0] != __b[0]; }
__CBCC_INLINE int _mm_comilt_ss(__m128 __a, __m128 __b) { return __a[0] < __b[0]; }
__CBCC_INLINE int _mm_comile_ss(__m128 __a, __m128 __b) { return __a[0] <= __b[0]; }
__CBCC_INLINE int _mm_comigt_ss(__m128 __a, __m128 __b) { return __a[0] > __b[0]; }
__CBCC_INLINE int _mm_comige_ss(__m128 __a, __m128 __b) { return __a[0] >= __b[0]; }
__CBCC_INLINE int _mm_ucomieq_ss(__m128 __a, __m128 __b) { return __a[0] == __b[0]; }
__CBCC_INLINE int _mm_ucomineq_ss(__m128 __a, __m128 __b) { return __a[0] != __b[0]; }
__CBCC_INLINE int _mm_ucomilt_ss(__m128 __a, __m128 __b) { return __a[0] < __b[0]; }
__CBCC_INLINE int _mm_ucomile_ss(__m128 __a, __m128 __b) { return __a[0] <= __b[0]; }
__CBCC_INLINE int _mm_ucomigt_ss(__m128 __a, __m128 __b) { return __a[0] > __b[0]; }
__CBCC_INLINE int _mm_ucomige_ss(__m128 __a, __m128 __b) { return __a[0] >= __b[0]; }
__CBCC_INLINE int _mm_movemask_ps(__m128 __a) { return __cbcc_movemask_ps(__a); }

/* Making and rearranging vectors */
__CBCC_INLINE __m128 _mm_set_ps(float __e3, float __e2, float __e1, float __e0) {
  return (__m128){__e0, __e1, __e2, __e3};
}
__CBCC_INLINE __m128 _mm_setr_ps(float __e0, float __e1, float __e2, float __e3) {
  return (__m128){__e0, __e1, __e2, __e3};
}
__CBCC_INLINE __m128 _mm_set1_ps(float __x) { return (__m128){__x, __x, __x, __x}; }
__CBCC_INLINE __m128 _mm_set_ss(float __x) { return (__m128){__x, 0, 0, 0}; }
__CBCC_INLINE __m128 _mm_setzero_ps(void) { return (__m128){0, 0, 0, 0}; }
__CBCC_INLINE __m128 _mm_unpacklo_ps(__m128 __a, __m128 __b) { return __builtin_shufflevector(__a, __b, 0, 4, 1, 5); }
__CBCC_INLINE __m128 _mm_unpackhi_ps(__m128 __a, __m128 __b) { return __builtin_shufflevector(__a, __b, 2, 6, 3, 7); }
__CBCC_INLINE __m128 _mm_movehl_ps(__m128 __a, __m128 __b) { return __builtin_shufflevector(__a, __b, 6, 7, 2, 3); }
__CBCC_INLINE __m128 _mm_movelh_ps(__m128 __a, __m128 __b) { return __builtin_shufflevector(__a, __b, 0, 1, 4, 5); }
#define _MM_SHUFFLE(e3, e2, e1, e0) (((e3) << 6) | ((e2) << 4) | ((e1) << 2) | (e0))
#define _mm_shuffle_ps(a, b, order) \
  ((__m128)__builtin_shufflevector((__v4sf)(a), (__v4sf)(b), (order) & 3, ((order) >> 2) & 3, 4 + (((order) >> 4) & \
      3), 4 + (((order) >> 6) & 3)))
#define _MM_TRANSPOSE4_PS(row0, row1, row2, row3) \
  do { \
    __m128 __low01 = _mm_unpacklo_ps(row0, row1), __low23 = _mm_unpacklo_ps(row2, row3); \
    __m128 __high01 = _mm_unpackhi_ps(row0, row1), __high23 = _mm_unpackhi_ps(row2, row3); \
    (row0) = _mm_movelh_ps(__low01, __low23); \
    (row1) = _mm_movehl_ps(__low23, __low01); \
    (row2) = _mm_movelh_ps(__high01, __high23); \
    (row3) = _mm_movehl_ps(__high23, __high01); \
  } while (0)

/* Memory */
__CBCC_INLINE __m128 _mm_load_ps(const float *__p) { return *(const __m128 *)__p; }
__CBCC_INLINE __m128 _mm_loadu_ps(const float *__p) {
  __m128 __r;
  __builtin_memcpy(&__r, (const char *)__p, 16);
  return __r;
}
__CBCC_INLINE __m128 _mm_load_ss(const float *__p) {
  float __x;
  __builtin_memcpy(&__x, (const char *)__p, 4);
  return (__m128){__x, 0, 0, 0};
}
__CBCC_INLINE __m128 _mm_load1_ps(const float *__p) { return _mm_set1_ps(_mm_load_ss(__p)[0]); }
__CBCC_INLINE __m128 _mm_loadr_ps(const float *__p) {
  __m128 __a = _mm_load_ps(__p);
  return __builtin_shufflevector(__a, __a, 3, 2, 1, 0);
}
__CBCC_INLINE __m128 _mm_loadl_pi(__m128 __a, const __m64 *__p) {
  __builtin_memcpy(&__a, (const char *)__p, 8);
  return __a;
}
__CBCC_INLINE void _mm_storel_pi(__m64 *__p, __m128 __a) { __builtin_memcpy((char *)__p, &__a, 8); }
__CBCC_INLINE __m128 _mm_loadh_pi(__m128 __a, const __m64 *__p) {
  __builtin_memcpy((char *)&__a + 8, (const char *)__p, 8);
  return __a;
}
__CBCC_INLINE void _mm_storeh_pi(__m64 *__p, __m128 __a) { __builtin_memcpy((char *)__p, (char *)&__a + 8, 8); }
__CBCC_INLINE void _mm_store_ps(float *__p, __m128 __a) { *(__m128 *)__p = __a; }
__CBCC_INLINE void _mm_storeu_ps(float *__p, __m128 __a) { __builtin_memcpy((char *)__p, &__a, 16); }
__CBCC_INLINE void _mm_store_ss(float *__p, __m128 __a) { __builtin_memcpy((char *)__p, &__a, 4); }
__CBCC_INLINE void _mm_store1_ps(float *__p, __m128 __a) { _mm_storeu_ps(__p, _mm_set1_ps(__a[0])); }
__CBCC_INLINE void _mm_storer_ps(float *__p, __m128 __a) {
  _mm_store_ps(__p, __builtin_shufflevector(__a, __a, 3, 2, 1, 0));
}
__CBCC_INLINE void _mm_stream_ps(float *__p, __m128 __a) {
  __asm__("movntps %1, %0" : "=m"(*(__m128 *)__p) : "x"(__a));
}

/* Conversions */
__CBCC_INLINE float _mm_cvtss_f32(__m128 __a) { return __a[0]; }
__CBCC_INLINE int _mm_cvtss_si32(__m128 __a) { return __cbcc_cvtss_si32(__a); }
__CBCC_INLINE int _mm_cvttss_si32(__m128 __a) { return __cbcc_cvttss_si32(__a); }
__CBCC_INLINE __m128 _mm_cvtsi32_ss(__m128 __a, int __x) {
  __a[0] = (float)__x;
  return __a;
}
__CBCC_INLINE long long _mm_cvtss_si64(__m128 __a) { return __cbcc_cvtss_si64(__a); }
__CBCC_INLINE long long _mm_cvttss_si64(__m128 __a) { return __cbcc_cvttss_si64(__a); }
__CBCC_INLINE __m128 _mm_cvtsi64_ss(__m128 __a, long long __x) {
  __a[0] = (float)__x;
  return __a;
}
__CBCC_INLINE __m64 _mm_cvtps_pi32(__m128 __a) { return __cbcc_narrow((__v2di)__cbcc_cvtps_i32(__a)); }
__CBCC_INLINE __m64 _mm_cvttps_pi32(__m128 __a) { return __cbcc_narrow((__v2di)__cbcc_cvttps_i32(__a)); }
__CBCC_INLINE __m128 _mm_cvtpi32x2_ps(__m64 __a, __m64 __b) {
  return __builtin_convertvector((__v4si)__cbcc_join(__a, __b), __v4sf);
}
__CBCC_INLINE __m128 _mm_cvtpi32_ps(__m128 __a, __m64 __b) {
  return __builtin_shufflevector(__a, _mm_cvtpi32x2_ps(__b, __b), 4, 5, 2, 3);
}
__CBCC_INLINE __m128 _mm_cvtpi16_ps(__m64 __a) { return __builtin_convertvector((__v4hi)__a, __v4sf); }
__CBCC_INLINE __m128 _mm_cvtpu16_ps(__m64 __a) { return __builtin_convertvector((__v4hu)__a, __v4sf); }
__CBCC_INLINE __m128 _mm_cvtpi8_ps(__m64 __a) { return _mm_cvtpi16_ps(_mm_srai_pi16(_mm_unpacklo_pi8(__a, __a), 8)); }
__CBCC_INLINE __m128 _mm_cvtpu8_ps(__m64 __a) { return _mm_cvtpu16_ps(_mm_unpacklo_pi8(__a, _mm_setzero_si64())); }
__CBCC_INLINE __m64 _mm_cvtps_pi16(__m128 __a) {
  return _mm_packs_pi32(_mm_cvtps_pi32(__a), _mm_cvtps_pi32(_mm_movehl_ps(__a, __a)));
}
__CBCC_INLINE __m64 _mm_cvtps_pi8(__m128 __a) { return _mm_packs_pi16(_mm_cvtps_pi16(__a), _mm_setzero_si64()); }

/* What SSE added to MMX */
__CBCC_INLINE __m64 _mm_mulhi_pu16(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_mulhi_u16((__v8hi)__cbcc_widen(__a), (__v8hi)__cbcc_widen(__b)));
}
__CBCC_INLINE __m64 _mm_avg_pu8(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_avg_u8((__v16qs)__cbcc_widen(__a), (__v16qs)__cbcc_widen(__b)));
}
__CBCC_INLINE __m64 _mm_avg_pu16(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_avg_u16((__v8hi)__cbcc_widen(__a), (__v8hi)__cbcc_widen(__b)));
}
__CBCC_INLINE __m64 _mm_sad_pu8(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_sad_u8((__v16qs)__cbcc_widen(__a), (__v16qs)__cbcc_widen(__b)));
}
__CBCC_INLINE __m64 _mm_max_pi16(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_max_i16((__v8hi)__cbcc_widen(__a), (__v8hi)__cbcc_widen(__b)));
}
__CBCC_INLINE __m64 _mm_max_pu8(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_max_u8((__v16qs)__cbcc_widen(__a), (__v16qs)__cbcc_widen(__b)));
}
__CBCC_INLINE __m64 _mm_min_pi16(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_min_i16((__v8hi)__cbcc_widen(__a), (__v8hi)__cbcc_widen(__b)));
}
__CBCC_INLINE __m64 _mm_min_pu8(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_min_u8((__v16qs)__cbcc_widen(__a), (__v16qs)__cbcc_widen(__b)));
}
__CBCC_INLINE int _mm_extract_pi16(__m64 __a, int __lane) { return ((__v4hu)__a)[__lane & 3]; }
__CBCC_INLINE __m64 _mm_insert_pi16(__m64 __a, int __x, int __lane) {
  __v4hi __r = (__v4hi)__a;
  __r[__lane & 3] = (short)__x;
  return (__m64)__r;
}
__CBCC_INLINE int _mm_movemask_pi8(__m64 __a) { return __cbcc_movemask_i8((__v16qs)__cbcc_widen(__a)); }
__CBCC_INLINE void _mm_maskmove_si64(__m64 __a, __m64 __mask, char *__p) {
  int __lane;
  for (__lane = 0; __lane < 8; __lane++)
    if (((__v8qs)__mask)[__lane] < 0) __p[__lane] = ((__v8qi)__a)[__lane];
}
__CBCC_INLINE void _mm_stream_pi(__m64 *__p, __m64 __a) {
  __asm__("movnti %1, %0" : "=m"(*__p) : "r"(_mm_cvtm64_si64(__a)));
}
#define _mm_shuffle_pi16(a, order) \
  ((__m64)__builtin_shufflevector((__v4hi)(a), (__v4hi)_mm_setzero_si64(), (order) & 3, ((order) >> 2) & 3, ((order) \
      >> 4) & 3, ((order) >> 6) & 3))

/* Caches and ordering */
enum _mm_hint { _MM_HINT_NTA, _MM_HINT_T2, _MM_HINT_T1, _MM_HINT_T0, _MM_HINT_ET1 = 6, _MM_HINT_ET0 };
#define _mm_prefetch(address, hint) __builtin_prefetch((const void *)(address), ((hint) >> 2) & 1, (hint) & 3)
__CBCC_INLINE void _mm_sfence(void) { __cbcc_sfence(); }
__CBCC_INLINE void _mm_pause(void) { __cbcc_pause(); }

/* The control and status register */
__CBCC_INLINE unsigned _mm_getcsr(void) {
  unsigned __r;
  __asm__ __volatile__("stmxcsr %0" : "=m"(__r) : : "memory");
  return __r;
}
__CBCC_INLINE void _mm_setcsr(unsigned __x) { __asm__ __volatile__("ldmxcsr %0" : : "m"(__x) : "memory"); }

#define _MM_EXCEPT_INVALID 0x0001U
#define _MM_EXCEPT_DENORM 0x0002U
#define _MM_EXCEPT_DIV_ZERO 0x0004U
#define _MM_EXCEPT_OVERFLOW 0x0008U
#define _MM_EXCEPT_UNDERFLOW 0x0010U
#define _MM_EXCEPT_INEXACT 0x0020U
#define _MM_EXCEPT_MASK 0x003fU
#define _MM_GET_EXCEPTION_STATE() (_mm_getcsr() & _MM_EXCEPT_MASK)
#define _MM_SET_EXCEPTION_STATE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_EXCEPT_MASK) | (bits))

#define _MM_MASK_INVALID 0x0080U
#define _MM_MASK_DENORM 0x0100U
#define _MM_MASK_DIV_ZERO 0x0200U
#define _MM_MASK_OVERFLOW 0x0400U
#define _MM_MASK_UNDERFLOW 0x0800U
#define _MM_MASK_INEXACT 0x1000U
#define _MM_MASK_MASK 0x1f80U
#define _MM_GET_EXCEPTION_MASK() (_mm_getcsr() & _MM_MASK_MASK)
#define _MM_SET_EXCEPTION_MASK(bits) _mm_setcsr((_mm_getcsr() & ~_MM_MASK_MASK) | (bits))

#define _MM_ROUND_NEAREST 0x0000U
#define _MM_ROUND_DOWN 0x2000U
#define _MM_ROUND_UP 0x4000U
#define _MM_ROUND_TOWARD_ZERO 0x6000U
#define _MM_ROUND_MASK 0x6000U
#define _MM_GET_ROUNDING_MODE() (_mm_getcsr() & _MM_ROUND_MASK)
#define _MM_SET_ROUNDING_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_ROUND_MASK) | (bits))

#define _MM_FLUSH_ZERO_OFF 0x0000U
#define _MM_FLUSH_ZERO_ON 0x8000U
#define _MM_FLUSH_ZERO_MASK 0x8000U
#define _MM_GET_FLUSH_ZERO_MODE() (_mm_getcsr() & _MM_FLUSH_ZERO_MASK)
#define _MM_SET_FLUSH_ZERO_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_FLUSH_ZERO_MASK) | (bits))

/* Other names for the same */
#define _mm_set_ps1 _mm_set1_ps
#define _mm_load_ps1 _mm_load1_ps
#define _mm_store_ps1 _mm_store1_ps
#define _mm_undefined_ps _mm_setzero_ps
#define _mm_cvtss_si64x _mm_cvtss_si64
#define _mm_cvttss_si64x _mm_cvttss_si64
#define _mm_cvtsi64x_ss _mm_cvtsi64_ss
#define _mm_cvt_ss2si _mm_cvtss_si32
#define _mm_cvtt_ss2si _mm_cvttss_si32
#define _mm_cvt_si2ss _mm_cvtsi32_ss
#define _mm_cvt_ps2pi _mm_cvtps_pi32
#define _mm_cvtt_ps2pi _mm_cvttps_pi32
#define _mm_cvt_pi2ps _mm_cvtpi32_ps
#define _m_pextrw _mm_extract_pi16
#define _m_pinsrw _mm_insert_pi16
#define _m_pmaxsw _mm_max_pi16
#define _m_pmaxub _mm_max_pu8
#define _m_pminsw _mm_min_pi16
#define _m_pminub _mm_min_pu8
#define _m_pmovmskb _mm_movemask_pi8
#define _m_pmulhuw _mm_mulhi_pu16
#define _m_pshufw _mm_shuffle_pi16
#define _m_maskmovq _mm_maskmove_si64
#define _m_pavgb _mm_avg_pu8
#define _m_pavgw _mm_avg_pu16
#define _m_psadbw _mm_sad_pu8

/* Programs count on this, as other compilers do it. */
#include <emmintrin.h>

#endif
