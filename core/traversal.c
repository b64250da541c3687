/* The traversal across layers: each one's walk, its next tree, and the link between them. */
#include "core/layers.h"
#include "core/whole.h"

static uint64_t index_of(const wlf_traversal *t) { return wlf_traversal_claimed_index(t->state); }

static bool is_whole(const wlf_params *p, const wlf_walk *walk) {
  return wlf_walk_built(walk) >> p->tree_height != 0;
}

/* A step costs about a leaf for every other level, so past some distance it pays to start anew. */
static bool can_reach(const wlf_context *ctx, const wlf_walk *walk, uint32_t leaf) {
  uint32_t height = wlf_set(ctx)->tree_height, from = wlf_walk_leaf(walk);
  return wlf_walk_tree(walk) == ctx->tree && from <= leaf &&
         (leaf - from) * height <= UINT32_C(2) << height;
}

/* Brings the walk of the context's tree to a leaf. Returns whether that took the layer's stacks. */
static bool reach(wlf_context *ctx, const wlf_layer *layer, uint32_t leaf) {
  const wlf_params *p = wlf_set(ctx);
  const wlf_walk *walk = &layer->walk;
  if (!can_reach(ctx, walk, leaf)) wlf_walk_start(p, walk, ctx->tree, leaf);
  bool grows = !is_whole(p, walk);
  while (!is_whole(p, walk) && ctx->status == WLF_OK) {
    wlf_walk_grow(ctx, walk, layer->stacks, layer->stack_count);
  }
  while (wlf_walk_leaf(walk) < leaf && ctx->status == WLF_OK) wlf_walk_step(ctx, walk);
  return grows;
}

/* The next tree keeps pace with the current one, and at twice the pace makes up for a skip. */
static void build_ahead(wlf_traversal *t, wlf_context *ctx, uint32_t leaf, bool lost_stacks) {
  if (!wlf_next_tree(ctx)) return;
  wlf_layer next = wlf_layer_of(t, ctx);
  if (wlf_walk_tree(&next.walk) != ctx->tree ||
      (lost_stacks && !is_whole(wlf_set(ctx), &next.walk))) {
    wlf_walk_start(wlf_set(ctx), &next.walk, ctx->tree, 0);
  }
  for (int i = 0; i < 2 && wlf_walk_built(&next.walk) <= leaf; i++) {
    wlf_walk_grow(ctx, &next.walk, next.stacks, next.stack_count);
  }
}

static void make_link(wlf_traversal *t, wlf_context *ctx, uint64_t index, const wlf_layer *lower) {
  const wlf_params *p = wlf_set(ctx);
  uint32_t leaf = wlf_locate(ctx, index, ctx->layer + 1);
  wlf_layer upper = wlf_layer_of(t, ctx);
  wlf_copy(lower->link + wlf_wots_bytes(p), upper.walk.auth, (size_t)p->tree_height * p->n);
  wlf_link(ctx, leaf, lower->walk.root, upper.walk.root, lower->link);
}

static void move(wlf_traversal *t, wlf_context *ctx, uint64_t index) {
  const wlf_params *p = wlf_set(ctx);
  for (uint32_t i = p->d; i-- > 0 && ctx->status == WLF_OK;) {
    uint32_t leaf = wlf_locate(ctx, index, i);
    bool new_tree = index_of(t) >> (i + 1) * p->tree_height != ctx->tree;
    wlf_layer layer = wlf_layer_of(t, ctx);
    bool grew = reach(ctx, &layer, leaf);
    if (i + 1 < p->d) {
      build_ahead(t, ctx, leaf, grew);
      if (new_tree) make_link(t, ctx, index, &layer);
    } else if (!wlf_equal(layer.walk.root, ctx->key->root, p->n)) {
      wlf_fail(ctx, WLF_ERR_FAULT);
    }
  }
  wlf_traversal_arrive(t, ctx, index);
}

static void advance(wlf_traversal *t, wlf_context *ctx, uint64_t index) {
  if (index >> wlf_set(ctx)->h != 0 || (index < index_of(t) && index_of(t) != WLF_NO_INDEX)) {
    wlf_fail(ctx, WLF_ERR_INDEX);
    return;
  }
  if (index != index_of(t)) move(t, ctx, index);
  wlf_traversal_save(t, ctx);
}

