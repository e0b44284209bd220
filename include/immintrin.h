/* The intrinsics that every x86-64 processor has. Those of later extensions, such as AVX, are not provided. */
#ifndef __CBCC_IMMINTRIN_H
#define __CBCC_IMMINTRIN_H

#include <emmintrin.h>

/* The time-stamp counter */
__CBCC_INLINE unsigned long long __rdtsc(void) { return __cbcc_rdtsc(); }
__CBCC_INLINE unsigned long long __rdtscp(unsigned *__p) {
  unsigned __x, __y;
  __asm__ __volatile__("rdtscp" : "=a"(__x), "=d"(__y), "=c"(*__p));
  return (unsigned long long)__y << 32 | __x;
}

/* Bits */
__CBCC_INLINE int __bsfd(int __x) { return __builtin_ctz((unsigned)__x); }
__CBCC_INLINE int __bsrd(int __x) { return 31 - __builtin_clz((unsigned)__x); }
__CBCC_INLINE int __bsfq(long long __x) { return __builtin_ctzll((unsigned long long)__x); }
__CBCC_INLINE int __bsrq(long long __x) { return 63 - __builtin_clzll((unsigned long long)__x); }
__CBCC_INLINE int __bswapd(int __x) { return (int)__builtin_bswap32((unsigned)__x); }
__CBCC_INLINE long long __bswapq(long long __x) { return (long long)__builtin_bswap64((unsigned long long)__x); }
__CBCC_INLINE int __popcntd(unsigned __x) { return __builtin_popcount(__x); }
__CBCC_INLINE long long __popcntq(unsigned long long __x) { return __builtin_popcountll(__x); }
__CBCC_INLINE unsigned char __rolb(unsigned char __x, int __n) {
  return (unsigned char)(__x << (__n & 7) | __x >> (-(unsigned)__n & 7));
}
__CBCC_INLINE unsigned char __rorb(unsigned char __x, int __n) {
  return (unsigned char)(__x >> (__n & 7) | __x << (-(unsigned)__n & 7));
}
__CBCC_INLINE unsigned short __rolw(unsigned short __x, int __n) {
  return (unsigned short)(__x << (__n & 15) | __x >> (-(unsigned)__n & 15));
}
__CBCC_INLINE unsigned short __rorw(unsigned short __x, int __n) {
  return (unsigned short)(__x >> (__n & 15) | __x << (-(unsigned)__n & 15));
}
__CBCC_INLINE unsigned __rold(unsigned __x, int __n) { return __x << (__n & 31) | __x >> (-(unsigned)__n & 31); }
__CBCC_INLINE unsigned __rord(unsigned __x, int __n) { return __x >> (__n & 31) | __x << (-(unsigned)__n & 31); }
__CBCC_INLINE unsigned long long __rolq(unsigned long long __x, int __n) {
  return __x << (__n & 63) | __x >> (-(unsigned)__n & 63);
}
__CBCC_INLINE unsigned long long __rorq(unsigned long long __x, int __n) {
  return __x >> (__n & 63) | __x << (-(unsigned)__n & 63);
}

/* Arithmetic with a carry */
__CBCC_INLINE unsigned char _addcarry_u32(unsigned char __z, unsigned __x, unsigned __y, unsigned *__p) {
  int __r = __builtin_add_overflow(__x, __y, &__x);
  return (unsigned char)(__r | __builtin_add_overflow(__x, (unsigned)(__z != 0), __p));
}
__CBCC_INLINE unsigned char _subborrow_u32(unsigned char __z, unsigned __x, unsigned __y, unsigned *__p) {
  int __r = __builtin_sub_overflow(__x, __y, &__x);
  return (unsigned char)(__r | __builtin_sub_overflow(__x, (unsigned)(__z != 0), __p));
}
__CBCC_INLINE unsigned char _addcarry_u64(unsigned char __z, unsigned long long __x, unsigned long long __y, unsigned
    long long *__p) {
  int __r = __builtin_add_overflow(__x, __y, &__x);
  return (unsigned char)(__r | __builtin_add_overflow(__x, (unsigned long long)(__z != 0), __p));
}
__CBCC_INLINE unsigned char _subborrow_u64(unsigned char __z, unsigned long long __x, unsigned long long __y, unsigned
    long long *__p) {
  int __r = __builtin_sub_overflow(__x, __y, &__x);
  return (unsigned char)(__r | __builtin_sub_overflow(__x, (unsigned long long)(__z != 0), __p));
}

/* Other names for the same */
#define _rdtsc __rdtsc
#define _rdtscp __rdtscp
#define __pause _mm_pause
#define _bit_scan_forward __bsfd
#define _bit_scan_reverse __bsrd
#define _bswap __bswapd
#define _bswap64 __bswapq
#define _popcnt32 __popcntd
#define _popcnt64 __popcntq
#define _rotwl __rolw
#define _rotwr __rorw
#define _rotl __rold
#define _rotr __rord
#define _lrotl __rolq
#define _lrotr __rorq

#endif
