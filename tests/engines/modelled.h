/* The SHA extensions' kernels as an engine, on a model of their instructions. */
#ifndef WLF_TESTS_ENGINES_MODELLED_H
#define WLF_TESTS_ENGINES_MODELLED_H

#include "engines/lanes/lanes.h"

WLF_BUILDS(modelled, SHA256);
wlf_absorber wlf_modelled_absorb;
wlf_pair_absorber wlf_modelled_absorb_pair;

static void absorb_modelled(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state,
                            const uint8_t *blocks, size_t count) {
  (hash == WLF_SHA256 ? wlf_modelled_absorb : wlf_any_absorb)(ctx, hash, state, blocks, count);
}

static wlf_status bind_modelled(wlf_context *ctx, const wlf_engine *engine) {
  (void)engine;
  if (!modelled_builds[ctx->params->family]) return WLF_ERR_UNSUPPORTED;
  ctx->levels.absorb = absorb_modelled;
  if (ctx->params->hash == WLF_SHA256) ctx->levels.whole.absorb_pair = wlf_modelled_absorb_pair;
  wlf_lanes_bind(ctx, modelled_builds[ctx->params->family]);
  return WLF_OK;
}

static const wlf_engine modelled = {"modelled", bind_modelled};

#endif
