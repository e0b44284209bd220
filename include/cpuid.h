/* What the x86 processor says about itself. */
#ifndef __CBCC_CPUID_H
#define __CBCC_CPUID_H

#ifndef __x86_64__
#error "this header is for x86-64 alone"
#endif

/* Leaf 1, ecx */
#define bit_SSE3 (1U << 0)
#define bit_PCLMUL (1U << 1)
#define bit_PCLMULQDQ (1U << 1)
#define bit_DTES64 (1U << 2)
#define bit_MONITOR (1U << 3)
#define bit_VMX (1U << 5)
#define bit_SSSE3 (1U << 9)
#define bit_FMA (1U << 12)
#define bit_CMPXCHG16B (1U << 13)
#define bit_SSE4_1 (1U << 19)
#define bit_SSE41 (1U << 19)
#define bit_SSE4_2 (1U << 20)
#define bit_SSE42 (1U << 20)
#define bit_MOVBE (1U << 22)
#define bit_POPCNT (1U << 23)
#define bit_AES (1U << 25)
#define bit_AESNI (1U << 25)
#define bit_XSAVE (1U << 26)
#define bit_OSXSAVE (1U << 27)
#define bit_AVX (1U << 28)
#define bit_F16C (1U << 29)
#define bit_RDRND (1U << 30)

/* Leaf 1, edx */
#define bit_FPU (1U << 0)
#define bit_TSC (1U << 4)
#define bit_CMPXCHG8B (1U << 8)
#define bit_CMOV (1U << 15)
#define bit_MMX (1U << 23)
#define bit_FXSAVE (1U << 24)
#define bit_FXSR (1U << 24)
#define bit_SSE (1U << 25)
#define bit_SSE2 (1U << 26)
#define bit_HTT (1U << 28)

/* Leaf 7, ebx */
#define bit_FSGSBASE (1U << 0)
#define bit_SGX (1U << 2)
#define bit_BMI (1U << 3)
#define bit_HLE (1U << 4)
#define bit_AVX2 (1U << 5)
#define bit_BMI2 (1U << 8)
#define bit_RTM (1U << 11)
#define bit_AVX512F (1U << 16)
#define bit_AVX512DQ (1U << 17)
#define bit_RDSEED (1U << 18)
#define bit_ADX (1U << 19)
#define bit_AVX512IFMA (1U << 21)
#define bit_CLFLUSHOPT (1U << 23)
#define bit_CLWB (1U << 24)
#define bit_AVX512PF (1U << 26)
#define bit_AVX512ER (1U << 27)
#define bit_AVX512CD (1U << 28)
#define bit_SHA (1U << 29)
#define bit_AVX512BW (1U << 30)
#define bit_AVX512VL (1U << 31)

/* Leaf 7, ecx */
#define bit_PREFETCHWT1 (1U << 0)
#define bit_AVX512VBMI (1U << 1)
#define bit_PKU (1U << 3)
#define bit_OSPKE (1U << 4)
#define bit_WAITPKG (1U << 5)
#define bit_AVX512VBMI2 (1U << 6)
#define bit_SHSTK (1U << 7)
#define bit_GFNI (1U << 8)
#define bit_VAES (1U << 9)
#define bit_VPCLMULQDQ (1U << 10)
#define bit_AVX512VNNI (1U << 11)
#define bit_AVX512BITALG (1U << 12)
#define bit_AVX512VPOPCNTDQ (1U << 14)
#define bit_RDPID (1U << 22)
#define bit_MOVDIRI (1U << 27)
#define bit_MOVDIR64B (1U << 28)

/* Leaf 7, edx */
#define bit_AVX512VP2INTERSECT (1U << 8)
#define bit_SERIALIZE (1U << 14)
#define bit_IBT (1U << 20)
#define bit_AMX_BF16 (1U << 22)
#define bit_AVX512FP16 (1U << 23)
#define bit_AMX_TILE (1U << 24)
#define bit_AMX_INT8 (1U << 25)

/* Leaf 7, subleaf 1, eax */
#define bit_AVXVNNI (1U << 4)
#define bit_AVX512BF16 (1U << 5)

/* Leaf 13, subleaf 1, eax */
#define bit_XSAVEOPT (1U << 0)
#define bit_XSAVEC (1U << 1)
#define bit_XSAVES (1U << 3)

/* Leaf 0x80000001, ecx */
#define bit_LAHF_LM (1U << 0)
#define bit_ABM (1U << 5)
#define bit_LZCNT (1U << 5)
#define bit_SSE4a (1U << 6)
#define bit_PRFCHW (1U << 8)
#define bit_XOP (1U << 11)
#define bit_LWP (1U << 15)
#define bit_FMA4 (1U << 16)
#define bit_TBM (1U << 21)
#define bit_MWAITX (1U << 29)

/* Leaf 0x80000001, edx */
#define bit_MMXEXT (1U << 22)
#define bit_LM (1U << 29)
#define bit_3DNOWP (1U << 30)
#define bit_3DNOW (1U << 31)

/* Leaf 0: the vendor's name, four letters to a register */
#define signature_INTEL_ebx 0x756e6547
#define signature_INTEL_edx 0x49656e69
#define signature_INTEL_ecx 0x6c65746e
#define signature_AMD_ebx 0x68747541
#define signature_AMD_edx 0x69746e65
#define signature_AMD_ecx 0x444d4163
#define signature_CENTAUR_ebx 0x746e6543
#define signature_CENTAUR_edx 0x48727561
#define signature_CENTAUR_ecx 0x736c7561

#define __cpuid_count(leaf, subleaf, eax, ebx, ecx, edx) \
  __asm__ __volatile__("cpuid" : "=a"(eax), "=b"(ebx), "=c"(ecx), "=d"(edx) : "0"(leaf), "2"(subleaf))
#define __cpuid(leaf, eax, ebx, ecx, edx) __cpuid_count(leaf, 0, eax, ebx, ecx, edx)

/* The highest leaf in the range that starts at __first, which is 0 or 0x80000000. */
static __inline__ unsigned __get_cpuid_max(unsigned __first, unsigned *__signature) {
  unsigned __eax, __ebx, __ecx, __edx;
  __cpuid(__first, __eax, __ebx, __ecx, __edx);
  if (__signature) *__signature = __ebx;
  return __eax;
}

/* Gives 0 if the processor lacks the leaf. */
static __inline__ int __get_cpuid_count(unsigned __leaf, unsigned __subleaf, unsigned *__eax, unsigned *__ebx,
                                        unsigned *__ecx, unsigned *__edx) {
  if (__get_cpuid_max(__leaf & 0x80000000U, 0) < __leaf) return 0;
  __cpuid_count(__leaf, __subleaf, *__eax, *__ebx, *__ecx, *__edx);
  return 1;
}

static __inline__ int __get_cpuid(unsigned __leaf, unsigned *__eax, unsigned *__ebx, unsigned *__ecx, unsigned *__edx) {
  return __get_cpuid_count(__leaf, 0, __eax, __ebx, __ecx, __edx);
}

static __inline__ void __cpuidex(int __registers[4], int __leaf, int __subleaf) {
  __cpuid_count(__leaf, __subleaf, __registers[0], __registers[1], __registers[2], __registers[3]);
}

#endif
