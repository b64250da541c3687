/* One Merkle tree under the traversal of Buchmann, Dahmen and Schneider (BDS).
 *
 * A wlf_bds is a view of bytes that hold no pointer, so they can be saved as they are:
 *
 *   tree (8), leaf (4), built (4), and the progress of each treehash instance (4), all big-endian
 *   root, auth, keep, the instances' results and their shared stack, and the retained nodes */
#ifndef WLF_CORE_MERKLE_BDS_H
#define WLF_CORE_MERKLE_BDS_H

#include "core/levels.h"

typedef struct wlf_bds {
  size_t n;
  uint32_t height;
  uint32_t instances; /* the heights below this have one; those above retain all right nodes */
  uint8_t *counters, *root, *auth, *keep, *results, *tails, *retained;
} wlf_bds;

size_t wlf_bds_bytes(const wlf_params *params, uint32_t layer, unsigned k);
wlf_bds wlf_bds_at(const wlf_params *params, uint32_t layer, unsigned k, uint8_t *bytes);

static inline uint64_t wlf_bds_tree(const wlf_bds *b) { return wlf_load_be64(b->counters); }
static inline uint32_t wlf_bds_leaf(const wlf_bds *b) { return wlf_load_be32(b->counters + 8); }
static inline uint32_t wlf_bds_built(const wlf_bds *b) { return wlf_load_be32(b->counters + 12); }
static inline bool wlf_bds_is_whole(const wlf_bds *b) { return wlf_bds_built(b) >> b->height != 0; }

/* Whether its counters lie in their ranges, so that no call below can leave its bytes. */
bool wlf_bds_is_sane(const wlf_bds *bds);

/* Begins anew at a leaf of a tree. Then either grow it until it is whole, or fill it. */
void wlf_bds_start(const wlf_bds *bds, uint64_t tree, uint32_t leaf);

/* The calls below work in the context's tree. */

/* Builds the next leaf and its parents, on a stack with a value for each height. With two stacks
 * it does all that twice, and fails if the roots differ. */
void wlf_bds_grow(wlf_context *ctx, const wlf_bds *bds, uint8_t *stacks, unsigned stack_count);

/* Takes the nodes from a source that has them all. */
typedef const uint8_t *(*wlf_lookup)(void *source, wlf_context *ctx, uint32_t height,
                                     uint32_t index);
void wlf_bds_fill(wlf_context *ctx, const wlf_bds *bds, wlf_lookup lookup, void *source);

/* Moves to the next leaf, which must exist. */
void wlf_bds_step(wlf_context *ctx, const wlf_bds *bds);

#endif
