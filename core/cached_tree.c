#include "core/cached_tree.h"

#include "core/bytes.h"
#include "core/tree.h"

bool wlf_item_load(wlf_context *ctx, const wlf_store *store, wlf_item_kind kind, uint32_t piece,
                   uint8_t *data, size_t size) {
  if (!store->load || ctx->status != WLF_OK) return false;
  wlf_item item = {kind, ctx->layer, ctx->tree, piece};
  wlf_status status = store->load(store->user, &item, data, size);
  if (status != WLF_ERR_ABSENT) wlf_fail(ctx, status);
  return status == WLF_OK;
}

void wlf_item_save(wlf_context *ctx, const wlf_store *store, wlf_item_kind kind, uint32_t piece,
                   const uint8_t *data, size_t size) {
  if (!store->save || ctx->status != WLF_OK) return;
  wlf_item item = {kind, ctx->layer, ctx->tree, piece};
  wlf_fail(ctx, store->save(store->user, &item, data, size));
}

/* A faulty lower root still verifies. Signing it, and the true root later, would use a leaf of the
 * layer above twice. So below the top layer, everything is computed twice. */
static bool is_lower(const wlf_context *ctx) { return ctx->layer + 1 < wlf_set(ctx)->d; }

static uint8_t *node_at(const wlf_context *ctx, uint8_t *heap, uint32_t depth, uint32_t index) {
  return heap + (((size_t)1 << depth) + index) * wlf_set(ctx)->n;
}

/* Fills a heap of `depth` levels from its bottom one. Its root is node `index` at `top`. */
static void fold(wlf_context *ctx, uint8_t *heap, uint32_t depth, uint32_t top, uint32_t index) {
  for (; depth > 0; depth--) {
    wlf_tree_level(ctx, top - depth, index << (depth - 1), (size_t)1 << (depth - 1),
                   node_at(ctx, heap, depth, 0), node_at(ctx, heap, depth - 1, 0));
  }
}

static uint32_t kept_depth(const wlf_context *ctx, const wlf_nursery *nursery) {
  return wlf_set(ctx)->tree_height - nursery->floor;
}

static uint32_t piece_count(const wlf_context *ctx, const wlf_nursery *nursery) {
  return UINT32_C(1) << (wlf_set(ctx)->tree_height - nursery->piece_height);
}

static size_t piece_bytes(const wlf_context *ctx, const wlf_nursery *nursery) {
  return (size_t)wlf_set(ctx)->n << (nursery->piece_height - nursery->floor);
}

static uint8_t *piece_at(const wlf_context *ctx, const wlf_nursery *nursery,
                         const wlf_cached_tree *tree, uint32_t piece) {
  return node_at(ctx, tree->nodes, kept_depth(ctx, nursery), 0) + piece * piece_bytes(ctx, nursery);
}

static void take_over(const wlf_context *ctx, const wlf_nursery *nursery, wlf_cached_tree *tree) {
  if (tree->index == ctx->tree) return;
  tree->index = ctx->tree;
  tree->complete = false;
  wlf_zero(tree->has_piece, piece_count(ctx, nursery));
}

/* Leaves the pieces' nodes at the start of the run. */
static void compute_pieces(wlf_context *ctx, wlf_nursery *nursery, uint32_t piece, uint32_t count) {
  uint32_t first = piece << nursery->piece_height, leaves = count << nursery->piece_height;
  wlf_leaves(ctx, first, leaves, nursery->run);
  for (uint32_t height = 0; height < nursery->floor && ctx->status == WLF_OK; height++) {
    wlf_tree_level(ctx, height, first >> (height + 1), leaves >> (height + 1), nursery->run,
                   nursery->run);
  }
}

static void build_pieces(wlf_context *ctx, wlf_nursery *nursery, wlf_cached_tree *tree,
                         uint32_t piece, uint32_t count) {
  uint8_t *nodes = piece_at(ctx, nursery, tree, piece);
  size_t size = count * piece_bytes(ctx, nursery);
  compute_pieces(ctx, nursery, piece, count);
  wlf_copy(nodes, nursery->run, size);
  if (is_lower(ctx) && ctx->status == WLF_OK) {
    wlf_zero(nursery->run, size); /* or a second pass that did nothing would agree */
    compute_pieces(ctx, nursery, piece, count);
    if (!wlf_equal(nodes, nursery->run, size)) wlf_fail(ctx, WLF_ERR_FAULT);
  }
  for (uint32_t i = 0; i < count; i++) tree->has_piece[piece + i] = ctx->status == WLF_OK;
}

/* Whether the piece is in memory, after asking the store. */
static bool find_piece(wlf_context *ctx, wlf_nursery *nursery, wlf_cached_tree *tree,
                       uint32_t piece) {
  if (!tree->has_piece[piece] && is_lower(ctx)) {
    tree->has_piece[piece] =
        wlf_item_load(ctx, &nursery->store, WLF_ITEM_PIECE, piece,
                      piece_at(ctx, nursery, tree, piece), piece_bytes(ctx, nursery));
  }
  return tree->has_piece[piece];
}

bool wlf_tree_grow(wlf_context *ctx, wlf_nursery *nursery, wlf_cached_tree *tree, uint32_t leaf) {
  uint32_t piece = leaf >> nursery->piece_height;
  take_over(ctx, nursery, tree);
  if (tree->complete || find_piece(ctx, nursery, tree, piece) || ctx->status != WLF_OK)
    return false;
  build_pieces(ctx, nursery, tree, piece, 1);
  wlf_item_save(ctx, &nursery->store, WLF_ITEM_PIECE, piece, piece_at(ctx, nursery, tree, piece),
                piece_bytes(ctx, nursery));
  return true;
}

