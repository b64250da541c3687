/* The levels as the core calls them: each runs on the engine, or else in the scheme's own code. */
#ifndef WLF_CORE_LEVELS_H
#define WLF_CORE_LEVELS_H

#include "core/scheme.h"

/* A fixed engine's header defines these two itself, so that its levels are constants. */
#ifdef WLF_FIXED_ENGINE
#include WLF_FIXED_ENGINE
#else
static inline wlf_status wlf_bind(wlf_context *ctx) {
  return ctx->engine ? ctx->engine->bind(ctx, ctx->engine) : WLF_ERR_ARGUMENT;
}
#define wlf_levels_of(ctx) ((ctx)->levels)
#endif

/* Starts at layer 0, tree 0. Call no level unless this returns WLF_OK. */
wlf_status wlf_context_init(wlf_context *ctx, const wlf_engine *engine, const wlf_public_key *key,
                            const wlf_private_key *secret);

static inline void wlf_enter_tree(wlf_context *ctx, uint32_t layer, uint64_t tree) {
  ctx->layer = layer, ctx->tree = tree;
#ifndef WLF_FIXED_SET
  ctx->shape = wlf_shape_at(ctx->params, layer);
#endif
}

/* Enters the tree of `layer` that a signature's index passes through. Returns the leaf there. */
uint32_t wlf_locate(wlf_context *ctx, uint64_t index, uint32_t layer);

#define WLF_LEVEL(ctx, name) \
  (wlf_levels_of(ctx).name ? wlf_levels_of(ctx).name : wlf_public(ctx)->name)

static inline void wlf_advance_chains(wlf_context *ctx, wlf_chains *chains) {
  WLF_LEVEL(ctx, chains)(ctx, chains);
}

static inline void wlf_nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes,
                             size_t count) {
  WLF_LEVEL(ctx, nodes)(ctx, tree, nodes, count);
}

static inline void wlf_share(wlf_context *ctx, wlf_part *part, void *job, size_t count) {
#ifndef WLF_FIXED_FAMILY
  if (wlf_levels_of(ctx).whole.share) {
    wlf_levels_of(ctx).whole.share(ctx, part, job, count);
    return;
  }
#endif
  for (size_t i = 0; i < count && ctx->status == WLF_OK; i++) part(ctx, job, i);
}

/* One layer of a signature, without its path. */
static inline void wlf_sign_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *digest,
                                  uint8_t *layer) {
  wlf_secret(ctx)->sign_layer(ctx, leaf, digest, layer);
}

/* Replaces the digest in `node` with the root that one layer of a signature leads to. */
static inline void wlf_follow_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *layer,
                                    uint8_t *node) {
  wlf_public(ctx)->root_from_layer(ctx, leaf, layer, node);
}

/* The engine's own operations, where they take the message too. Else NULL. */
static inline const wlf_signing *wlf_whole_signing(const wlf_context *ctx) {
  const wlf_signing *own = wlf_levels_of(ctx).whole.signing;
  return wlf_set(ctx)->d == 1 && own && own->begin ? own : NULL;
}

WLF_FOLDED const wlf_verifying *wlf_whole_verifying(const wlf_context *ctx) {
  const wlf_verifying *own = wlf_levels_of(ctx).whole.verifying;
  bool is_one_digest = wlf_set(ctx)->d == 1 || wlf_is_stateless(ctx->params);
  return is_one_digest && own && own->begin ? own : NULL;
}

/* The engine's verdict and the core's must both be valid. */
static inline void wlf_take_verdict(wlf_context *ctx, uint32_t verdict) {
  if (verdict != WLF_VALID) wlf_fail(ctx, WLF_ERR_MISMATCH);
}

#endif
