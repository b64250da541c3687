/* The node cache's layers: their memory, the links between them, and building ahead. */
#include "core/cache.h"

#include "core/bytes.h"
#include "core/cached_tree.h"
#include "core/paths.h"
#include "core/whole.h"

/* With the piece height below, this fixes what stored items hold. Only tests may change it. */
#ifndef WLF_KEPT_LEVELS
#define WLF_KEPT_LEVELS 16
#endif

enum { MAX_PIECE_HEIGHT = 4, MAX_RUN_HEIGHT = 12 };

typedef struct cache_layer {
  wlf_cached_tree trees[2]; /* the tree in use and the next, by the parity of their indices */
  uint64_t linked;          /* the tree whose root `link` signs */
  uint8_t *link;
} cache_layer;

typedef struct cache {
  wlf_paths paths;
  wlf_nursery nursery;
  cache_layer layers[];
} cache;

static wlf_cached_tree *slot(cache *c, const wlf_context *ctx) {
  return &c->layers[ctx->layer].trees[ctx->tree & 1];
}

/* The root of the context's tree, where nothing else vouches for it: one that is about to be
 * signed, or to become the key's. If the tree was loaded, a leaf made from the seeds must lead
 * there. */
static const uint8_t *own_root(cache *c, wlf_context *ctx) {
  wlf_cached_tree *tree = slot(c, ctx);
  const uint8_t *root = wlf_tree_complete(ctx, &c->nursery, tree);
  if (!tree->loaded || ctx->status != WLF_OK) return root;
  WLF_ALIGNED uint8_t node[WLF_VALUE_BYTES] = {0},
                      path[WLF_MAX_TREE_HEIGHT * WLF_VALUE_BYTES] = {0};
  wlf_leaves(ctx, 0, 1, node);
  wlf_tree_path(ctx, &c->nursery, tree, 0, path);
  wlf_climb(ctx, 0, path, node);
  if (!wlf_equal(node, root, wlf_set(ctx)->n)) wlf_fail(ctx, WLF_ERR_DAMAGED);
  if (ctx->status != WLF_OK) tree->index = WLF_NO_TREE;
  return root;
}

static void make_link(cache *c, wlf_context *ctx, uint64_t index, uint32_t layer, uint8_t *link) {
  wlf_locate(ctx, index, layer);
  const uint8_t *lower_root = own_root(c, ctx);
  uint32_t leaf = wlf_locate(ctx, index, layer + 1);
  const uint8_t *upper_root = wlf_tree_complete(ctx, &c->nursery, slot(c, ctx));
  wlf_tree_path(ctx, &c->nursery, slot(c, ctx), leaf, link + wlf_wots_bytes(wlf_set(ctx)));
  wlf_link(ctx, leaf, lower_root, upper_root, link);
  if (ctx->status != WLF_OK) c->nursery.fringe_tree = WLF_NO_TREE; /* the fault may lie there */
}

