/* One Merkle tree of the node cache: building it, whole or in chunks, and reading paths from it. */
#ifndef WLF_CORE_MERKLE_CACHED_TREE_H
#define WLF_CORE_MERKLE_CACHED_TREE_H

#include "core/merkle_paths.h"
#include "winterleaf/cache.h"

/* How the trees of one layer are kept. */
typedef struct wlf_cache_layout {
  uint32_t height;
  uint32_t floor;        /* the lowest height that is kept */
  uint32_t chunk_height; /* a chunk is the nodes on the floor above 2^chunk_height leaves */
  uint32_t run_height;   /* up to 2^run_height leaves are built at a time */
} wlf_cache_layout;

wlf_cache_layout wlf_cache_layout_at(const wlf_params *params, uint32_t layer);

/* What all the trees of a cache share. */
typedef struct wlf_cache_common {
  wlf_store store;
  uint8_t *run;   /* room for a run of leaves */
  bool in_keygen; /* the key has no root yet */

  /* The subtree below the floor that the last path went through, in heap order. */
  struct {
    uint32_t layer;
    uint64_t tree;
    uint32_t index;
    uint8_t *nodes;
  } bottom;
} wlf_cache_common;

/* Nodes lie in heap order, as they do in a stored tree: the root in slot 1, and the children of
 * slot i in 2i and 2i + 1. */
typedef struct wlf_cached_tree {
  wlf_cache_common *common;
  wlf_cache_layout layout;
  uint64_t index; /* which tree of its layer this is */
  bool complete;
  bool loaded;        /* it came whole from the store */
  uint8_t *has_chunk; /* a flag for each chunk */
  uint8_t *nodes;
} wlf_cached_tree;

/* Each call is about the context's tree. `tree` is that layer's slot, and is taken over if it holds
 * another tree. */

/* Loads or builds the whole tree, and returns its root. The top one must have the key's. */
const uint8_t *wlf_tree_complete(wlf_context *ctx, wlf_cached_tree *tree);

/* Loads or builds the chunk above `leaf`. Returns whether it had to be built. */
bool wlf_tree_grow(wlf_context *ctx, wlf_cached_tree *tree, uint32_t leaf);

/* Finds any node, completing the tree first. One below the floor lasts until the next call. */
const uint8_t *wlf_tree_node(wlf_context *ctx, wlf_cached_tree *tree, uint32_t height,
                             uint32_t index);

/* Writes a leaf's authentication path, completing the tree first. */
void wlf_tree_path(wlf_context *ctx, wlf_cached_tree *tree, uint32_t leaf, uint8_t *path);

/* Whether the store had the item. Other failures go to ctx->status. */
bool wlf_item_load(wlf_context *ctx, const wlf_store *store, wlf_item_kind kind, uint32_t chunk,
                   uint8_t *data, size_t size);

/* Saves nothing once anything has failed. */
void wlf_item_save(wlf_context *ctx, const wlf_store *store, wlf_item_kind kind, uint32_t chunk,
                   const uint8_t *data, size_t size);

#endif
