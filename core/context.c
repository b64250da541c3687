#include "core/engine.h"

const char *wlf_engine_name(const wlf_engine *engine) { return engine->name; }

wlf_status wlf_context_init(wlf_context *ctx, const wlf_engine *engine, const wlf_public_key *key,
                            const wlf_private_key *secret) {
  ctx->engine = engine, ctx->levels = (wlf_bound){0};
  ctx->params = &key->params, ctx->key = key, ctx->secret = secret;
  ctx->layer = 0, ctx->tree = 0, ctx->status = WLF_OK, ctx->prf_cached = false;
  return ctx->status = wlf_bind(ctx);
}

uint32_t wlf_locate(wlf_context *ctx, uint64_t index, uint32_t layer) {
  unsigned height = wlf_set(ctx)->tree_height;
  index >>= layer * height;
  ctx->layer = layer;
  ctx->tree = index >> height;
  return (uint32_t)index & ((UINT32_C(1) << height) - 1);
}
