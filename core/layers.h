/* A traversal's memory. Its state is:
 *
 *   the format (1), k (1), zeroes (6), the index (8, big-endian; all ones while it is empty)
 *   for each lower layer: two walks, the two stacks that build the later one, and the link
 *   the top layer's walk
 *   a seal
 *
 * One more stack follows, for building the top tree. */
#ifndef WLF_CORE_LAYERS_H
#define WLF_CORE_LAYERS_H

#include "core/paths.h"
#include "core/walk.h"
#include "winterleaf/traversal.h"

typedef struct wlf_traversal {
  wlf_paths paths;
  wlf_keeper keeper;
  unsigned k;
  bool unsaved;
  WLF_ALIGNED uint8_t state[];
} wlf_traversal;

enum { WLF_STATE_HEADER_BYTES = 16 }; /* up to the end of the index */

#define WLF_NO_INDEX UINT64_MAX

/* The parts of the context's layer. The walk is that of the context's tree, by its parity. */
typedef struct wlf_layer {
  wlf_walk walk;
  uint8_t *stacks;
  unsigned stack_count;
  uint8_t *link;
} wlf_layer;

wlf_layer wlf_layer_of(wlf_traversal *t, const wlf_context *ctx);

/* Starts a context for one of the public calls. Returns NULL if that fails. */
wlf_traversal *wlf_traversal_enter(wlf_context *ctx, const wlf_engine *engine,
                                   const wlf_private_key *key, wlf_paths *paths);

void wlf_traversal_empty(wlf_traversal *t, const wlf_params *params);

/* Ends a move: the state now stands at `index`, or is empty if the context has failed. */
void wlf_traversal_arrive(wlf_traversal *t, wlf_context *ctx, uint64_t index);

/* Seals the state and hands it to the keeper, unless the keeper has it already. */
void wlf_traversal_save(wlf_traversal *t, wlf_context *ctx);

#endif
