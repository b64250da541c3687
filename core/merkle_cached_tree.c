#include "core/merkle_cached_tree.h"

#include "core/merkle_tree.h"
#include "core/ots_secret.h"

/* These fix what stored items hold. Only tests may change them. */
#ifndef WLF_KEPT_LEVELS
#define WLF_KEPT_LEVELS 16
#endif
#ifndef WLF_RUN_HEIGHT
#define WLF_RUN_HEIGHT 12
#endif
enum { LOWER_CHUNK_HEIGHT = 4 };

/* A lower tree is built ahead while signatures wait, so its chunks are small. The top tree's are
 * only there to let an interrupted key generation resume. */
wlf_cache_layout wlf_cache_layout_at(const wlf_params *params, uint32_t layer) {
  uint32_t height = wlf_shape_at(params, layer).height;
  uint32_t floor = height - WLF_MIN(height, WLF_KEPT_LEVELS);
  uint32_t run = WLF_MAX(floor, WLF_MIN(height, WLF_RUN_HEIGHT));
  uint32_t small = WLF_MAX(floor, WLF_MIN(height / 2, LOWER_CHUNK_HEIGHT));
  return (wlf_cache_layout){height, floor, layer + 1 == wlf_known(params)->d ? run : small, run};
}

bool wlf_item_load(wlf_context *ctx, const wlf_store *store, wlf_item_kind kind, uint32_t chunk,
                   uint8_t *data, size_t size) {
  if (!store->load || ctx->status != WLF_OK) return false;
  wlf_item item = {kind, ctx->layer, ctx->tree, chunk};
  wlf_status status = store->load(store->user, &item, data, size);
  if (status != WLF_ERR_ABSENT) wlf_fail(ctx, status);
  return status == WLF_OK;
}

void wlf_item_save(wlf_context *ctx, const wlf_store *store, wlf_item_kind kind, uint32_t chunk,
                   const uint8_t *data, size_t size) {
  if (!store->save || ctx->status != WLF_OK) return;
  wlf_item item = {kind, ctx->layer, ctx->tree, chunk};
  wlf_fail(ctx, store->save(store->user, &item, data, size));
}

/* A faulty lower root still verifies. Signing it, and the true root later, would use a leaf of the
 * layer above twice. So below the top layer, everything is computed twice. */
static bool is_lower(const wlf_context *ctx) { return !wlf_is_top_layer(ctx); }

static uint8_t *node_at(const wlf_context *ctx, uint8_t *heap, uint32_t depth, uint32_t index) {
  return heap + (((size_t)1 << depth) + index) * wlf_set(ctx)->n;
}

/* Fills a heap of `depth` levels from its bottom one. Its root is node `index` at height `top`. */
static void fill_heap(wlf_context *ctx, uint8_t *heap, uint32_t depth, uint32_t top,
                      uint32_t index) {
  for (; depth > 0; depth--) {
    wlf_merkle_level(ctx, WLF_MERKLE_TREE, top - depth, index << (depth - 1),
                     (size_t)1 << (depth - 1), node_at(ctx, heap, depth, 0),
                     node_at(ctx, heap, depth - 1, 0));
  }
}

static uint32_t kept_depth(const wlf_cached_tree *tree) {
  return tree->layout.height - tree->layout.floor;
}

static uint32_t chunk_count(const wlf_cached_tree *tree) {
  return UINT32_C(1) << (tree->layout.height - tree->layout.chunk_height);
}

static size_t chunk_bytes(const wlf_context *ctx, const wlf_cached_tree *tree) {
  return (size_t)wlf_set(ctx)->n << (tree->layout.chunk_height - tree->layout.floor);
}

static uint8_t *chunk_at(const wlf_context *ctx, const wlf_cached_tree *tree, uint32_t chunk) {
  return node_at(ctx, tree->nodes, kept_depth(tree), 0) + chunk * chunk_bytes(ctx, tree);
}

static void take_over(const wlf_context *ctx, wlf_cached_tree *tree) {
  if (tree->index == ctx->tree) return;
  tree->index = ctx->tree;
  tree->complete = false;
  wlf_zero(tree->has_chunk, (size_t)chunk_count(tree));
}

