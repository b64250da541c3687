#include "engines/mmio/operations.h"

#include "engines/mmio/buffer.h"
#include "engines/mmio/load.h"
#include "engines/mmio/message.h"
#include "engines/mmio/tree.h"

/* A reservation stays in the design from one signature to the next, so that it can refuse an index
 * that the software has come back to. So can a key manager's, which a load never sets back. */
static void reserve(wlf_context *ctx, uint64_t index, uint64_t end) {
  wlf_mmio *device = device_of(ctx);
  wlf_mmio_load_set(ctx);
  if (!device->has_seeds || device->reserved_end != end || get(device, WLF_REG_NEXT) < index) {
    wlf_mmio_write_seeds(ctx, (uint32_t)index, (uint32_t)end);
  }
  wlf_mmio_expect(ctx, get(device, WLF_REG_NEXT) == index, WLF_ERR_INDEX);
}

static void sign_begin(wlf_context *ctx, wlf_hash_stream *stream, uint64_t index, uint64_t end,
                       uint8_t *r) {
  wlf_mmio *device = device_of(ctx);
  reserve(ctx, index, end);
  if (ctx->status != WLF_OK) return;
  wlf_mmio_put_value(device, WLF_REG_KEY, ctx->secret->sk_prf);
  wlf_mmio_write_root(device, ctx->key->root, N);
  /* With parity, copying a path from a node memory that was never filled would be a fault. */
  bool without_path = !wlf_mmio_holds_tree(ctx) || device->features & WLF_FEATURES_PARITY_MASK;
  wlf_mmio_run(ctx, WLF_OP_SIGN, without_path ? WLF_OPERATION_WITHOUT_PATH : 0);
  wlf_mmio_listen(ctx, stream);
  if (ctx->status != WLF_OK) return;
  put(device, WLF_REG_ADDRESS, WLF_BUFFER_RANDOMISER * N / 4 - 1); /* the index's last word */
  wlf_mmio_expect(ctx, __builtin_bswap32(get(device, WLF_REG_DATA)) == index, WLF_ERR_FAULT);
  wlf_mmio_read_data(device, r, N);
}

static void fetch_chains(wlf_context *ctx, uint8_t *wots) {
  bool is_stream = level_of(device_of(ctx)->features) == WLF_LEVEL_STREAM;
  wlf_mmio_fetch(ctx, is_stream ? NODES : WLF_BUFFER_WOTS, wlf_set(ctx)->len, wots);
}

static void sign_finish(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *wots) {
  if (wlf_mmio_is_listening(ctx, stream)) wlf_mmio_end_message(ctx, stream);
  wlf_mmio_wait(ctx);
  fetch_chains(ctx, wots);
}

static void sign_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *digest, uint8_t *wots) {
  wlf_mmio_load_address(ctx, leaf);
  seek(device_of(ctx), WLF_BUFFER_RANDOMISER);
  wlf_mmio_write_data(device_of(ctx), digest, N);
  wlf_mmio_run(ctx, WLF_OP_SIGN, WLF_OPERATION_ONE_LAYER);
  wlf_mmio_wait(ctx);
  fetch_chains(ctx, wots);
}

static void verify_begin(wlf_context *ctx, wlf_hash_stream *stream, uint64_t index,
                         const uint8_t *r) {
  const wlf_mmio *device = device_of(ctx);
  WLF_ALIGNED uint8_t wide_index[N];
  wlf_to_byte(wide_index, index, N);
  wlf_mmio_load_seeds(ctx);
  wlf_mmio_write_root(device, ctx->key->root, N);
  wlf_mmio_write_data(device, wide_index, N);
  wlf_mmio_write_data(device, r, N);
  wlf_mmio_run(ctx, WLF_OP_VERIFY, 0);
  wlf_mmio_listen(ctx, stream);
}

static uint32_t verify_finish(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *layer,
                              uint8_t *node) {
  if (!wlf_mmio_is_listening(ctx, stream)) return 0;
  seek(device_of(ctx), WLF_BUFFER_WOTS);
  wlf_mmio_write_data(device_of(ctx), layer, wlf_shape_of(ctx).bytes);
  wlf_mmio_end_message(ctx, stream);
  return wlf_mmio_verdict(ctx, node);
}

static void verify_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *layer, uint8_t *node) {
  wlf_mmio_load_address(ctx, leaf);
  seek(device_of(ctx), WLF_BUFFER_RANDOMISER);
  wlf_mmio_write_data(device_of(ctx), node, N);
  wlf_mmio_write_data(device_of(ctx), layer, wlf_shape_of(ctx).bytes);
  wlf_mmio_run(ctx, WLF_OP_VERIFY, WLF_OPERATION_ONE_LAYER);
  wlf_mmio_finish(ctx, node);
}

const wlf_signing wlf_mmio_signing = {
    .layer = sign_layer, .begin = sign_begin, .update = wlf_mmio_send, .finish = sign_finish};
const wlf_verifying wlf_mmio_verifying = {
    .layer = verify_layer, .begin = verify_begin, .update = wlf_mmio_send, .finish = verify_finish};
