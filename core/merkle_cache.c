/* The node cache's layers: their memory, the links between them, and building ahead. */
#include "core/merkle_cache.h"

#include "core/merkle_cached_tree.h"
#include "core/merkle_tree.h"
#include "core/ots_secret.h"

typedef struct cache_layer {
  wlf_cached_tree *trees; /* by the last bits of their indices */
  size_t count;
  uint64_t linked; /* the tree whose root `link` signs */
  uint8_t *link;
} cache_layer;

typedef struct cache {
  wlf_paths paths;
  wlf_cache_common common;
  cache_layer layers[];
} cache;

static wlf_cached_tree *slot(cache *c, const wlf_context *ctx) {
  const cache_layer *layer = &c->layers[ctx->layer];
  return &layer->trees[ctx->tree & (layer->count - 1)];
}

/* With no state, a whole layer is kept if it has at most 2^9 leaves. That is as many as the top
 * tree of a small SLH-DSA set has. */
enum { WHOLE_LAYER_HEIGHT = 9 };

uint32_t wlf_lowest_cached_layer(const wlf_params *params) {
  const wlf_params *p = wlf_known(params);
  return p->d - WLF_MIN(p->d, (uint32_t)WHOLE_LAYER_HEIGHT / p->tree_height);
}

/* A key with a state needs only each layer's tree in use, and the next. */
static size_t trees_kept(const wlf_params *p, uint32_t layer) {
  uint32_t above = p->d - 1u - layer;
  if (!wlf_is_stateless(p)) return above == 0 ? 1 : 2;
  return layer < wlf_lowest_cached_layer(p) ? 0 : (size_t)1 << above * p->tree_height;
}

/* The root of the context's tree, which is about to be signed or to become the key's. If the tree
 * came from storage, a leaf made from the seeds must lead to it. */
static const uint8_t *own_root(cache *c, wlf_context *ctx) {
  wlf_cached_tree *tree = slot(c, ctx);
  const uint8_t *root = wlf_tree_complete(ctx, tree);
  if (!tree->loaded || ctx->status != WLF_OK) return root;
  WLF_ALIGNED uint8_t node[WLF_VALUE_BYTES] = {0}, path[WLF_TALLEST_TREE * WLF_VALUE_BYTES] = {0};
  wlf_leaves(ctx, 0, 1, node);
  wlf_tree_path(ctx, tree, 0, path);
  wlf_merkle_climb(ctx, 0, path, node);
  if (!wlf_equal(node, root, wlf_set(ctx)->n)) wlf_fail(ctx, WLF_ERR_DAMAGED);
  if (ctx->status != WLF_OK) tree->index = WLF_NO_TREE;
  return root;
}

static void make_link(cache *c, wlf_context *ctx, uint64_t index, uint32_t layer, uint8_t *link) {
  wlf_locate(ctx, index, layer);
  const uint8_t *lower_root = own_root(c, ctx);
  uint32_t leaf = wlf_locate(ctx, index, layer + 1);
  const uint8_t *upper_root = wlf_tree_complete(ctx, slot(c, ctx));
  wlf_tree_path(ctx, slot(c, ctx), leaf, link + wlf_shape_of(ctx).path_at);
  wlf_sign_link(ctx, leaf, lower_root, upper_root, link);
  if (ctx->status != WLF_OK) c->common.bottom.tree = WLF_NO_TREE; /* the fault may lie there */
}

/* Returns whether the link has just come from the store. */
static bool find_link(cache *c, wlf_context *ctx, uint64_t index, uint32_t layer) {
  cache_layer *l = &c->layers[layer];
  size_t size = wlf_link_bytes(ctx->params, layer);
  wlf_locate(ctx, index, layer);
  if (l->linked == ctx->tree || ctx->status != WLF_OK) return false;

  bool loaded = wlf_item_load(ctx, &c->common.store, WLF_ITEM_LINK, 0, l->link, size);
  if (!loaded) {
    make_link(c, ctx, index, layer, l->link);
    wlf_locate(ctx, index, layer);
    wlf_item_save(ctx, &c->common.store, WLF_ITEM_LINK, 0, l->link, size);
  }
  l->linked = ctx->status == WLF_OK ? ctx->tree : WLF_NO_TREE;
  if (ctx->status != WLF_OK) wlf_wipe(l->link, size);
  return loaded;
}

