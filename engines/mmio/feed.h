/* One layer of a signature fed to a design a chain at a time. */
#ifndef WLF_ENGINES_MMIO_FEED_H
#define WLF_ENGINES_MMIO_FEED_H

#include "engines/mmio/bus.h"

/* Gives LEAF_VERIFY the first `count` values of a layer, each with its digit of the digest. */
void wlf_mmio_feed(wlf_context *ctx, const wlf_signed_digest *layer, uint32_t count);

/* Each has only `layer`. */
extern const wlf_signing wlf_mmio_fed_signing;
extern const wlf_verifying wlf_mmio_fed_verifying;

#endif
