/* The whole operations of a `core-*` design. */
#ifndef WLF_ENGINES_MMIO_OPERATIONS_H
#define WLF_ENGINES_MMIO_OPERATIONS_H

#include "engines/mmio/bus.h"

void wlf_mmio_tree(wlf_context *ctx, uint32_t depth, uint8_t *nodes, const wlf_reporter *reporter);

extern const wlf_signing wlf_mmio_signing;
extern const wlf_verifying wlf_mmio_verifying;

#endif
