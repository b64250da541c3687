/* The result of a verification. */
#ifndef WINTERLEAF_VERDICT_H
#define WINTERLEAF_VERDICT_H

#include <stdint.h>

/* Accept only on `== WLF_VALID`. Neither value is zero, and they differ in 31 bits. They are no
 * enum, since an int may have 16. */
typedef uint32_t wlf_verdict;
#define WLF_VALID 0x5AC396E1
#define WLF_INVALID 0x253C691E

#endif
