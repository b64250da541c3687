/* The traversal across layers: each one's BDS state, its next tree, and the link between them. */
#include "core/merkle_cache.h"
#include "core/merkle_traversal_state.h"
#include "core/merkle_tree.h"
#include "core/ots_secret.h"

/* A step costs about a leaf for every other level, so past some distance it pays to start anew. */
static bool can_reach(const wlf_context *ctx, const wlf_bds *bds, uint32_t leaf) {
  uint32_t from = wlf_bds_leaf(bds);
  return wlf_bds_tree(bds) == ctx->tree && from <= leaf &&
         (leaf - from) * bds->height <= UINT32_C(2) << bds->height;
}

/* Brings the context's tree to a leaf. Returns whether that took the layer's stacks. */
static bool reach(wlf_context *ctx, const wlf_layer *layer, uint32_t leaf) {
  const wlf_bds *bds = &layer->bds;
  if (!can_reach(ctx, bds, leaf)) wlf_bds_start(bds, ctx->tree, leaf);
  bool grows = !wlf_bds_is_whole(bds);
  while (!wlf_bds_is_whole(bds) && ctx->status == WLF_OK) {
    wlf_bds_grow(ctx, bds, layer->stacks, layer->stack_count);
  }
  while (wlf_bds_leaf(bds) < leaf && ctx->status == WLF_OK) wlf_bds_step(ctx, bds);
  return grows;
}

/* The next tree keeps pace with the current one, and at twice the pace makes up for a skip. */
static void build_ahead(wlf_traversal *t, wlf_context *ctx, uint32_t leaf, bool lost_stacks) {
  if (!wlf_next_tree(ctx)) return;
  wlf_layer next = wlf_layer_of(t, ctx);
  if (wlf_bds_tree(&next.bds) != ctx->tree || (lost_stacks && !wlf_bds_is_whole(&next.bds))) {
    wlf_bds_start(&next.bds, ctx->tree, 0);
  }
  for (int i = 0; i < 2 && wlf_bds_built(&next.bds) <= leaf; i++) {
    wlf_bds_grow(ctx, &next.bds, next.stacks, next.stack_count);
  }
}

static void copy_path(uint8_t *path, const wlf_bds *bds) {
  wlf_copy(path, bds->auth, (size_t)bds->height * bds->n);
}

static void make_link(wlf_traversal *t, wlf_context *ctx, uint64_t index, const wlf_layer *lower) {
  uint32_t leaf = wlf_locate(ctx, index, ctx->layer + 1);
  wlf_layer upper = wlf_layer_of(t, ctx);
  copy_path(lower->link + wlf_shape_of(ctx).path_at, &upper.bds);
  wlf_sign_link(ctx, leaf, lower->bds.root, upper.bds.root, lower->link);
}

static void move(wlf_traversal *t, wlf_context *ctx, uint64_t index) {
  for (uint32_t i = wlf_set(ctx)->d; i-- > 0 && ctx->status == WLF_OK;) {
    wlf_locate(ctx, wlf_state_index(t), i);
    uint64_t old_tree = wlf_state_index(t) == WLF_NO_INDEX ? WLF_NO_TREE : ctx->tree;
    uint32_t leaf = wlf_locate(ctx, index, i);
    bool is_new_tree = ctx->tree != old_tree;
    wlf_layer layer = wlf_layer_of(t, ctx);
    bool grew = reach(ctx, &layer, leaf);
    if (!wlf_is_top_layer(ctx)) {
      build_ahead(t, ctx, leaf, grew);
      if (is_new_tree) make_link(t, ctx, index, &layer);
    } else if (!wlf_equal(layer.bds.root, ctx->key->root, layer.bds.n)) {
      wlf_fail(ctx, WLF_ERR_FAULT);
    }
  }
  wlf_state_arrive(t, ctx, index);
}

static void advance(wlf_traversal *t, wlf_context *ctx, uint64_t index) {
  uint64_t from = wlf_state_index(t);
  if (index >= wlf_capacity(ctx->params) || (index < from && from != WLF_NO_INDEX)) {
    wlf_fail(ctx, WLF_ERR_INDEX);
    return;
  }
  if (index != from) move(t, ctx, index);
  wlf_state_save(t, ctx);
}

/* RFC 8391, algorithms 10 and 15. */
static void traversal_root(wlf_paths *paths, wlf_context *ctx, uint8_t *root) {
  wlf_traversal *t = (wlf_traversal *)paths;
  const wlf_params *p = wlf_set(ctx);
  if (!wlf_paths_serve(paths, ctx)) return;
  wlf_state_empty(t, p);
  wlf_locate(ctx, 0, p->d - 1u);
  wlf_layer top = wlf_layer_of(t, ctx);
  reach(ctx, &top, 0);
  if (ctx->status == WLF_OK) {
    wlf_copy(root, top.bds.root, p->n);
  } else {
    wlf_state_empty(t, p);
  }
}

