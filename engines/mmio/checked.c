#include "engines/mmio/checked.h"

#include "core/merkle_tree.h"
#include "engines/mmio/buffer.h"
#include "engines/mmio/commands.h"
#include "engines/mmio/load.h"
#include "engines/mmio/message.h"

/* SLH-DSA-SHA2-128s takes this many times the longest other command, and a little less. */
enum { HYPERTREE_TIMEOUTS = 64 };

static void reserve(wlf_context *ctx, uint64_t end) {
  wlf_reservation *remaining = &device_of(ctx)->remaining;
  if (remaining->end == end && wlf_equal(remaining->root, ctx->key->root, wlf_set(ctx)->n)) return;
  remaining->next = 0, remaining->end = end;
  wlf_copy(remaining->root, ctx->key->root, wlf_set(ctx)->n);
  device_of(ctx)->reserved_end = 0;
}

/* The design's guard holds the part of the reservation that lies in one bottom tree. The driver
 * carries it from tree to tree, and past the seeds of HSS's other trees. */
static void guard_index(wlf_context *ctx, uint32_t leaf) {
  wlf_mmio *device = device_of(ctx);
  uint32_t height = wlf_shape_of(ctx).height;
  uint64_t first = ctx->tree << height;
  wlf_mmio_load_seeds(ctx);
  if (device->reserved_end == 0 || has_other_tree(ctx) || get(device, WLF_REG_NEXT) < leaf) {
    uint64_t end = WLF_MIN(device->remaining.end - first, UINT64_C(1) << height);
    if (first + leaf < device->remaining.next) wlf_fail(ctx, WLF_ERR_INDEX);
    wlf_mmio_write_seeds(ctx, leaf, (uint32_t)end);
  }
  wlf_mmio_expect(ctx, get(device, WLF_REG_NEXT) == leaf, WLF_ERR_INDEX);
  if (ctx->status == WLF_OK) device->remaining.next = first + leaf + 1;
}

/* To the design, an upper tree of HSS is a key of its own, and its link that key's one index. */
static void guard_link(wlf_context *ctx, uint32_t leaf) {
  wlf_mmio_load_seeds(ctx);
  wlf_mmio_write_seeds(ctx, leaf, leaf + 1);
}

/* The signature must lead to this. A lower tree's comes from the leaf itself and the path. */
static void write_root(wlf_context *ctx, uint32_t leaf, const uint8_t *path) {
  WLF_ALIGNED uint8_t root[N];
  wlf_copy(root, ctx->key->root, wlf_set(ctx)->n);
  if (!wlf_is_top_layer(ctx)) {
    if (device_of(ctx)->root_locked) wlf_fail(ctx, WLF_ERR_UNSUPPORTED);
    wlf_mmio_leaves(ctx, leaf, 1, root);
    wlf_merkle_climb(ctx, leaf, path, root);
  }
  wlf_mmio_load_set(ctx);
  wlf_mmio_write_root(device_of(ctx), root, wlf_set(ctx)->n);
}

static void sign_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *digest, uint8_t *layer) {
  const wlf_mmio *device = device_of(ctx);
  const wlf_shape s = wlf_shape_of(ctx);
  write_root(ctx, leaf, layer + s.path_at);
  if (ctx->layer == 0) guard_index(ctx, leaf);
  if (ctx->layer > 0 && wlf_set(ctx)->scheme == WLF_HSS) guard_link(ctx, leaf);
  wlf_mmio_load_address(ctx, leaf);
  seek(device, WLF_BUFFER_RANDOMISER);
  wlf_mmio_write_data(device, digest, s.n);
  seek(device, WLF_BUFFER_WOTS + (uint32_t)s.len);
  for (size_t i = 0; i < s.height; i++)
    wlf_mmio_write_value(device, layer + s.path_at + i * s.n, s.n);
  wlf_mmio_run(ctx, WLF_OP_SIGN, WLF_OPERATION_ONE_LAYER);
  wlf_mmio_wait(ctx);
  wlf_mmio_fetch(ctx, WLF_BUFFER_WOTS, s.len, layer + s.values_at);
}

static void sign_hypertree(wlf_context *ctx, const uint8_t *digest, uint8_t *signature) {
  const wlf_mmio *device = device_of(ctx);
  size_t n = wlf_set(ctx)->n;
  wlf_mmio_load_address(ctx, 0);
  wlf_mmio_write_root(device, ctx->key->root, n);
  wlf_mmio_write_data(device, digest, wlf_set(ctx)->d > 8 || n > 16 ? 2 * N : N);
  wlf_mmio_run(ctx, WLF_OP_SIGN, 0);
  for (int i = 1; i < HYPERTREE_TIMEOUTS && ctx->status == WLF_OK; i++) {
    if (wlf_mmio_settle(device) != WLF_ERR_TIMEOUT) break;
  }
  wlf_mmio_wait(ctx);
  wlf_mmio_fetch(ctx, WLF_BUFFER_WOTS, wlf_signature_bytes(ctx->params) / n - 1, signature + n);
}

const wlf_signing wlf_mmio_checked_signing = {
    .layer = sign_layer, .reserve = reserve, .hypertree = sign_hypertree};
