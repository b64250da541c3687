#include "engines/mmio/commands.h"

#include "core/ots_chains.h"
#include "engines/mmio/load.h"

/* Each value is written while the chain before it runs. */
void wlf_mmio_chains(wlf_context *ctx, wlf_chains *chains) {
  uint8_t *value = chains->values, *running = NULL;
  wlf_mmio_load_address(ctx, chains->leaf);
  for (uint32_t i = 0; i < chains->count; i++, value += wlf_set(ctx)->n) {
    wlf_steps steps = wlf_next_steps(ctx, chains, i);
    if (steps.start == steps.stop) continue;
    uint32_t command = WLF_OP_CHAIN | FIELD(COMMAND_INDEX, chains->first + i) |
                       FIELD(COMMAND_START, steps.start) | FIELD(COMMAND_STOP, steps.stop);
    wlf_mmio_give(ctx, WLF_REG_RIGHT, value);
    if (running) wlf_mmio_take(ctx, running);
    wlf_mmio_start(ctx, command);
    running = value;
  }
  if (running) wlf_mmio_take(ctx, running);
}

void wlf_mmio_nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes, size_t count) {
  const wlf_mmio *device = device_of(ctx);
  wlf_mmio_load_address(ctx, tree.leaf);
  for (const wlf_node *node = nodes; node < nodes + count; node++) {
    wlf_mmio_give(ctx, WLF_REG_LEFT, node->left);
    wlf_mmio_give(ctx, WLF_REG_RIGHT, node->right);
    put(device, WLF_REG_NODE_INDEX, node->index);
    wlf_mmio_start(
        ctx, WLF_OP_NODE | FIELD(COMMAND_VARIANT, tree.type) | FIELD(COMMAND_INDEX, node->height));
    wlf_mmio_take(ctx, node->parent);
  }
}

void wlf_mmio_leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out) {
  for (uint32_t i = 0; i < count && ctx->status == WLF_OK; i++) {
    wlf_mmio_load_address(ctx, first + i);
    wlf_mmio_start(ctx, WLF_OP_LEAF);
    wlf_mmio_take(ctx, out + (size_t)i * wlf_set(ctx)->n);
  }
}
