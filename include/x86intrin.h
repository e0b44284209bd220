/* The same as <immintrin.h>. */
#ifndef __CBCC_X86INTRIN_H
#define __CBCC_X86INTRIN_H

#include <immintrin.h>

#endif
