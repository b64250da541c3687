#include "core/merkle_tree.h"

void wlf_merkle_level(wlf_context *ctx, wlf_tree_id tree, uint32_t height, uint32_t first,
                      size_t count, const uint8_t *children, uint8_t *parents) {
  size_t n = wlf_set(ctx)->n;
  wlf_node_queue q;
  wlf_queue_open(&q, ctx, tree);
  for (uint32_t i = 0; i < count; i++, children += 2 * n) {
    wlf_queue_push(&q, (wlf_node){children, children + n, parents + i * n, height, first + i});
  }
  wlf_queue_flush(&q);
}

void wlf_merkle_climb(wlf_context *ctx, uint32_t index, const uint8_t *path, uint8_t *node) {
  wlf_node_queue q;
  wlf_queue_open(&q, ctx, WLF_MERKLE_TREE);
  for (uint32_t height = 0; height < wlf_shape_of(ctx).height; height++, index >>= 1) {
    const uint8_t *sibling = path + (size_t)height * wlf_set(ctx)->n;
    wlf_queue_push(&q, wlf_parent_of(node, sibling, height, index));
  }
  wlf_queue_flush(&q);
}