/* Leaves the chunks' nodes at the start of the run. */
static void compute_chunks(wlf_context *ctx, const wlf_cached_tree *tree, uint32_t chunk,
                           uint32_t count) {
  uint32_t first = chunk << tree->layout.chunk_height, leaves = count << tree->layout.chunk_height;
  uint8_t *run = tree->common->run;
  wlf_leaves(ctx, first, (size_t)leaves, run);
  for (uint32_t height = 0; height < tree->layout.floor && ctx->status == WLF_OK; height++) {
    wlf_merkle_level(ctx, WLF_MERKLE_TREE, height, first >> (height + 1),
                     (size_t)leaves >> (height + 1), run, run);
  }
}

static void build_chunks(wlf_context *ctx, wlf_cached_tree *tree, uint32_t chunk, uint32_t count) {
  uint8_t *nodes = chunk_at(ctx, tree, chunk), *run = tree->common->run;
  size_t size = (size_t)count * chunk_bytes(ctx, tree);
  compute_chunks(ctx, tree, chunk, count);
  wlf_copy(nodes, run, size);
  if (is_lower(ctx) && ctx->status == WLF_OK) {
    wlf_zero(run, size); /* or a second pass that did nothing would agree */
    wlf_forget_prefix(ctx);
    compute_chunks(ctx, tree, chunk, count);
    if (!wlf_equal(nodes, run, size)) wlf_fail(ctx, WLF_ERR_FAULT);
  }
  for (uint32_t i = 0; i < count; i++) tree->has_chunk[chunk + i] = ctx->status == WLF_OK;
}

static void save_chunk(wlf_context *ctx, const wlf_cached_tree *tree, uint32_t chunk) {
  wlf_item_save(ctx, &tree->common->store, WLF_ITEM_CHUNK, chunk, chunk_at(ctx, tree, chunk),
                chunk_bytes(ctx, tree));
}

/* Whether the chunk is in memory, after asking the store. */
static bool find_chunk(wlf_context *ctx, wlf_cached_tree *tree, uint32_t chunk) {
  if (!tree->has_chunk[chunk] && chunk_count(tree) > 1) {
    tree->has_chunk[chunk] = wlf_item_load(ctx, &tree->common->store, WLF_ITEM_CHUNK, chunk,
                                           chunk_at(ctx, tree, chunk), chunk_bytes(ctx, tree));
  }
  return tree->has_chunk[chunk];
}

bool wlf_tree_grow(wlf_context *ctx, wlf_cached_tree *tree, uint32_t leaf) {
  uint32_t chunk = leaf >> tree->layout.chunk_height;
  take_over(ctx, tree);
  if (tree->complete || find_chunk(ctx, tree, chunk) || ctx->status != WLF_OK) return false;
  build_chunks(ctx, tree, chunk, 1);
  save_chunk(ctx, tree, chunk);
  return true;
}

/* Builds the chunks that neither memory nor the store has, in runs that are as long as can be. A
 * tree of several runs saves each, so that an interrupted key generation can resume. */
static void build_missing(wlf_context *ctx, wlf_cached_tree *tree) {
  uint32_t chunks = chunk_count(tree);
  uint32_t longest = UINT32_C(1) << (tree->layout.run_height - tree->layout.chunk_height);
  for (uint32_t chunk = 0, count; chunk < chunks && ctx->status == WLF_OK; chunk += count) {
    uint32_t most = WLF_MIN(longest, chunks - chunk);
    for (count = 0; count < most && !find_chunk(ctx, tree, chunk + count);) count++;
    if (count == 0) {
      count = 1;
    } else if (ctx->status == WLF_OK) {
      build_chunks(ctx, tree, chunk, count);
      for (uint32_t i = 0; i < count && chunks > longest; i++) save_chunk(ctx, tree, chunk + i);
    }
  }
}

static bool has_any_chunk(wlf_context *ctx, wlf_cached_tree *tree) {
  for (uint32_t chunk = 0; chunk < chunk_count(tree); chunk++) {
    if (find_chunk(ctx, tree, chunk)) return true;
  }
  return false;
}

