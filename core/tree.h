/* L-trees and Merkle trees (RFC 8391, section 4.1). */
#ifndef WLF_CORE_TREE_H
#define WLF_CORE_TREE_H

#include "core/engine.h"

/* The left children that wait for a sibling, by height. Needs no initialising. */
typedef struct wlf_ltree {
  WLF_ALIGNED uint8_t waiting[WLF_LTREE_HEIGHT][WLF_VALUE_BYTES];
} wlf_ltree;

/* Folds in the ends of the chains from `first` on, overwriting them. Batches come in order, and all
 * but the last are full. After the last, `values` starts with the leaf. */
void wlf_ltree_add(wlf_context *ctx, wlf_ltree *ltree, uint32_t leaf, uint32_t first, size_t count,
                   uint8_t *values);

/* Hashes 2 * count Merkle nodes of `height` into the parents from index `first` on. `parents` may
 * be `children`. */
void wlf_tree_level(wlf_context *ctx, uint32_t height, uint32_t first, size_t count,
                    const uint8_t *children, uint8_t *parents);

/* Replaces leaf `index` in `node` with the root that an authentication path leads to. */
void wlf_climb(wlf_context *ctx, uint32_t index, const uint8_t *path, uint8_t *node);

/* Replaces the digest in `node` with the root that one layer of a signature leads to. */
void wlf_root_from_signature(wlf_context *ctx, uint32_t leaf, const uint8_t *layer, uint8_t *node);

#endif
