/* The MMX intrinsics. */
#ifndef __CBCC_MMINTRIN_H
#define __CBCC_MMINTRIN_H

#include <cbcc/x86_vectors.h>

typedef int __m64 __attribute__((__vector_size__(8), __may_alias__));
typedef int __m64_u __attribute__((__vector_size__(8), __may_alias__, __aligned__(1)));

/* These run in SSE registers, so the x87's state is never disturbed. */
__CBCC_INLINE void _mm_empty(void) {}
__CBCC_INLINE __v2di __cbcc_widen(__m64 __a) { return (__v2di){((__v1di)__a)[0], 0}; }
__CBCC_INLINE __v2di __cbcc_join(__m64 __a, __m64 __b) { return (__v2di){((__v1di)__a)[0], ((__v1di)__b)[0]}; }
__CBCC_INLINE __m64 __cbcc_narrow(__v2di __a) { return (__m64)(__v1di){__a[0]}; }

/* Conversions */
__CBCC_INLINE __m64 _mm_cvtsi32_si64(int __x) { return (__m64){__x, 0}; }
__CBCC_INLINE int _mm_cvtsi64_si32(__m64 __a) { return __a[0]; }
__CBCC_INLINE __m64 _mm_cvtsi64_m64(long long __x) { return (__m64)(__v1di){__x}; }
__CBCC_INLINE long long _mm_cvtm64_si64(__m64 __a) { return ((__v1di)__a)[0]; }
__CBCC_INLINE __m64 _mm_packs_pi16(__m64 __a, __m64 __b) {
  __v8hi __v = (__v8hi)__cbcc_join(__a, __b);
  return __cbcc_narrow((__v2di)__cbcc_packs_i16(__v, __v));
}
__CBCC_INLINE __m64 _mm_packs_pi32(__m64 __a, __m64 __b) {
  __v4si __v = (__v4si)__cbcc_join(__a, __b);
  return __cbcc_narrow((__v2di)__cbcc_packs_i32(__v, __v));
}
__CBCC_INLINE __m64 _mm_packs_pu16(__m64 __a, __m64 __b) {
  __v8hi __v = (__v8hi)__cbcc_join(__a, __b);
  return __cbcc_narrow((__v2di)__cbcc_packus_i16(__v, __v));
}

