/* One layer of a signature, by the engine's own operation where it has one. */
#ifndef WLF_CORE_WHOLE_H
#define WLF_CORE_WHOLE_H

#include "core/tree.h"
#include "core/wots.h"

static inline void wlf_sign_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *digest,
                                  uint8_t *signature) {
  if (wlf_levels_of(ctx).signing) {
    wlf_levels_of(ctx).signing->layer(ctx, leaf, digest, signature);
  } else {
    wlf_wots_sign(ctx, leaf, digest, signature);
  }
}

static inline void wlf_follow_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *layer,
                                    uint8_t *node) {
  if (wlf_levels_of(ctx).verifying) {
    wlf_levels_of(ctx).verifying->layer(ctx, leaf, layer, node);
  } else {
    wlf_root_from_signature(ctx, leaf, layer, node);
  }
}

#endif
