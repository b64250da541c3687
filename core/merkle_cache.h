/* What the node cache lends to a traversal. */
#ifndef WLF_CORE_MERKLE_CACHE_H
#define WLF_CORE_MERKLE_CACHE_H

#include "core/levels.h"
#include "winterleaf/cache.h"

/* A node of the context's tree. It stays in place until the cache's next call. */
const uint8_t *wlf_cache_node(void *paths, wlf_context *ctx, uint32_t height, uint32_t index);

/* A lower layer's link, for the index that the cache was last prepared for. */
const uint8_t *wlf_cache_link(wlf_paths *paths, uint32_t layer);

#endif
