#include "engines/portable/portable.h"

void wlf_any_absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state,
                    const uint8_t *blocks, size_t count) {
#ifdef WLF_FIXED_FAMILY
  wlf_absorber *own = WLF_PORTABLE_ABSORBER(WLF_FAMILY_HASH(WLF_FIXED_FAMILY));
  (WLF_HASHES > 1 && hash == WLF_SHA256 ? wlf_sha256_absorb : own)(ctx, hash, state, blocks, count);
#else
  WLF_PORTABLE_ABSORBER(hash)(ctx, hash, state, blocks, count);
#endif
}

#ifndef WLF_FIXED_ENGINE

wlf_status wlf_portable_bind(wlf_context *ctx, const wlf_engine *engine) {
  (void)engine;
  ctx->levels = wlf_portable_levels(ctx);
  return WLF_OK;
}

const wlf_engine *wlf_engine_portable(void) {
  static const wlf_engine portable = {"portable", wlf_portable_bind};
  return &portable;
}

#elif !defined(WLF_MMIO_FEATURES)

/* Calls go straight to this engine, and never look at it. */
const wlf_engine *wlf_engine_portable(void) {
  static const wlf_engine portable = {"portable", NULL};
  return &portable;
}

#endif
