/* A whole tree in little memory, of which only the root and one path are kept. */
#ifndef WLF_CORE_MERKLE_TREEHASH_H
#define WLF_CORE_MERKLE_TREEHASH_H

#include "core/levels.h"

typedef void wlf_leaf_builder(wlf_context *ctx, wlf_tree_id tree, uint32_t first, size_t count,
                              uint8_t *out);

/* Builds the node `height` levels above a leaf, and that leaf's authentication path unless `path`
 * is NULL: RFC 8391, algorithm 9, on a batch of leaves at a time. */
void wlf_treehash(wlf_context *ctx, wlf_tree_id tree, wlf_leaf_builder *build, uint32_t leaf,
                  uint32_t height, uint8_t *path, uint8_t *root);

#endif
