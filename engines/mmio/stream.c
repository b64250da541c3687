#include "engines/mmio/stream.h"

#include "engines/mmio/feed.h"
#include "engines/mmio/load.h"

enum { IN_FLIGHT = 8 }; /* the signatures that it works on at once */

/* Its nodes come depth first, so each one's place is known before it comes. */
static void receive(wlf_context *ctx, uint32_t height, uint32_t index, wlf_streamed *node) {
  const wlf_mmio *device = device_of(ctx);
  for (uint32_t polls = 1; ctx->status == WLF_OK; polls++) {
    if (device->receive(device->bus.user, node)) {
      if (node->place != (height << WLF_TUSER_HEIGHT_SHIFT | index)) wlf_fail(ctx, WLF_ERR_DEVICE);
      return;
    }
    uint32_t status = get(device, WLF_REG_STATUS);
    if (status & WLF_STATUS_CAUSE_MASK || !(status & WLF_STATUS_HAS_PUB_SEED_MASK)) {
      wlf_fail(ctx, WLF_ERR_DEVICE);
    }
    if (polls >= device->timeout_polls) wlf_fail(ctx, WLF_ERR_TIMEOUT);
  }
}

static void end(wlf_context *ctx) {
  wlf_mmio_wait(ctx);
  if (ctx->status != WLF_OK) wlf_mmio_stop(device_of(ctx)); /* or its next nodes would be stale */
}

/* Keeps the nodes of the heights from `floor` to `ceiling`, from the top and from the left. */
static void subtree(wlf_context *ctx, uint32_t first, uint32_t top, uint32_t floor,
                    uint32_t ceiling, uint8_t *nodes, const wlf_reporter *reporter) {
  wlf_mmio *device = device_of(ctx);
  wlf_streamed node;
  wlf_mmio_load_address(ctx, first);
  put(device, WLF_REG_SET, wlf_mmio_set(wlf_set(ctx), top));
  device->has_set = false;
  wlf_mmio_start(ctx, WLF_OP_KEYGEN);
  for (uint32_t leaf = 0; leaf >> top == 0 && ctx->status == WLF_OK; leaf++) {
    for (uint32_t height = 0; height == 0 || (height <= top && leaf >> (height - 1) & 1);
         height++) {
      receive(ctx, height, (first + leaf) >> height, &node);
      if (ctx->status != WLF_OK || height < floor || height > ceiling) continue;
      size_t above = ((size_t)1 << (top - height)) - ((size_t)1 << (top - ceiling));
      wlf_copy(nodes + (above + (leaf >> height)) * N, node.value, N);
    }
    if (reporter && !reporter->report(reporter->user, 1)) wlf_fail(ctx, WLF_ERR_CANCELLED);
  }
  end(ctx);
}

void wlf_stream_tree(wlf_context *ctx, uint32_t depth, uint8_t *nodes,
                     const wlf_reporter *reporter) {
  uint32_t top = wlf_set(ctx)->tree_height;
  subtree(ctx, 0, top, top - depth, top, nodes, reporter);
}

/* In the tallest aligned subtrees that the range holds. */
void wlf_stream_leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out) {
  for (size_t done = 0; done < count && ctx->status == WLF_OK;) {
    uint32_t at = first + (uint32_t)done, top = 0;
    while (!(at >> top & 1) && (size_t)2 << top <= count - done) top++;
    subtree(ctx, at, top, 0, 0, out + done * N, NULL);
    done += (size_t)1 << top;
  }
}

/* A root is taken only when the next signature needs its room, so that the ring stays full. */
void wlf_stream_roots(wlf_context *ctx, const wlf_signed_digest *row, size_t count,
                      uint8_t *scratch) {
  (void)scratch;
  wlf_streamed root;
  wlf_mmio_load_address(ctx, 0);
  wlf_mmio_start(
      ctx, WLF_OP_LEAF | FIELD(COMMAND_VARIANT, WLF_LEAF_VERIFY) | FIELD(COMMAND_INDEX, count - 1));
  for (uint32_t fed = 0, taken = 0; taken < count && ctx->status == WLF_OK;) {
    if (fed < count && fed < taken + IN_FLIGHT) {
      wlf_mmio_feed(ctx, &row[fed++], wlf_set(ctx)->len + wlf_set(ctx)->tree_height);
      continue;
    }
    receive(ctx, 0, taken, &root);
    if (ctx->status == WLF_OK) wlf_copy(row[taken++].node, root.value, N);
  }
  end(ctx);
}