/* Returns whether the link has just come from the store. */
static bool find_link(cache *c, wlf_context *ctx, uint64_t index, uint32_t layer) {
  cache_layer *l = &c->layers[layer];
  size_t size = wlf_layer_bytes(wlf_set(ctx));
  wlf_locate(ctx, index, layer);
  if (l->linked == ctx->tree || ctx->status != WLF_OK) return false;

  bool loaded = wlf_item_load(ctx, &c->nursery.store, WLF_ITEM_LINK, 0, l->link, size);
  if (!loaded) {
    make_link(c, ctx, index, layer, l->link);
    wlf_locate(ctx, index, layer);
    wlf_item_save(ctx, &c->nursery.store, WLF_ITEM_LINK, 0, l->link, size);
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
  wlf_copy(node, wlf_tree_complete(ctx, &c->nursery, slot(c, ctx)), p->n);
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

/* Each layer's next tree grows as fast as its current one is used up. A signature builds one piece
 * at most, and the lowest layer comes first since it has the least time. */
static void build_ahead(cache *c, wlf_context *ctx, uint64_t index) {
  const wlf_params *p = wlf_set(ctx);
  for (uint32_t layer = 0; layer + 1 < p->d && ctx->status == WLF_OK; layer++) {
    uint32_t leaf = wlf_locate(ctx, index, layer);
    if (wlf_next_tree(ctx) && wlf_tree_grow(ctx, &c->nursery, slot(c, ctx), leaf)) return;
  }
}

static void cache_root(wlf_paths *paths, wlf_context *ctx, uint8_t *root) {
  cache *c = (cache *)paths;
  if (!wlf_paths_serve(paths, ctx)) return;
  wlf_locate(ctx, 0, wlf_set(ctx)->d - 1u);
  c->nursery.in_keygen = true;
  const uint8_t *top = own_root(c, ctx);
  c->nursery.in_keygen = false;
  if (ctx->status == WLF_OK) wlf_copy(root, top, wlf_set(ctx)->n);
}

static void cache_path(wlf_paths *paths, wlf_context *ctx, uint64_t index, uint8_t *out) {
  cache *c = (cache *)paths;
  const wlf_params *p = wlf_set(ctx);
  if (!wlf_paths_serve(paths, ctx)) return;
  find_layers(c, ctx, index);
  uint32_t leaf = wlf_locate(ctx, index, 0);
  wlf_tree_path(ctx, &c->nursery, slot(c, ctx), leaf, out);
  out += (size_t)p->tree_height * p->n;
  for (uint32_t layer = 0; layer + 1 < p->d && ctx->status == WLF_OK; layer++) {
    out = wlf_copy(out, c->layers[layer].link, wlf_layer_bytes(p));
  }
  build_ahead(c, ctx, index);
}

wlf_status wlf_cache_prepare(const wlf_engine *engine, const wlf_private_key *key, wlf_paths *paths,
                             uint64_t index) {
  cache *c = (cache *)paths;
  wlf_context ctx;
  if (paths->path != cache_path) return WLF_ERR_ARGUMENT;
  if (index >> key->pub.params.h != 0) return WLF_ERR_INDEX;
  if (wlf_context_init(&ctx, engine, &key->pub, key) != WLF_OK || !wlf_paths_serve(paths, &ctx)) {
    return ctx.status;
  }
  find_layers(c, &ctx, index);
  return ctx.status;
}

const uint8_t *wlf_cache_node(void *paths, wlf_context *ctx, uint32_t height, uint32_t index) {
  cache *c = paths;
  return wlf_tree_node(ctx, &c->nursery, slot(c, ctx), height, index);
}

const uint8_t *wlf_cache_link(wlf_paths *paths, uint32_t layer) {
  return ((cache *)paths)->layers[layer].link;
}

/* Hands out a cache's memory in order. With no memory, it only counts. */
typedef struct arena {
  uint8_t *memory;
  size_t used;
} arena;

static uint8_t *take(arena *a, size_t size) {
  a->used += size;
  return a->memory ? a->memory + a->used - size : NULL;
}

static size_t lay_out(const wlf_params *p, cache *c) {
  arena a = {(uint8_t *)c, sizeof(cache) + p->d * sizeof(cache_layer)};
  uint32_t height = p->tree_height;
  wlf_nursery nursery = {.fringe_tree = WLF_NO_TREE};
  nursery.floor = height - WLF_MIN(height, WLF_KEPT_LEVELS);
  nursery.piece_height = WLF_MAX(nursery.floor, WLF_MIN(height / 2, MAX_PIECE_HEIGHT));
  nursery.run_height = WLF_MIN(height, MAX_RUN_HEIGHT);
  nursery.run = take(&a, (size_t)p->n << nursery.run_height);
  nursery.fringe = take(&a, (size_t)2 * p->n << nursery.floor);
  if (c) c->nursery = nursery;

  for (uint32_t i = 0; i < p->d; i++) {
    bool top = i + 1 == p->d;
    cache_layer layer = {.linked = WLF_NO_TREE, .link = take(&a, top ? 0 : wlf_layer_bytes(p))};
    for (int parity = 0; parity < (top ? 1 : 2); parity++) {
      wlf_cached_tree *tree = &layer.trees[parity];
      tree->index = WLF_NO_TREE;
      tree->nodes = take(&a, (size_t)2 * p->n << (height - nursery.floor));
      tree->has_piece = take(&a, (size_t)1 << (height - nursery.piece_height));
    }
    if (c) c->layers[i] = layer;
  }
  return a.used;
}

size_t wlf_cache_bytes(const wlf_params *params) { return lay_out(params, NULL); }

wlf_status wlf_cache_init(wlf_paths **paths, void *memory, size_t size, const wlf_private_key *key,
                          const wlf_store *store) {
  const wlf_params *p = wlf_known(&key->pub.params);
  if (!memory || (uintptr_t)memory % _Alignof(cache) != 0) return WLF_ERR_ARGUMENT;
  if (size < wlf_cache_bytes(p)) return WLF_ERR_LENGTH;
  cache *c = memory;
  c->paths = (wlf_paths){.root = cache_root, .path = cache_path};
  wlf_paths_assign(&c->paths, key);
  lay_out(p, c);
  if (store) c->nursery.store = *store;
  *paths = &c->paths;
  return WLF_OK;
}
