/* A device's traversal, made on a host in the time that it takes to look its nodes up. */
#include "core/cache.h"
#include "core/layers.h"
#include "core/wots.h"

static void fill(wlf_traversal *t, wlf_context *ctx, wlf_paths *cache, uint32_t leaf) {
  wlf_layer layer = wlf_layer_of(t, ctx);
  wlf_walk_start(wlf_set(ctx), &layer.walk, ctx->tree, leaf);
  wlf_walk_fill(ctx, &layer.walk, wlf_cache_node, cache);
}

wlf_status wlf_traversal_from_cache(const wlf_engine *engine, const wlf_private_key *key,
                                    wlf_paths *paths, wlf_paths *cache, uint64_t index) {
  wlf_context ctx;
  wlf_traversal *t = wlf_traversal_enter(&ctx, engine, key, paths);
  if (!t) return ctx.status;
  wlf_status prepared = wlf_cache_prepare(engine, key, cache, index);
  if (prepared != WLF_OK) return prepared;

  const wlf_params *p = wlf_set(&ctx);
  wlf_traversal_empty(t, p);
  for (uint32_t layer = 0; layer < p->d; layer++) {
    fill(t, &ctx, cache, wlf_locate(&ctx, index, layer));
    if (layer + 1 == p->d) break;
    wlf_copy(wlf_layer_of(t, &ctx).link, wlf_cache_link(cache, layer), wlf_layer_bytes(p));
    if (wlf_next_tree(&ctx)) fill(t, &ctx, cache, 0);
  }
  wlf_traversal_arrive(t, &ctx, index);
  wlf_traversal_save(t, &ctx);
  return ctx.status;
}