/* Builds the pieces that neither memory nor the store has, in runs that are as long as can be. */
static void build_missing(wlf_context *ctx, wlf_nursery *nursery, wlf_cached_tree *tree) {
  uint32_t pieces = piece_count(ctx, nursery);
  uint32_t longest = UINT32_C(1) << (nursery->run_height - nursery->piece_height);
  for (uint32_t piece = 0, count; piece < pieces && ctx->status == WLF_OK; piece += count) {
    uint32_t most = WLF_MIN(longest, pieces - piece);
    for (count = 0; count < most && !find_piece(ctx, nursery, tree, piece + count);) count++;
    if (count == 0) {
      count = 1;
    } else if (ctx->status == WLF_OK) {
      build_pieces(ctx, nursery, tree, piece, count);
    }
  }
}

static bool has_any_piece(wlf_context *ctx, wlf_nursery *nursery, wlf_cached_tree *tree) {
  for (uint32_t piece = 0; piece < piece_count(ctx, nursery); piece++) {
    if (find_piece(ctx, nursery, tree, piece)) return true;
  }
  return false;
}

static void build(wlf_context *ctx, wlf_nursery *nursery, wlf_cached_tree *tree, uint8_t *root) {
  const wlf_params *p = wlf_set(ctx);
  uint32_t depth = kept_depth(ctx, nursery);
  bool at_once = wlf_levels_of(ctx).tree && !has_any_piece(ctx, nursery, tree);
  WLF_ALIGNED uint8_t first_root[WLF_VALUE_BYTES];
  if (!at_once) build_missing(ctx, nursery, tree);
  for (int pass = 0; pass < 1 + is_lower(ctx) && ctx->status == WLF_OK; pass++) {
    wlf_copy(first_root, root, p->n);
    wlf_zero(root, (((size_t)1 << depth) - 1) * p->n); /* or a pass that did nothing would agree */
    if (at_once) {
      wlf_levels_of(ctx).tree(ctx, depth, root, NULL);
    } else {
      fold(ctx, tree->nodes, depth, p->tree_height, 0);
    }
    if (pass == 1 && !wlf_equal(first_root, root, p->n)) wlf_fail(ctx, WLF_ERR_FAULT);
  }
}

const uint8_t *wlf_tree_complete(wlf_context *ctx, wlf_nursery *nursery, wlf_cached_tree *tree) {
  size_t n = wlf_set(ctx)->n;
  uint32_t depth = kept_depth(ctx, nursery);
  uint8_t *root = node_at(ctx, tree->nodes, 0, 0);
  size_t size = (((size_t)2 << depth) - 1) * n;
  take_over(ctx, nursery, tree);
  if (tree->complete) return root;

  tree->loaded = wlf_item_load(ctx, &nursery->store, WLF_ITEM_TREE, 0, root, size);
  if (!tree->loaded) build(ctx, nursery, tree, root);
  if (!is_lower(ctx) && !nursery->in_keygen && !wlf_equal(root, ctx->key->root, n)) {
    wlf_fail(ctx, tree->loaded ? WLF_ERR_DAMAGED : WLF_ERR_FAULT);
  }
  if (!tree->loaded) wlf_item_save(ctx, &nursery->store, WLF_ITEM_TREE, 0, root, size);
  tree->complete = ctx->status == WLF_OK;
  if (!tree->complete) tree->index = WLF_NO_TREE; /* a failed load may have overwritten pieces */
  return root;
}

static void build_fringe(wlf_context *ctx, wlf_nursery *nursery, uint32_t index) {
  uint32_t depth = nursery->floor;
  if (nursery->fringe_layer == ctx->layer && nursery->fringe_tree == ctx->tree &&
      nursery->fringe_index == index) {
    return;
  }
  wlf_leaves(ctx, index << depth, (size_t)1 << depth, node_at(ctx, nursery->fringe, depth, 0));
  fold(ctx, nursery->fringe, depth, depth, index);
  nursery->fringe_layer = ctx->layer;
  nursery->fringe_tree = ctx->status == WLF_OK ? ctx->tree : WLF_NO_TREE;
  nursery->fringe_index = index;
}

const uint8_t *wlf_tree_node(wlf_context *ctx, wlf_nursery *nursery, wlf_cached_tree *tree,
                             uint32_t height, uint32_t index) {
  const uint8_t *root = wlf_tree_complete(ctx, nursery, tree);
  if (ctx->status != WLF_OK) return root;
  if (height >= nursery->floor) {
    return node_at(ctx, tree->nodes, wlf_set(ctx)->tree_height - height, index);
  }
  uint32_t depth = nursery->floor - height, above = index >> depth;
  build_fringe(ctx, nursery, above);
  return node_at(ctx, nursery->fringe, depth, index - (above << depth));
}

void wlf_tree_path(wlf_context *ctx, wlf_nursery *nursery, wlf_cached_tree *tree, uint32_t leaf,
                   uint8_t *path) {
  const wlf_params *p = wlf_set(ctx);
  for (uint32_t height = 0; height < p->tree_height && ctx->status == WLF_OK; height++) {
    path = wlf_copy(path, wlf_tree_node(ctx, nursery, tree, height, (leaf >> height) ^ 1), p->n);
  }
}
