/* WLF_FIXED_ENGINE for the hardware. It needs WLF_MMIO_BASE, and WLF_MMIO_FEATURES: what the
 * design's FEATURES register reads, plus 65,536 times the low byte of CORE, plus 2^24 times
 * (SCHEMES XOR 1). The driver then only polls. */
#include "engines/mmio/levels.h"

static inline wlf_status wlf_bind(wlf_context *ctx) { return wlf_mmio_claim(ctx, ctx->engine); }

#define wlf_levels_of(ctx) wlf_mmio_levels(ctx, WLF_MMIO_FEATURES)
