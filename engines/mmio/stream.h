/* What only the `stream` design does: it sends nodes and roots out on its AXI4-Stream. */
#ifndef WLF_ENGINES_MMIO_STREAM_H
#define WLF_ENGINES_MMIO_STREAM_H

#include "engines/mmio/bus.h"

void wlf_stream_tree(wlf_context *ctx, uint32_t depth, uint8_t *nodes,
                     const wlf_reporter *reporter);
void wlf_stream_leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out);
void wlf_stream_roots(wlf_context *ctx, const wlf_signed_digest *row, size_t count,
                      uint8_t *scratch);

#endif