/* Completes the bottom tree and all links. With stored links the top tree is never looked at, so
 * they are followed from the bottom root to the key's. */
static void find_layers(cache *c, wlf_context *ctx, uint64_t index) {
  const wlf_params *p = wlf_set(ctx);
  WLF_ALIGNED uint8_t node[WLF_VALUE_BYTES];
  bool loaded = false;
  wlf_locate(ctx, index, 0);
  wlf_copy(node, wlf_tree_complete(ctx, slot(c, ctx)), p->n);
  for (uint32_t layer = 0; layer + 1 < p->d; layer++) loaded |= find_link(c, ctx, index, layer);
  if (!loaded) return;

  for (uint32_t layer = 0; layer + 1 < p->d && ctx->status == WLF_OK; layer++) {
    wlf_follow_layer(ctx, wlf_locate(ctx, index, layer + 1), c->layers[layer].link, node);
  }
  if (!wlf_equal(node, ctx->key->root, p->n)) wlf_fail(ctx, WLF_ERR_DAMAGED);
  for (uint32_t layer = 0; layer < p->d && ctx->status != WLF_OK; layer++) {
    c->layers[layer].linked = WLF_NO_TREE;
  }
}

/* Each layer's next tree grows as fast as its current one is used up. A signature builds one chunk
 * at most, and the lowest layer comes first since it has the least time. If the next tree of a
 * layer is not ready in time, the signature that needs it builds the rest. */
static void build_ahead(cache *c, wlf_context *ctx, uint64_t index) {
  for (uint32_t layer = 0; layer + 1 < wlf_set(ctx)->d && ctx->status == WLF_OK; layer++) {
    uint32_t leaf = wlf_locate(ctx, index, layer);
    if (wlf_next_tree(ctx) && wlf_tree_grow(ctx, slot(c, ctx), leaf)) return;
  }
}

/* RFC 8391, algorithms 10 and 15. */
static void cache_root(wlf_paths *paths, wlf_context *ctx, uint8_t *root) {
  cache *c = (cache *)paths;
  if (!wlf_paths_serve(paths, ctx)) return;
  wlf_locate(ctx, 0, wlf_set(ctx)->d - 1u);
  c->common.in_keygen = true;
  const uint8_t *top = own_root(c, ctx);
  c->common.in_keygen = false;
  if (ctx->status == WLF_OK) wlf_copy(root, top, wlf_set(ctx)->n);
}

static void cache_path(wlf_paths *paths, wlf_context *ctx, uint64_t index, uint8_t *signature) {
  cache *c = (cache *)paths;
  if (!wlf_paths_serve(paths, ctx)) return;
  find_layers(c, ctx, index);
  uint32_t leaf = wlf_locate(ctx, index, 0);
  wlf_tree_path(ctx, slot(c, ctx), leaf, wlf_bottom_path(ctx, signature));
  for (uint32_t layer = 0; layer + 1 < wlf_set(ctx)->d && ctx->status == WLF_OK; layer++) {
    wlf_place_link(ctx, layer, c->layers[layer].link, signature);
  }
  build_ahead(c, ctx, index);
}

bool wlf_cache_serves(wlf_paths *paths, wlf_context *ctx) {
  if (paths->path != cache_path) wlf_fail(ctx, WLF_ERR_ARGUMENT);
  return wlf_paths_serve(paths, ctx);
}

static void complete_layers(cache *c, wlf_context *ctx) {
  for (uint32_t layer = 0; layer < wlf_set(ctx)->d; layer++) {
    for (size_t tree = 0; tree < c->layers[layer].count && ctx->status == WLF_OK; tree++) {
      wlf_enter_tree(ctx, layer, tree);
      wlf_tree_complete(ctx, slot(c, ctx));
    }
  }
}