/* Arithmetic, logic and comparison */
__CBCC_INLINE __m64 _mm_adds_pi8(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_adds_i8((__v16qs)__cbcc_widen(__a), (__v16qs)__cbcc_widen(__b)));
}
__CBCC_INLINE __m64 _mm_adds_pu8(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_adds_u8((__v16qs)__cbcc_widen(__a), (__v16qs)__cbcc_widen(__b)));
}
__CBCC_INLINE __m64 _mm_subs_pi8(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_subs_i8((__v16qs)__cbcc_widen(__a), (__v16qs)__cbcc_widen(__b)));
}
__CBCC_INLINE __m64 _mm_subs_pu8(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_subs_u8((__v16qs)__cbcc_widen(__a), (__v16qs)__cbcc_widen(__b)));
}
__CBCC_INLINE __m64 _mm_adds_pi16(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_adds_i16((__v8hi)__cbcc_widen(__a), (__v8hi)__cbcc_widen(__b)));
}
__CBCC_INLINE __m64 _mm_adds_pu16(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_adds_u16((__v8hi)__cbcc_widen(__a), (__v8hi)__cbcc_widen(__b)));
}
__CBCC_INLINE __m64 _mm_subs_pi16(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_subs_i16((__v8hi)__cbcc_widen(__a), (__v8hi)__cbcc_widen(__b)));
}
__CBCC_INLINE __m64 _mm_subs_pu16(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_subs_u16((__v8hi)__cbcc_widen(__a), (__v8hi)__cbcc_widen(__b)));
}
__CBCC_INLINE __m64 _mm_madd_pi16(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_madd_i16((__v8hi)__cbcc_widen(__a), (__v8hi)__cbcc_widen(__b)));
}
__CBCC_INLINE __m64 _mm_mulhi_pi16(__m64 __a, __m64 __b) {
  return __cbcc_narrow((__v2di)__cbcc_mulhi_i16((__v8hi)__cbcc_widen(__a), (__v8hi)__cbcc_widen(__b)));
}
__CBCC_INLINE __m64 _mm_add_pi8(__m64 __a, __m64 __b) { return (__m64)((__v8qu)__a + (__v8qu)__b); }
__CBCC_INLINE __m64 _mm_add_pi16(__m64 __a, __m64 __b) { return (__m64)((__v4hu)__a + (__v4hu)__b); }
__CBCC_INLINE __m64 _mm_add_pi32(__m64 __a, __m64 __b) { return (__m64)((__v2su)__a + (__v2su)__b); }
__CBCC_INLINE __m64 _mm_add_si64(__m64 __a, __m64 __b) { return (__m64)((__v1du)__a + (__v1du)__b); }
__CBCC_INLINE __m64 _mm_sub_pi8(__m64 __a, __m64 __b) { return (__m64)((__v8qu)__a - (__v8qu)__b); }
__CBCC_INLINE __m64 _mm_sub_pi16(__m64 __a, __m64 __b) { return (__m64)((__v4hu)__a - (__v4hu)__b); }
__CBCC_INLINE __m64 _mm_sub_pi32(__m64 __a, __m64 __b) { return (__m64)((__v2su)__a - (__v2su)__b); }
__CBCC_INLINE __m64 _mm_sub_si64(__m64 __a, __m64 __b) { return (__m64)((__v1du)__a - (__v1du)__b); }
__CBCC_INLINE __m64 _mm_mullo_pi16(__m64 __a, __m64 __b) { return (__m64)((__v4hu)__a * (__v4hu)__b); }
__CBCC_INLINE __m64 _mm_and_si64(__m64 __a, __m64 __b) { return __a & __b; }
__CBCC_INLINE __m64 _mm_andnot_si64(__m64 __a, __m64 __b) { return ~__a & __b; }
__CBCC_INLINE __m64 _mm_or_si64(__m64 __a, __m64 __b) { return __a | __b; }
__CBCC_INLINE __m64 _mm_xor_si64(__m64 __a, __m64 __b) { return __a ^ __b; }
__CBCC_INLINE __m64 _mm_cmpeq_pi8(__m64 __a, __m64 __b) { return (__m64)((__v8qs)__a == (__v8qs)__b); }
__CBCC_INLINE __m64 _mm_cmpeq_pi16(__m64 __a, __m64 __b) { return (__m64)((__v4hi)__a == (__v4hi)__b); }
__CBCC_INLINE __m64 _mm_cmpeq_pi32(__m64 __a, __m64 __b) { return (__m64)((__v2si)__a == (__v2si)__b); }
__CBCC_INLINE __m64 _mm_cmpgt_pi8(__m64 __a, __m64 __b) { return (__m64)((__v8qs)__a > (__v8qs)__b); }
__CBCC_INLINE __m64 _mm_cmpgt_pi16(__m64 __a, __m64 __b) { return (__m64)((__v4hi)__a > (__v4hi)__b); }
__CBCC_INLINE __m64 _mm_cmpgt_pi32(__m64 __a, __m64 __b) { return (__m64)((__v2si)__a > (__v2si)__b); }

/* Interleaving */
__CBCC_INLINE __m64 _mm_unpacklo_pi8(__m64 __a, __m64 __b) {
  return (__m64)__builtin_shufflevector((__v8qs)__a, (__v8qs)__b, 0, 8, 1, 9, 2, 10, 3, 11);
}
__CBCC_INLINE __m64 _mm_unpackhi_pi8(__m64 __a, __m64 __b) {
  return (__m64)__builtin_shufflevector((__v8qs)__a, (__v8qs)__b, 4, 12, 5, 13, 6, 14, 7, 15);
}
__CBCC_INLINE __m64 _mm_unpacklo_pi16(__m64 __a, __m64 __b) {
  return (__m64)__builtin_shufflevector((__v4hi)__a, (__v4hi)__b, 0, 4, 1, 5);
}
__CBCC_INLINE __m64 _mm_unpackhi_pi16(__m64 __a, __m64 __b) {
  return (__m64)__builtin_shufflevector((__v4hi)__a, (__v4hi)__b, 2, 6, 3, 7);
}
__CBCC_INLINE __m64 _mm_unpacklo_pi32(__m64 __a, __m64 __b) {
  return (__m64)__builtin_shufflevector((__v2si)__a, (__v2si)__b, 0, 2);
}
__CBCC_INLINE __m64 _mm_unpackhi_pi32(__m64 __a, __m64 __b) {
  return (__m64)__builtin_shufflevector((__v2si)__a, (__v2si)__b, 1, 3);
}

