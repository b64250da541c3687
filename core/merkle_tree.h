/* The nodes of a Merkle tree, a level or a path at a time. */
#ifndef WLF_CORE_MERKLE_TREE_H
#define WLF_CORE_MERKLE_TREE_H

#include "core/levels.h"

/* Gathers nodes, so that the engine sees as many at once as it can. */
typedef struct wlf_node_queue {
  wlf_context *ctx;
  wlf_tree_id tree;
  size_t count;
  wlf_node nodes[WLF_BATCH];
} wlf_node_queue;

static inline void wlf_queue_open(wlf_node_queue *q, wlf_context *ctx, wlf_tree_id tree) {
  q->ctx = ctx, q->tree = tree, q->count = 0;
}

/* Only after this are all the parents there. */
static inline void wlf_queue_flush(wlf_node_queue *q) {
  if (WLF_BATCH > 1 && q->count > 0) wlf_nodes(q->ctx, q->tree, q->nodes, q->count);
  q->count = 0;
}

static inline void wlf_queue_push(wlf_node_queue *q, wlf_node node) {
  if (WLF_BATCH == 1) {
    wlf_nodes(q->ctx, q->tree, &node, 1);
    return;
  }
  q->nodes[q->count++] = node;
  if (q->count == WLF_BATCH) wlf_queue_flush(q);
}

/* The parent of the node `index` and its sibling, which is to replace that node. */
WLF_FOLDED wlf_node wlf_parent_of(uint8_t *node, const uint8_t *sibling, uint32_t height,
                                  uint32_t index) {
  return (wlf_node){index & 1 ? sibling : node, index & 1 ? node : sibling, node, height,
                    index >> 1};
}

/* Hashes 2 * count nodes of `height` into the parents from index `first` on. `parents` may be
 * `children`. */
void wlf_merkle_level(wlf_context *ctx, wlf_tree_id tree, uint32_t height, uint32_t first,
                      size_t count, const uint8_t *children, uint8_t *parents);

/* Replaces leaf `index` in `node` with the root that an authentication path leads to: the loop of
 * RFC 8391, algorithm 13. */
void wlf_merkle_climb(wlf_context *ctx, uint32_t index, const uint8_t *path, uint8_t *node);

#endif
