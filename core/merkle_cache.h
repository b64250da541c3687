/* What the node cache lends to a traversal, and to a signer with no state. */
#ifndef WLF_CORE_MERKLE_CACHE_H
#define WLF_CORE_MERKLE_CACHE_H

#include "core/levels.h"
#include "winterleaf/cache.h"

/* A node of the context's tree. It stays in place until the cache's next call. */
const uint8_t *wlf_cache_node(void *paths, wlf_context *ctx, uint32_t height, uint32_t index);

/* A lower layer's link, for the index that the cache was last prepared for. */
const uint8_t *wlf_cache_link(wlf_paths *paths, uint32_t layer);

/* For a key with no state: the layers from this one up are kept, with all their trees. */
uint32_t wlf_lowest_cached_layer(const wlf_params *params);

/* Fails unless the paths are a cache of the context's key. Returns whether all is still well. */
bool wlf_cache_serves(wlf_paths *paths, wlf_context *ctx);

/* Writes a leaf's path in the context's tree, and returns that tree's root. */
const uint8_t *wlf_cache_tree(wlf_paths *paths, wlf_context *ctx, uint32_t leaf, uint8_t *path);

#endif
