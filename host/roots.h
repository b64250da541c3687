/* The operation `roots`, on the engine or else one signature at a time. */
#ifndef WLF_HOST_ROOTS_H
#define WLF_HOST_ROOTS_H

#include "core/levels.h"

static inline void wlf_roots(wlf_context *ctx, const wlf_signed_digest *row, size_t count,
                             uint8_t *scratch) {
  if (ctx->levels.whole.roots) {
    ctx->levels.whole.roots(ctx, row, count, scratch);
    return;
  }
  for (const wlf_signed_digest *b = row; b < row + count; b++) {
    wlf_follow_layer(ctx, b->leaf, b->layer, b->node);
  }
}

#endif