static void traversal_path(wlf_paths *paths, wlf_context *ctx, uint64_t index, uint8_t *signature) {
  wlf_traversal *t = (wlf_traversal *)paths;
  if (wlf_paths_serve(paths, ctx)) advance(t, ctx, index);
  for (uint32_t i = 0; i < wlf_set(ctx)->d && ctx->status == WLF_OK; i++) {
    wlf_locate(ctx, index, i);
    wlf_layer layer = wlf_layer_of(t, ctx);
    if (i == 0) copy_path(wlf_bottom_path(ctx, signature), &layer.bds);
    if (layer.link) wlf_place_link(ctx, i, layer.link, signature);
  }
}

/* Starts a context for one of the public calls. Returns NULL if that fails. */
static wlf_traversal *enter(wlf_context *ctx, const wlf_engine *engine, const wlf_private_key *key,
                            wlf_paths *paths) {
  wlf_context_init(ctx, engine, &key->pub, key);
  if (paths->path != traversal_path) wlf_fail(ctx, WLF_ERR_ARGUMENT);
  return wlf_paths_serve(paths, ctx) ? (wlf_traversal *)paths : NULL;
}

wlf_status wlf_traversal_init(wlf_paths **paths, void *memory, size_t size,
                              const wlf_private_key *key, unsigned k,
                              const wlf_state_store *store) {
  wlf_traversal *t = memory;
  if (WLF_NARROW_SIZES || wlf_is_stateless(&key->pub.params)) return WLF_ERR_UNSUPPORTED;
  if (!t || (uintptr_t)t % _Alignof(wlf_traversal) != 0 || k > WLF_MAX_K) return WLF_ERR_ARGUMENT;
  if (size < wlf_traversal_bytes(&key->pub.params, k)) return WLF_ERR_LENGTH;
  t->paths = (wlf_paths){.root = traversal_root, .path = traversal_path};
  wlf_paths_assign(&t->paths, key);
  t->store = store ? *store : (wlf_state_store){0};
  t->k = k;
  wlf_state_empty(t, &key->pub.params);
  *paths = &t->paths;
  return WLF_OK;
}

WLF_SELDOM wlf_status wlf_traversal_load(const wlf_engine *engine, const wlf_private_key *key,
                                         wlf_paths *paths, const uint8_t *state, size_t size) {
  wlf_context ctx;
  wlf_traversal *t = enter(&ctx, engine, key, paths);
  if (t) wlf_state_load(t, &ctx, state, size);
  return ctx.status;
}

wlf_status wlf_traversal_advance(const wlf_engine *engine, const wlf_private_key *key,
                                 wlf_paths *paths, uint64_t index) {
  wlf_context ctx;
  wlf_traversal *t = enter(&ctx, engine, key, paths);
  if (t) advance(t, &ctx, index);
  return ctx.status;
}

WLF_SELDOM wlf_status wlf_traversal_check(const wlf_engine *engine, const wlf_private_key *key,
                                          wlf_paths *paths, uint64_t index) {
  wlf_context ctx;
  wlf_traversal *t = enter(&ctx, engine, key, paths);
  if (t) advance(t, &ctx, index);
  if (ctx.status != WLF_OK) return ctx.status;

  WLF_ALIGNED uint8_t node[WLF_VALUE_BYTES] = {0};
  uint32_t leaf = wlf_locate(&ctx, index, 0);
  wlf_leaves(&ctx, leaf, 1, node);
  wlf_merkle_climb(&ctx, leaf, wlf_layer_of(t, &ctx).bds.auth, node);
  for (uint32_t layer = 1; layer < wlf_set(&ctx)->d; layer++) {
    const uint8_t *link = wlf_layer_of(t, &ctx).link;
    wlf_follow_layer(&ctx, wlf_locate(&ctx, index, layer), link, node);
  }
  if (!wlf_equal(node, key->pub.root, wlf_set(&ctx)->n)) wlf_fail(&ctx, WLF_ERR_FAULT);
  return ctx.status;
}

static void fill(wlf_traversal *t, wlf_context *ctx, wlf_paths *cache, uint32_t leaf) {
  wlf_layer layer = wlf_layer_of(t, ctx);
  wlf_bds_start(&layer.bds, ctx->tree, leaf);
  wlf_bds_fill(ctx, &layer.bds, wlf_cache_node, cache);
}

/* A host makes a device's traversal in the time that it takes to look its nodes up. */
wlf_status wlf_traversal_from_cache(const wlf_engine *engine, const wlf_private_key *key,
                                    wlf_paths *paths, wlf_paths *cache, uint64_t index) {
  wlf_context ctx;
  wlf_traversal *t = enter(&ctx, engine, key, paths);
  if (!t) return ctx.status;
  wlf_status prepared = wlf_cache_prepare(engine, key, cache, index);
  if (prepared != WLF_OK) return prepared;

  const wlf_params *p = wlf_set(&ctx);
  wlf_state_empty(t, p);
  for (uint32_t layer = 0; layer < p->d; layer++) {
    fill(t, &ctx, cache, wlf_locate(&ctx, index, layer));
    if (wlf_is_top_layer(&ctx)) break;
    wlf_copy(wlf_layer_of(t, &ctx).link, wlf_cache_link(cache, layer), wlf_link_bytes(p, layer));
    if (wlf_next_tree(&ctx)) fill(t, &ctx, cache, 0);
  }
  wlf_state_arrive(t, &ctx, index);
  wlf_state_save(t, &ctx);
  return ctx.status;
}