/* Making vectors. `set` names the highest lane first, and `setr` the lowest. */
__CBCC_INLINE __m64 _mm_setzero_si64(void) { return (__m64){0, 0}; }
__CBCC_INLINE __m64 _mm_set_pi8(char __e7, char __e6, char __e5, char __e4, char __e3, char __e2, char __e1, char __e0)
    {
  return (__m64)(__v8qi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
}
__CBCC_INLINE __m64 _mm_setr_pi8(char __e0, char __e1, char __e2, char __e3, char __e4, char __e5, char __e6, char __e7)
    {
  return (__m64)(__v8qi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
}
__CBCC_INLINE __m64 _mm_set1_pi8(char __x) { return (__m64)(__v8qi){__x, __x, __x, __x, __x, __x, __x, __x}; }
__CBCC_INLINE __m64 _mm_set_pi16(short __e3, short __e2, short __e1, short __e0) {
  return (__m64)(__v4hi){__e0, __e1, __e2, __e3};
}
__CBCC_INLINE __m64 _mm_setr_pi16(short __e0, short __e1, short __e2, short __e3) {
  return (__m64)(__v4hi){__e0, __e1, __e2, __e3};
}
__CBCC_INLINE __m64 _mm_set1_pi16(short __x) { return (__m64)(__v4hi){__x, __x, __x, __x}; }
__CBCC_INLINE __m64 _mm_set_pi32(int __e1, int __e0) { return (__m64)(__v2si){__e0, __e1}; }
__CBCC_INLINE __m64 _mm_setr_pi32(int __e0, int __e1) { return (__m64)(__v2si){__e0, __e1}; }
__CBCC_INLINE __m64 _mm_set1_pi32(int __x) { return (__m64)(__v2si){__x, __x}; }

/* Shifts */
__CBCC_INLINE __m64 _mm_sll_pi16(__m64 __a, __m64 __count) {
  return __cbcc_narrow((__v2di)__cbcc_sll_i16((__v8hi)__cbcc_widen(__a), (__v8hi)__cbcc_widen(__count)));
}
__CBCC_INLINE __m64 _mm_slli_pi16(__m64 __a, int __count) {
  return __cbcc_narrow((__v2di)__cbcc_slli_i16((__v8hi)__cbcc_widen(__a), __count));
}
__CBCC_INLINE __m64 _mm_sll_pi32(__m64 __a, __m64 __count) {
  return __cbcc_narrow((__v2di)__cbcc_sll_i32((__v4si)__cbcc_widen(__a), (__v4si)__cbcc_widen(__count)));
}
__CBCC_INLINE __m64 _mm_slli_pi32(__m64 __a, int __count) {
  return __cbcc_narrow((__v2di)__cbcc_slli_i32((__v4si)__cbcc_widen(__a), __count));
}
__CBCC_INLINE __m64 _mm_sll_si64(__m64 __a, __m64 __count) {
  return __cbcc_narrow((__v2di)__cbcc_sll_i64((__v2di)__cbcc_widen(__a), (__v2di)__cbcc_widen(__count)));
}
__CBCC_INLINE __m64 _mm_slli_si64(__m64 __a, int __count) {
  return __cbcc_narrow((__v2di)__cbcc_slli_i64((__v2di)__cbcc_widen(__a), __count));
}
__CBCC_INLINE __m64 _mm_srl_pi16(__m64 __a, __m64 __count) {
  return __cbcc_narrow((__v2di)__cbcc_srl_i16((__v8hi)__cbcc_widen(__a), (__v8hi)__cbcc_widen(__count)));
}
__CBCC_INLINE __m64 _mm_srli_pi16(__m64 __a, int __count) {
  return __cbcc_narrow((__v2di)__cbcc_srli_i16((__v8hi)__cbcc_widen(__a), __count));
}
__CBCC_INLINE __m64 _mm_srl_pi32(__m64 __a, __m64 __count) {
  return __cbcc_narrow((__v2di)__cbcc_srl_i32((__v4si)__cbcc_widen(__a), (__v4si)__cbcc_widen(__count)));
}
__CBCC_INLINE __m64 _mm_srli_pi32(__m64 __a, int __count) {
  return __cbcc_narrow((__v2di)__cbcc_srli_i32((__v4si)__cbcc_widen(__a), __count));
}
__CBCC_INLINE __m64 _mm_srl_si64(__m64 __a, __m64 __count) {
  return __cbcc_narrow((__v2di)__cbcc_srl_i64((__v2di)__cbcc_widen(__a), (__v2di)__cbcc_widen(__count)));
}
__CBCC_INLINE __m64 _mm_srli_si64(__m64 __a, int __count) {
  return __cbcc_narrow((__v2di)__cbcc_srli_i64((__v2di)__cbcc_widen(__a), __count));
}
__CBCC_INLINE __m64 _mm_sra_pi16(__m64 __a, __m64 __count) {
  return __cbcc_narrow((__v2di)__cbcc_sra_i16((__v8hi)__cbcc_widen(__a), (__v8hi)__cbcc_widen(__count)));
}
__CBCC_INLINE __m64 _mm_srai_pi16(__m64 __a, int __count) {
  return __cbcc_narrow((__v2di)__cbcc_srai_i16((__v8hi)__cbcc_widen(__a), __count));
}
__CBCC_INLINE __m64 _mm_sra_pi32(__m64 __a, __m64 __count) {
  return __cbcc_narrow((__v2di)__cbcc_sra_i32((__v4si)__cbcc_widen(__a), (__v4si)__cbcc_widen(__count)));
}
__CBCC_INLINE __m64 _mm_srai_pi32(__m64 __a, int __count) {
  return __cbcc_narrow((__v2di)__cbcc_srai_i32((__v4si)__cbcc_widen(__a), __count));
}

/* Other names for the same */
#define _m_empty _mm_empty
#define _m_from_int _mm_cvtsi32_si64
#define _m_to_int _mm_cvtsi64_si32
#define _m_from_int64 _mm_cvtsi64_m64
#define _m_to_int64 _mm_cvtm64_si64
#define _m_packsswb _mm_packs_pi16
#define _m_packssdw _mm_packs_pi32
#define _m_packuswb _mm_packs_pu16
#define _m_pmaddwd _mm_madd_pi16
#define _m_pmulhw _mm_mulhi_pi16
#define _m_pmullw _mm_mullo_pi16
#define _m_pand _mm_and_si64
#define _m_pandn _mm_andnot_si64
#define _m_por _mm_or_si64
#define _m_pxor _mm_xor_si64
#define _m_punpcklbw _mm_unpacklo_pi8
#define _m_punpckhbw _mm_unpackhi_pi8
#define _m_paddb _mm_add_pi8
#define _m_psubb _mm_sub_pi8
#define _m_pcmpeqb _mm_cmpeq_pi8
#define _m_pcmpgtb _mm_cmpgt_pi8
#define _m_paddsb _mm_adds_pi8
#define _m_paddusb _mm_adds_pu8
#define _m_psubsb _mm_subs_pi8
#define _m_psubusb _mm_subs_pu8
#define _m_punpcklwd _mm_unpacklo_pi16
#define _m_punpckhwd _mm_unpackhi_pi16
#define _m_paddw _mm_add_pi16
#define _m_psubw _mm_sub_pi16
#define _m_pcmpeqw _mm_cmpeq_pi16
#define _m_pcmpgtw _mm_cmpgt_pi16
#define _m_paddsw _mm_adds_pi16
#define _m_paddusw _mm_adds_pu16
#define _m_psubsw _mm_subs_pi16
#define _m_psubusw _mm_subs_pu16
#define _m_punpckldq _mm_unpacklo_pi32
#define _m_punpckhdq _mm_unpackhi_pi32
#define _m_paddd _mm_add_pi32
#define _m_psubd _mm_sub_pi32
#define _m_pcmpeqd _mm_cmpeq_pi32
#define _m_pcmpgtd _mm_cmpgt_pi32
#define _m_psllw _mm_sll_pi16
#define _m_psllwi _mm_slli_pi16
#define _m_pslld _mm_sll_pi32
#define _m_pslldi _mm_slli_pi32
#define _m_psllq _mm_sll_si64
#define _m_psllqi _mm_slli_si64
#define _m_psrlw _mm_srl_pi16
#define _m_psrlwi _mm_srli_pi16
#define _m_psrld _mm_srl_pi32
#define _m_psrldi _mm_srli_pi32
#define _m_psrlq _mm_srl_si64
#define _m_psrlqi _mm_srli_si64
#define _m_psraw _mm_sra_pi16
#define _m_psrawi _mm_srai_pi16
#define _m_psrad _mm_sra_pi32
#define _m_psradi _mm_srai_pi32
#define _mm_cvtsi64x_si64 _mm_cvtsi64_m64
#define _mm_set_pi64x _mm_cvtsi64_m64
#define _mm_cvtsi64_si64x _mm_cvtm64_si64

#endif