wlf_status wlf_cache_prepare(const wlf_engine *engine, const wlf_private_key *key, wlf_paths *paths,
                             uint64_t index) {
  cache *c = (cache *)paths;
  wlf_context ctx;
  bool is_stateless = wlf_is_stateless(&key->pub.params);
  if (!is_stateless && index >= wlf_capacity(&key->pub.params)) return WLF_ERR_INDEX;
  if (wlf_context_init(&ctx, engine, &key->pub, key) != WLF_OK || !wlf_cache_serves(paths, &ctx)) {
    return ctx.status;
  }
  if (is_stateless) {
    complete_layers(c, &ctx);
  } else {
    find_layers(c, &ctx, index);
  }
  return ctx.status;
}

const uint8_t *wlf_cache_tree(wlf_paths *paths, wlf_context *ctx, uint32_t leaf, uint8_t *path) {
  wlf_cached_tree *tree = slot((cache *)paths, ctx);
  wlf_tree_path(ctx, tree, leaf, path);
  return wlf_tree_complete(ctx, tree);
}

const uint8_t *wlf_cache_node(void *paths, wlf_context *ctx, uint32_t height, uint32_t index) {
  return wlf_tree_node(ctx, slot(paths, ctx), height, index);
}

const uint8_t *wlf_cache_link(wlf_paths *paths, uint32_t layer) {
  return ((cache *)paths)->layers[layer].link;
}

/* Hands out a cache's memory in order. With no memory, it only counts. */
typedef struct arena {
  uint8_t *memory;
  size_t used;
} arena;

static void *take(arena *a, size_t size) {
  size += -size % _Alignof(wlf_cached_tree);
  a->used += size;
  return a->memory ? a->memory + a->used - size : NULL;
}

static size_t lay_out(const wlf_params *params, cache *c) {
  const wlf_params *p = wlf_known(params);
  arena a = {(uint8_t *)c, sizeof(cache) + p->d * sizeof(cache_layer)};
  uint32_t run_height = 0, floor = 0;
  for (uint32_t i = 0; i < p->d; i++) {
    run_height = WLF_MAX(run_height, wlf_cache_layout_at(p, i).run_height);
    floor = WLF_MAX(floor, wlf_cache_layout_at(p, i).floor);
  }
  wlf_cache_common common = {.run = take(&a, (size_t)p->n << run_height),
                             .bottom.tree = WLF_NO_TREE};
  common.bottom.nodes = take(&a, (size_t)2 * p->n << floor);
  if (c) c->common = common;

  for (uint32_t i = 0; i < p->d; i++) {
    bool has_link = i + 1 < p->d && !wlf_is_stateless(p);
    wlf_cache_layout layout = wlf_cache_layout_at(p, i);
    cache_layer layer = {.count = trees_kept(p, i), .linked = WLF_NO_TREE};
    layer.trees = take(&a, layer.count * sizeof *layer.trees);
    layer.link = take(&a, has_link ? wlf_link_bytes(p, i) : 0);
    for (size_t j = 0; j < layer.count; j++) {
      wlf_cached_tree tree = {
          .common = c ? &c->common : NULL, .layout = layout, .index = WLF_NO_TREE};
      tree.nodes = take(&a, (size_t)2 * p->n << (layout.height - layout.floor));
      tree.has_chunk = take(&a, (size_t)1 << (layout.height - layout.chunk_height));
      if (c) layer.trees[j] = tree;
    }
    if (c) c->layers[i] = layer;
  }
  return a.used;
}

size_t wlf_cache_bytes(const wlf_params *params) { return lay_out(params, NULL); }

wlf_status wlf_cache_init(wlf_paths **paths, void *memory, size_t size, const wlf_private_key *key,
                          const wlf_store *store) {
  const wlf_params *p = wlf_known(&key->pub.params);
  if (WLF_NARROW_SIZES) return WLF_ERR_UNSUPPORTED;
  if (!memory || (uintptr_t)memory % _Alignof(cache) != 0) return WLF_ERR_ARGUMENT;
  if (size < wlf_cache_bytes(p)) return WLF_ERR_LENGTH;
  cache *c = memory;
  c->paths = (wlf_paths){.root = cache_root, .path = cache_path};
  wlf_paths_assign(&c->paths, key);
  lay_out(p, c);
  if (store) c->common.store = *store;
  *paths = &c->paths;
  return WLF_OK;
}
