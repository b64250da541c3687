/* The level `roots`, on the engine or else one signature at a time. */
#ifndef WLF_HOST_ROOTS_H
#define WLF_HOST_ROOTS_H

#include "core/whole.h"

static inline void wlf_roots(wlf_context *ctx, const wlf_branch *branches, size_t count,
                             uint8_t *scratch) {
  if (ctx->levels.roots) {
    ctx->levels.roots(ctx, branches, count, scratch);
    return;
  }
  for (const wlf_branch *b = branches; b < branches + count; b++) {
    wlf_follow_layer(ctx, b->leaf, b->layer, b->node);
  }
}

#endif
