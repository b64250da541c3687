/* The `stream` design: one command makes a subtree, and its nodes come by AXI4-Stream. */
#ifndef WLF_ENGINES_MMIO_STREAM_H
#define WLF_ENGINES_MMIO_STREAM_H

#include "engines/mmio/bus.h"

void wlf_stream_leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out);
void wlf_stream_tree(wlf_context *ctx, uint32_t depth, uint8_t *nodes,
                     const wlf_reporter *reporter);

#endif
