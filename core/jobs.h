/* The units of work that pass between a scheme and an engine. */
#ifndef WLF_CORE_JOBS_H
#define WLF_CORE_JOBS_H

#include "core/bytes.h"
#include "winterleaf/engine.h"

/* The most chains or nodes in one call: a power of two. It sets how much stack the core takes, and
 * 1 suits an engine with one lane. */
#ifndef WLF_BATCH
#define WLF_BATCH 256
#endif

/* As many leaves or signatures as fill the widest engine's lanes. */
enum { WLF_ROW = 16 };

/* The same for a device, whose pipeline takes several signatures' time to fill. */
enum { WLF_DEVICE_ROW = 256 };

typedef struct wlf_context wlf_context;

typedef void wlf_absorber(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state,
                          const uint8_t *blocks, size_t count);

/* A batch of one one-time key's chains. The batches of a key come in order. */
typedef struct wlf_chains {
  uint32_t leaf, first, count;
  uint8_t *values; /* aligned, end to end, and advanced in place */

  /* Each chain goes from its digit of the digest `from` to its digit of the digest `to`. At least
   * one of them is NULL, which stands for the chain's start or its end. */
  const uint8_t *from, *to;
  uint32_t checksum; /* of the digits so far */

  bool derive; /* the chains start from their secrets, which are not in `values` yet */
} wlf_chains;

/* Which tree of the context's layer and tree some nodes lie in. A scheme may have trees below each
 * leaf, such as XMSS's L-trees, and numbers their types itself. */
typedef struct wlf_tree_id {
  uint32_t type, leaf;
} wlf_tree_id;

/* The Merkle tree itself, by the type that RFC 8391 and FIPS 205 both give to its addresses. */
#define WLF_MERKLE_TREE ((wlf_tree_id){2, 0})

typedef struct wlf_node {
  const uint8_t *left, *right;
  uint8_t *parent;
  uint32_t height; /* of the children */
  uint32_t index;  /* of the parent */
} wlf_node;

#endif
