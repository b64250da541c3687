#include "core/merkle_treehash.h"

#include "core/merkle_tree.h"

void wlf_treehash(wlf_context *ctx, wlf_tree_id tree, wlf_leaf_builder *build, uint32_t leaf,
                  uint32_t height, uint8_t *path, uint8_t *root) {
  size_t n = wlf_set(ctx)->n;
  uint32_t leaves = UINT32_C(1) << height, batch = WLF_MIN(leaves, WLF_BATCH);
  WLF_ALIGNED uint8_t stack[(WLF_TALLEST_TREE + WLF_BATCH) * WLF_VALUE_BYTES];
  uint8_t *top = stack;
  wlf_zero(stack, n);

  for (uint32_t done = 0; done < leaves && ctx->status == WLF_OK; done += batch, top += n) {
    uint32_t first = (leaf >> height << height) + done, count = batch;
    build(ctx, tree, first, (size_t)count, top);
    for (uint32_t level = 0; level < height; level++) { /* `top` has `count` nodes of this height */
      uint32_t sibling = ((leaf >> level) ^ 1) - first;
      if (path && sibling < count) wlf_copy(path + level * n, top + sibling * n, n);
      if (count == 1 && first % 2 == 0) break; /* it waits for its sibling */
      if (count == 1) top -= n;
      count = (count + 1) / 2, first /= 2;
      wlf_merkle_level(ctx, tree, level, first, (size_t)count, top, top);
    }
  }
  wlf_copy(root, stack, n);
}
