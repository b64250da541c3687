#include "core/levels.h"

const char *wlf_engine_name(const wlf_engine *engine) { return engine->name; }

wlf_status wlf_context_init(wlf_context *ctx, const wlf_engine *engine, const wlf_public_key *key,
                            const wlf_private_key *secret) {
  ctx->engine = engine, ctx->levels = (wlf_bound){0};
  ctx->params = &key->params, ctx->key = key, ctx->secret = secret;
  ctx->status = WLF_OK, ctx->has_prefix = false;
  wlf_enter_tree(ctx, 0, 0);
  return ctx->status = wlf_bind(ctx);
}

uint32_t wlf_locate(wlf_context *ctx, uint64_t index, uint32_t layer) {
  const wlf_shape s = wlf_shape_at(ctx->params, layer);
  index = wlf_index_above(index, s.below);
  wlf_enter_tree(ctx, layer, index >> s.height);
  return (uint32_t)index & ((UINT32_C(1) << s.height) - 1);
}