static void traversal_root(wlf_paths *paths, wlf_context *ctx, uint8_t *root) {
  wlf_traversal *t = (wlf_traversal *)paths;
  const wlf_params *p = wlf_set(ctx);
  if (!wlf_paths_serve(paths, ctx)) return;
  wlf_traversal_empty(t, p);
  wlf_locate(ctx, 0, p->d - 1u);
  wlf_layer top = wlf_layer_of(t, ctx);
  reach(ctx, &top, 0);
  if (ctx->status == WLF_OK) {
    wlf_copy(root, top.walk.root, p->n);
  } else {
    wlf_traversal_empty(t, p);
  }
}

static void traversal_path(wlf_paths *paths, wlf_context *ctx, uint64_t index, uint8_t *out) {
  wlf_traversal *t = (wlf_traversal *)paths;
  const wlf_params *p = wlf_set(ctx);
  if (wlf_paths_serve(paths, ctx)) advance(t, ctx, index);
  for (uint32_t i = 0; i < p->d && ctx->status == WLF_OK; i++) {
    wlf_locate(ctx, index, i);
    wlf_layer layer = wlf_layer_of(t, ctx);
    if (i == 0) out = wlf_copy(out, layer.walk.auth, (size_t)p->tree_height * p->n);
    if (layer.link) out = wlf_copy(out, layer.link, wlf_layer_bytes(p));
  }
}

wlf_traversal *wlf_traversal_enter(wlf_context *ctx, const wlf_engine *engine,
                                   const wlf_private_key *key, wlf_paths *paths) {
  wlf_context_init(ctx, engine, &key->pub, key);
  if (paths->path != traversal_path) wlf_fail(ctx, WLF_ERR_ARGUMENT);
  return wlf_paths_serve(paths, ctx) ? (wlf_traversal *)paths : NULL;
}

wlf_status wlf_traversal_advance(const wlf_engine *engine, const wlf_private_key *key,
                                 wlf_paths *paths, uint64_t index) {
  wlf_context ctx;
  wlf_traversal *t = wlf_traversal_enter(&ctx, engine, key, paths);
  if (t) advance(t, &ctx, index);
  return ctx.status;
}

WLF_SELDOM wlf_status wlf_traversal_check(const wlf_engine *engine, const wlf_private_key *key,
                                          wlf_paths *paths, uint64_t index) {
  wlf_context ctx;
  wlf_traversal *t = wlf_traversal_enter(&ctx, engine, key, paths);
  if (t) advance(t, &ctx, index);
  if (ctx.status != WLF_OK) return ctx.status;

  WLF_ALIGNED uint8_t node[WLF_VALUE_BYTES] = {0};
  uint32_t leaf = wlf_locate(&ctx, index, 0);
  wlf_leaves(&ctx, leaf, 1, node);
  wlf_climb(&ctx, leaf, wlf_layer_of(t, &ctx).walk.auth, node);
  for (uint32_t layer = 1; layer < wlf_set(&ctx)->d; layer++) {
    const uint8_t *link = wlf_layer_of(t, &ctx).link;
    wlf_follow_layer(&ctx, wlf_locate(&ctx, index, layer), link, node);
  }
  if (!wlf_equal(node, key->pub.root, wlf_set(&ctx)->n)) wlf_fail(&ctx, WLF_ERR_FAULT);
  return ctx.status;
}

wlf_status wlf_traversal_init(wlf_paths **paths, void *memory, size_t size,
                              const wlf_private_key *key, unsigned k, const wlf_keeper *keeper) {
  wlf_traversal *t = memory;
  if (!t || (uintptr_t)t % _Alignof(wlf_traversal) != 0 || k > WLF_MAX_K) return WLF_ERR_ARGUMENT;
  if (size < wlf_traversal_bytes(&key->pub.params, k)) return WLF_ERR_LENGTH;
  t->paths = (wlf_paths){.root = traversal_root, .path = traversal_path};
  wlf_paths_assign(&t->paths, key);
  t->keeper = keeper ? *keeper : (wlf_keeper){0};
  t->k = k;
  wlf_traversal_empty(t, &key->pub.params);
  *paths = &t->paths;
  return WLF_OK;
}
