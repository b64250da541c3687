/* Verifying where the design takes the signature a value at a time: LMS, SLH-DSA, and XMSS with
 * n = 24. */
#ifndef WLF_ENGINES_MMIO_STREAMED_H
#define WLF_ENGINES_MMIO_STREAMED_H

#include "core/context.h"

extern const wlf_verifying wlf_mmio_streamed_verifying;

#endif
