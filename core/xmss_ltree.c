#include "core/xmss_ltree.h"

#include "core/merkle_tree.h"
#include "core/xmss_kernel.h"

void wlf_ltree_add(wlf_context *ctx, wlf_ltree *ltree, const wlf_chains *ends) {
  size_t n = wlf_set(ctx)->n;
  uint32_t first = ends->first, count = wlf_batch_size(ends);
  uint8_t *values = ends->values;
  wlf_node_queue q;
  wlf_queue_open(&q, ctx, (wlf_tree_id){WLF_ADRS_LTREE, ends->leaf});

  /* Breadth first within the batch. A parent takes its left child's place, so a node without a
   * sibling rises by staying where it is. */
  uint32_t height = 0;
  for (uint32_t span = 1; span < WLF_BATCH; span *= 2, height++) {
    for (uint32_t i = 0; i + span < count; i += 2 * span) {
      uint8_t *left = values + i * n;
      wlf_queue_push(&q,
                     (wlf_node){left, left + span * n, left, height, (first + i) >> (height + 1)});
    }
  }

  /* Depth first between batches, carrying as a binary counter does. */
  bool last = first + count == wlf_shape_of(ctx).len;
  for (; first >> height != 0; height++) {
    if (first >> height & 1) {
      wlf_queue_push(
          &q, (wlf_node){ltree->waiting[height], values, values, height, first >> (height + 1)});
    } else if (!last) {
      break;
    }
  }
  wlf_queue_flush(&q);
  if (!last) wlf_copy(ltree->waiting[height], values, n);
}
