/* One layer of a signature on a design of the leaf level, which is fed a chain at a time. */
#ifndef WLF_ENGINES_MMIO_FEED_H
#define WLF_ENGINES_MMIO_FEED_H

#include "engines/mmio/bus.h"

/* Each has only `layer`. */
extern const wlf_signing wlf_mmio_fed_signing;
extern const wlf_verifying wlf_mmio_fed_verifying;

#endif
