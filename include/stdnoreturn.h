/* Functions that do not return. */
#ifndef __CBCC_STDNORETURN_H
#define __CBCC_STDNORETURN_H

#define noreturn _Noreturn

#endif
