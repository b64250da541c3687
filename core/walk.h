/* One Merkle tree under the traversal of Buchmann, Dahmen and Schneider.
 *
 * A walk is a view of bytes that hold no pointer, so they can be saved as they are:
 *
 *   tree (8), leaf (4), built (4), and the progress of each treehash instance (4), all big-endian
 *   root, auth, keep, the instances' results and their shared stack, and the retained nodes */
#ifndef WLF_CORE_WALK_H
#define WLF_CORE_WALK_H

#include "core/engine.h"

typedef struct wlf_walk {
  uint32_t instances; /* the heights below this have one; those above retain all right nodes */
  uint8_t *counters, *root, *auth, *keep, *results, *tails, *retained;
} wlf_walk;

size_t wlf_walk_bytes(const wlf_params *params, unsigned k);
wlf_walk wlf_walk_at(const wlf_params *params, unsigned k, uint8_t *bytes);

static inline uint64_t wlf_walk_tree(const wlf_walk *w) { return wlf_load_be64(w->counters); }
static inline uint32_t wlf_walk_leaf(const wlf_walk *w) { return wlf_load_be32(w->counters + 8); }
static inline uint32_t wlf_walk_built(const wlf_walk *w) { return wlf_load_be32(w->counters + 12); }

/* Whether its counters lie in their ranges, so that no call below can leave its bytes. */
bool wlf_walk_is_sane(const wlf_params *params, const wlf_walk *walk);

/* Begins anew at a leaf of a tree. Then either grow it 2^height times, or fill it. */
void wlf_walk_start(const wlf_params *params, const wlf_walk *walk, uint64_t tree, uint32_t leaf);

/* The calls below work in the context's tree. */

/* Builds the next leaf and its parents, on a stack with a value for each height. With two stacks
 * it does all that twice, and fails if the roots differ. */
void wlf_walk_grow(wlf_context *ctx, const wlf_walk *walk, uint8_t *stacks, unsigned stack_count);

/* Takes the nodes from a source that has them all. */
typedef const uint8_t *(*wlf_lookup)(void *source, wlf_context *ctx, uint32_t height,
                                     uint32_t index);
void wlf_walk_fill(wlf_context *ctx, const wlf_walk *walk, wlf_lookup lookup, void *source);

/* Moves to the next leaf, which must exist. */
void wlf_walk_step(wlf_context *ctx, const wlf_walk *walk);

#endif
