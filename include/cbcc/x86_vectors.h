/* What the x86 intrinsic headers share. Programs do not include it themselves. */
#ifndef __CBCC_X86_VECTORS_H
#define __CBCC_X86_VECTORS_H

#ifndef __x86_64__
#error "this header is for x86-64 alone"
#endif

#define __CBCC_INLINE static __inline__ __attribute__((__always_inline__))

/* Lanes */
typedef char __v8qi __attribute__((__vector_size__(8)));
typedef unsigned char __v8qu __attribute__((__vector_size__(8)));
typedef signed char __v8qs __attribute__((__vector_size__(8)));
typedef short __v4hi __attribute__((__vector_size__(8)));
typedef unsigned short __v4hu __attribute__((__vector_size__(8)));
typedef int __v2si __attribute__((__vector_size__(8)));
typedef unsigned int __v2su __attribute__((__vector_size__(8)));
typedef long long __v1di __attribute__((__vector_size__(8)));
typedef unsigned long long __v1du __attribute__((__vector_size__(8)));
typedef char __v16qi __attribute__((__vector_size__(16)));
typedef unsigned char __v16qu __attribute__((__vector_size__(16)));
typedef signed char __v16qs __attribute__((__vector_size__(16)));
typedef short __v8hi __attribute__((__vector_size__(16)));
typedef unsigned short __v8hu __attribute__((__vector_size__(16)));
typedef int __v4si __attribute__((__vector_size__(16)));
typedef unsigned int __v4su __attribute__((__vector_size__(16)));
typedef long long __v2di __attribute__((__vector_size__(16)));
typedef unsigned long long __v2du __attribute__((__vector_size__(16)));
typedef float __v4sf __attribute__((__vector_size__(16)));
typedef double __v2df __attribute__((__vector_size__(16)));