static void build(wlf_context *ctx, wlf_cached_tree *tree, uint8_t *root) {
  size_t n = wlf_set(ctx)->n;
  uint32_t depth = kept_depth(tree);
  bool at_once = wlf_levels_of(ctx).whole.tree && !has_any_chunk(ctx, tree);
  WLF_ALIGNED uint8_t first_root[WLF_VALUE_BYTES];
  if (!at_once) build_missing(ctx, tree);
  for (int pass = 0; pass < 1 + is_lower(ctx) && ctx->status == WLF_OK; pass++) {
    wlf_copy(first_root, root, n);
    wlf_zero(root, (((size_t)1 << depth) - 1) * n); /* or a pass that did nothing would agree */
    wlf_forget_prefix(ctx);
    if (at_once) {
      wlf_levels_of(ctx).whole.tree(ctx, depth, root, NULL);
    } else {
      fill_heap(ctx, tree->nodes, depth, tree->layout.height, 0);
    }
    if (pass == 1 && !wlf_equal(first_root, root, n)) wlf_fail(ctx, WLF_ERR_FAULT);
  }
}

const uint8_t *wlf_tree_complete(wlf_context *ctx, wlf_cached_tree *tree) {
  const wlf_store *store = &tree->common->store;
  size_t n = wlf_set(ctx)->n, size = (((size_t)2 << kept_depth(tree)) - 1) * n;
  uint8_t *root = node_at(ctx, tree->nodes, 0, 0);
  take_over(ctx, tree);
  if (tree->complete) return root;

  tree->loaded = wlf_item_load(ctx, store, WLF_ITEM_TREE, 0, root, size);
  if (!tree->loaded) build(ctx, tree, root);
  if (!is_lower(ctx) && !tree->common->in_keygen && !wlf_equal(root, ctx->key->root, n)) {
    wlf_fail(ctx, tree->loaded ? WLF_ERR_DAMAGED : WLF_ERR_FAULT);
  }
  if (!tree->loaded) wlf_item_save(ctx, store, WLF_ITEM_TREE, 0, root, size);
  tree->complete = ctx->status == WLF_OK;
  if (!tree->complete) tree->index = WLF_NO_TREE; /* a failed load may have overwritten chunks */
  return root;
}

/* Returns the subtree under the node `index` of the floor. */
static uint8_t *bottom_subtree(wlf_context *ctx, const wlf_cached_tree *tree, uint32_t index) {
  wlf_cache_common *c = tree->common;
  uint32_t depth = tree->layout.floor;
  if (c->bottom.layer != ctx->layer || c->bottom.tree != ctx->tree || c->bottom.index != index) {
    wlf_leaves(ctx, index << depth, (size_t)1 << depth, node_at(ctx, c->bottom.nodes, depth, 0));
    fill_heap(ctx, c->bottom.nodes, depth, depth, index);
    c->bottom.layer = ctx->layer, c->bottom.index = index;
    c->bottom.tree = ctx->status == WLF_OK ? ctx->tree : WLF_NO_TREE;
  }
  return c->bottom.nodes;
}

const uint8_t *wlf_tree_node(wlf_context *ctx, wlf_cached_tree *tree, uint32_t height,
                             uint32_t index) {
  const uint8_t *root = wlf_tree_complete(ctx, tree);
  if (ctx->status != WLF_OK) return root;
  if (height >= tree->layout.floor) {
    return node_at(ctx, tree->nodes, tree->layout.height - height, index);
  }
  uint32_t depth = tree->layout.floor - height, above = index >> depth;
  return node_at(ctx, bottom_subtree(ctx, tree, above), depth, index - (above << depth));
}

void wlf_tree_path(wlf_context *ctx, wlf_cached_tree *tree, uint32_t leaf, uint8_t *path) {
  for (uint32_t height = 0; height < tree->layout.height && ctx->status == WLF_OK; height++) {
    path = wlf_copy(path, wlf_tree_node(ctx, tree, height, (leaf >> height) ^ 1), wlf_set(ctx)->n);
  }
}
