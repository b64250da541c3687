/* One Merkle tree of the node cache: building it, in pieces or whole, and reading paths from it. */
#ifndef WLF_CORE_CACHED_TREE_H
#define WLF_CORE_CACHED_TREE_H

#include "core/paths.h"
#include "winterleaf/cache.h"

/* Nodes lie in heap order, as they do in a stored tree: the root in slot 1, and the children of
 * slot i in 2i and 2i + 1. */
typedef struct wlf_cached_tree {
  uint64_t index; /* which tree of its layer this is */
  bool complete;
  bool loaded;        /* it came whole from the store */
  uint8_t *has_piece; /* a flag for each piece */
  uint8_t *nodes;
} wlf_cached_tree;

/* What all the trees of a cache share. */
typedef struct wlf_nursery {
  wlf_store store;
  uint32_t floor;        /* the lowest height that is kept */
  uint32_t piece_height; /* a piece is the kept nodes above 2^piece_height leaves */
  uint32_t run_height;   /* leaves are built 2^run_height at a time */
  uint8_t *run;
  bool in_keygen; /* the key has no root yet */

  /* The subtree below the floor that the last path went through, in heap order. */
  uint32_t fringe_layer;
  uint64_t fringe_tree;
  uint32_t fringe_index;
  uint8_t *fringe;
} wlf_nursery;

/* Each call is about the context's tree. `tree` is that layer's slot, and is taken over if it holds
 * another tree. */

/* Loads or builds the whole tree, and returns its root. The top one must have the key's. */
const uint8_t *wlf_tree_complete(wlf_context *ctx, wlf_nursery *nursery, wlf_cached_tree *tree);

/* Loads or builds the piece above `leaf`. Returns whether it had to be built. */
bool wlf_tree_grow(wlf_context *ctx, wlf_nursery *nursery, wlf_cached_tree *tree, uint32_t leaf);

/* Finds any node, completing the tree first. One below the floor lasts until the next call. */
const uint8_t *wlf_tree_node(wlf_context *ctx, wlf_nursery *nursery, wlf_cached_tree *tree,
                             uint32_t height, uint32_t index);

/* Writes a leaf's authentication path, completing the tree first. */
void wlf_tree_path(wlf_context *ctx, wlf_nursery *nursery, wlf_cached_tree *tree, uint32_t leaf,
                   uint8_t *path);

/* Whether the store had the item. Other failures go to ctx->status. */
bool wlf_item_load(wlf_context *ctx, const wlf_store *store, wlf_item_kind kind, uint32_t piece,
                   uint8_t *data, size_t size);

/* Saves nothing once anything has failed. */
void wlf_item_save(wlf_context *ctx, const wlf_store *store, wlf_item_kind kind, uint32_t piece,
                   const uint8_t *data, size_t size);

#endif