/* What C's operators cannot say. Each label names one of LLVM's intrinsics. */
__v16qs __cbcc_adds_i8(__v16qs, __v16qs) __asm__("llvm.sadd.sat.v16i8");
__v16qs __cbcc_adds_u8(__v16qs, __v16qs) __asm__("llvm.uadd.sat.v16i8");
__v16qs __cbcc_subs_i8(__v16qs, __v16qs) __asm__("llvm.ssub.sat.v16i8");
__v16qs __cbcc_subs_u8(__v16qs, __v16qs) __asm__("llvm.usub.sat.v16i8");
__v8hi __cbcc_adds_i16(__v8hi, __v8hi) __asm__("llvm.sadd.sat.v8i16");
__v8hi __cbcc_adds_u16(__v8hi, __v8hi) __asm__("llvm.uadd.sat.v8i16");
__v8hi __cbcc_subs_i16(__v8hi, __v8hi) __asm__("llvm.ssub.sat.v8i16");
__v8hi __cbcc_subs_u16(__v8hi, __v8hi) __asm__("llvm.usub.sat.v8i16");
__v4si __cbcc_madd_i16(__v8hi, __v8hi) __asm__("llvm.x86.sse2.pmadd.wd");
__v8hi __cbcc_mulhi_i16(__v8hi, __v8hi) __asm__("llvm.x86.sse2.pmulh.w");
__v8hi __cbcc_mulhi_u16(__v8hi, __v8hi) __asm__("llvm.x86.sse2.pmulhu.w");
__v16qs __cbcc_avg_u8(__v16qs, __v16qs) __asm__("llvm.x86.sse2.pavg.b");
__v8hi __cbcc_avg_u16(__v8hi, __v8hi) __asm__("llvm.x86.sse2.pavg.w");
__v2di __cbcc_sad_u8(__v16qs, __v16qs) __asm__("llvm.x86.sse2.psad.bw");
__v8hi __cbcc_max_i16(__v8hi, __v8hi) __asm__("llvm.smax.v8i16");
__v16qs __cbcc_max_u8(__v16qs, __v16qs) __asm__("llvm.umax.v16i8");
__v8hi __cbcc_min_i16(__v8hi, __v8hi) __asm__("llvm.smin.v8i16");
__v16qs __cbcc_min_u8(__v16qs, __v16qs) __asm__("llvm.umin.v16i8");
__v16qs __cbcc_packs_i16(__v8hi, __v8hi) __asm__("llvm.x86.sse2.packsswb.128");
__v8hi __cbcc_packs_i32(__v4si, __v4si) __asm__("llvm.x86.sse2.packssdw.128");
__v16qs __cbcc_packus_i16(__v8hi, __v8hi) __asm__("llvm.x86.sse2.packuswb.128");
__v8hi __cbcc_sll_i16(__v8hi, __v8hi) __asm__("llvm.x86.sse2.psll.w");
__v8hi __cbcc_slli_i16(__v8hi, int) __asm__("llvm.x86.sse2.pslli.w");
__v4si __cbcc_sll_i32(__v4si, __v4si) __asm__("llvm.x86.sse2.psll.d");
__v4si __cbcc_slli_i32(__v4si, int) __asm__("llvm.x86.sse2.pslli.d");
__v2di __cbcc_sll_i64(__v2di, __v2di) __asm__("llvm.x86.sse2.psll.q");
__v2di __cbcc_slli_i64(__v2di, int) __asm__("llvm.x86.sse2.pslli.q");
__v8hi __cbcc_srl_i16(__v8hi, __v8hi) __asm__("llvm.x86.sse2.psrl.w");
__v8hi __cbcc_srli_i16(__v8hi, int) __asm__("llvm.x86.sse2.psrli.w");
__v4si __cbcc_srl_i32(__v4si, __v4si) __asm__("llvm.x86.sse2.psrl.d");
__v4si __cbcc_srli_i32(__v4si, int) __asm__("llvm.x86.sse2.psrli.d");
__v2di __cbcc_srl_i64(__v2di, __v2di) __asm__("llvm.x86.sse2.psrl.q");
__v2di __cbcc_srli_i64(__v2di, int) __asm__("llvm.x86.sse2.psrli.q");
__v8hi __cbcc_sra_i16(__v8hi, __v8hi) __asm__("llvm.x86.sse2.psra.w");
__v8hi __cbcc_srai_i16(__v8hi, int) __asm__("llvm.x86.sse2.psrai.w");
__v4si __cbcc_sra_i32(__v4si, __v4si) __asm__("llvm.x86.sse2.psra.d");
__v4si __cbcc_srai_i32(__v4si, int) __asm__("llvm.x86.sse2.psrai.d");
int __cbcc_movemask_i8(__v16qs) __asm__("llvm.x86.sse2.pmovmskb.128");
void __cbcc_maskmove(__v16qs, __v16qs, char *) __asm__("llvm.x86.sse2.maskmov.dqu");
__v4sf __cbcc_min_ps(__v4sf, __v4sf) __asm__("llvm.x86.sse.min.ps");
__v4sf __cbcc_min_ss(__v4sf, __v4sf) __asm__("llvm.x86.sse.min.ss");
__v4sf __cbcc_max_ps(__v4sf, __v4sf) __asm__("llvm.x86.sse.max.ps");
__v4sf __cbcc_max_ss(__v4sf, __v4sf) __asm__("llvm.x86.sse.max.ss");
__v4sf __cbcc_sqrt_ps(__v4sf) __asm__("llvm.sqrt.v4f32");
float __cbcc_sqrt_ss(float) __asm__("llvm.sqrt.f32");
__v4sf __cbcc_rcp_ps(__v4sf) __asm__("llvm.x86.sse.rcp.ps");
__v4sf __cbcc_rcp_ss(__v4sf) __asm__("llvm.x86.sse.rcp.ss");
__v4sf __cbcc_rsqrt_ps(__v4sf) __asm__("llvm.x86.sse.rsqrt.ps");
__v4sf __cbcc_rsqrt_ss(__v4sf) __asm__("llvm.x86.sse.rsqrt.ss");
int __cbcc_movemask_ps(__v4sf) __asm__("llvm.x86.sse.movmsk.ps");
int __cbcc_cvtss_si32(__v4sf) __asm__("llvm.x86.sse.cvtss2si");
int __cbcc_cvttss_si32(__v4sf) __asm__("llvm.x86.sse.cvttss2si");
long long __cbcc_cvtss_si64(__v4sf) __asm__("llvm.x86.sse.cvtss2si64");
long long __cbcc_cvttss_si64(__v4sf) __asm__("llvm.x86.sse.cvttss2si64");
__v4si __cbcc_cvtps_i32(__v4sf) __asm__("llvm.x86.sse2.cvtps2dq");
__v4si __cbcc_cvttps_i32(__v4sf) __asm__("llvm.x86.sse2.cvttps2dq");
void __cbcc_sfence(void) __asm__("llvm.x86.sse.sfence");
void __cbcc_pause(void) __asm__("llvm.x86.sse2.pause");
__v2df __cbcc_min_pd(__v2df, __v2df) __asm__("llvm.x86.sse2.min.pd");
__v2df __cbcc_min_sd(__v2df, __v2df) __asm__("llvm.x86.sse2.min.sd");
__v2df __cbcc_max_pd(__v2df, __v2df) __asm__("llvm.x86.sse2.max.pd");
__v2df __cbcc_max_sd(__v2df, __v2df) __asm__("llvm.x86.sse2.max.sd");
__v2df __cbcc_sqrt_pd(__v2df) __asm__("llvm.sqrt.v2f64");
double __cbcc_sqrt_sd(double) __asm__("llvm.sqrt.f64");
int __cbcc_movemask_pd(__v2df) __asm__("llvm.x86.sse2.movmsk.pd");
int __cbcc_cvtsd_si32(__v2df) __asm__("llvm.x86.sse2.cvtsd2si");
int __cbcc_cvttsd_si32(__v2df) __asm__("llvm.x86.sse2.cvttsd2si");
long long __cbcc_cvtsd_si64(__v2df) __asm__("llvm.x86.sse2.cvtsd2si64");
long long __cbcc_cvttsd_si64(__v2df) __asm__("llvm.x86.sse2.cvttsd2si64");
__v4si __cbcc_cvtpd_i32(__v2df) __asm__("llvm.x86.sse2.cvtpd2dq");
__v4si __cbcc_cvttpd_i32(__v2df) __asm__("llvm.x86.sse2.cvttpd2dq");
__v4sf __cbcc_cvtpd_ps(__v2df) __asm__("llvm.x86.sse2.cvtpd2ps");
void __cbcc_clflush(const void *) __asm__("llvm.x86.sse2.clflush");
void __cbcc_lfence(void) __asm__("llvm.x86.sse2.lfence");
void __cbcc_mfence(void) __asm__("llvm.x86.sse2.mfence");
unsigned long long __cbcc_rdtsc(void) __asm__("llvm.x86.rdtsc");

#endif
