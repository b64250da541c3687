/* Signing on a design that checks its signatures. It signs a digest, which the lower levels have
 * made. */
#ifndef WLF_ENGINES_MMIO_CHECKED_H
#define WLF_ENGINES_MMIO_CHECKED_H

#include "core/context.h"

extern const wlf_signing wlf_mmio_checked_signing;

#endif
