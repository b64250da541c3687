/* The whole operations of a `core-*` design. */
#ifndef WLF_ENGINES_MMIO_OPERATIONS_H
#define WLF_ENGINES_MMIO_OPERATIONS_H

#include "engines/mmio/bus.h"

extern const wlf_signing wlf_mmio_signing;
extern const wlf_verifying wlf_mmio_verifying;

#endif
