/* A traversal's memory. Its state is:
 *
 *   the format (1), k (1), zeroes (6), the index (8, big-endian; all ones while it is empty)
 *   for each lower layer: the BDS states of two trees, two stacks that build the later, and the
 * link the top tree's BDS state a MAC
 *
 * One more stack follows, for building the top tree. */
#ifndef WLF_CORE_MERKLE_TRAVERSAL_STATE_H
#define WLF_CORE_MERKLE_TRAVERSAL_STATE_H

#include "core/merkle_bds.h"
#include "core/merkle_paths.h"
#include "winterleaf/traversal.h"

typedef struct wlf_traversal {
  wlf_paths paths;
  wlf_state_store store;
  unsigned k;
  bool unsaved;
  WLF_ALIGNED uint8_t state[];
} wlf_traversal;

enum { WLF_STATE_HEADER_BYTES = 16, WLF_STATE_INDEX_AT = 8 };

#define WLF_NO_INDEX UINT64_MAX

static inline uint64_t wlf_state_index(const wlf_traversal *t) {
  return wlf_load_be64(t->state + WLF_STATE_INDEX_AT);
}

/* The parts of the context's layer. `bds` is that of the context's tree, by its parity. */
typedef struct wlf_layer {
  wlf_bds bds;
  uint8_t *stacks;
  unsigned stack_count;
  uint8_t *link;
} wlf_layer;

wlf_layer wlf_layer_of(wlf_traversal *t, const wlf_context *ctx);

void wlf_state_empty(wlf_traversal *t, const wlf_params *params);

/* Ends a move: the state now stands at `index`, or is empty if the context has failed. */
void wlf_state_arrive(wlf_traversal *t, wlf_context *ctx, uint64_t index);

/* Appends the MAC and hands the state to the store, unless the store has it already. */
void wlf_state_save(wlf_traversal *t, wlf_context *ctx);

/* Takes a saved state, or fails and is left empty. */
void wlf_state_load(wlf_traversal *t, wlf_context *ctx, const uint8_t *state, size_t size);

#endif
