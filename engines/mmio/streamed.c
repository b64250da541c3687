#include "engines/mmio/streamed.h"

#include "core/lms_kernel.h"
#include "core/slh_dsa_set.h"
#include "engines/mmio/buffer.h"
#include "engines/mmio/load.h"
#include "engines/mmio/message.h"

static void give_value(wlf_context *ctx, const uint8_t *value) {
  if (wlf_mmio_await_turn(ctx, WLF_STATUS_WANTS_VALUE_MASK))
    wlf_mmio_give(ctx, WLF_REG_RIGHT, value);
}

/* A command that is left waiting would keep the design busy for ever. */
static void stop_if_failed(wlf_context *ctx) {
  if (ctx->status != WLF_OK) wlf_mmio_stop(device_of(ctx));
}

static void give_layer(wlf_context *ctx, const uint8_t *layer) {
  const wlf_shape s = wlf_shape_of(ctx);
  for (size_t i = 0; i < s.len; i++) give_value(ctx, layer + s.values_at + i * s.n);
  for (size_t i = 0; i < s.height; i++) give_value(ctx, layer + s.path_at + i * s.n);
  stop_if_failed(ctx);
}

static void verify_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *layer, uint8_t *node) {
  wlf_mmio_load_address(ctx, leaf);
  seek(device_of(ctx), WLF_BUFFER_RANDOMISER);
  wlf_mmio_write_data(device_of(ctx), node, wlf_set(ctx)->n);
  wlf_mmio_run(ctx, WLF_OP_VERIFY, WLF_OPERATION_ONE_LAYER);
  give_layer(ctx, layer);
  wlf_mmio_take(ctx, node);
}

/* What the message's hash takes before the message. Returns its end. */
static uint8_t *write_prefix(const wlf_context *ctx, uint64_t index, const uint8_t *r,
                             uint8_t *to) {
  const wlf_public_key *key = ctx->key;
  size_t n = wlf_set(ctx)->n;
  switch (kind_of(wlf_set(ctx))) {
    case WLF_SCHEME_KIND_LMS:
      to = wlf_to_byte(wlf_copy(to, key->pub_seed, WLF_LMS_I_BYTES), index << 16 | WLF_D_MESG, 6);
      return wlf_copy(to, r, n);
    case WLF_SCHEME_KIND_SLH_DSA:
      return wlf_copy(wlf_copy(wlf_copy(to, r, n), key->pub_seed, n), key->root, n);
    default:
      to = wlf_copy(wlf_copy(wlf_to_byte(to, WLF_H_MSG, 4), r, n), key->root, n);
      return wlf_to_byte(to, index, n);
  }
}

/* MGF1 starts with R and PK.seed again, which is why the buffer gets the prefix's start. */
static void verify_begin(wlf_context *ctx, wlf_hash_stream *stream, uint64_t index,
                         const uint8_t *r) {
  const wlf_mmio *device = device_of(ctx);
  WLF_ALIGNED uint8_t prefix[3 * N];
  size_t size = (size_t)(write_prefix(ctx, index, r, prefix) - prefix);
  wlf_mmio_load_seeds(ctx);
  put(device, WLF_REG_LEAF, (uint32_t)index);
  wlf_mmio_write_root(device, ctx->key->root, wlf_set(ctx)->n);
  if (wlf_is_stateless(ctx->params)) {
    seek(device, WLF_BUFFER_RANDOMISER);
    wlf_mmio_write_data(device, prefix, N);
  }
  wlf_mmio_run(ctx, WLF_OP_VERIFY, 0);
  wlf_mmio_listen(ctx, stream);
  wlf_mmio_send(ctx, stream, prefix, size);
}

static uint32_t verify_finish(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *layer,
                              uint8_t *node) {
  if (!wlf_mmio_is_listening(ctx, stream)) return 0;
  wlf_mmio_end_message(ctx, stream);
  give_layer(ctx, layer);
  return wlf_mmio_verdict(ctx, node);
}

static uint32_t verify_hypertree(wlf_context *ctx, wlf_hash_stream *stream, wlf_taker *take,
                                 void *from, uint8_t *node) {
  WLF_ALIGNED uint8_t value[N];
  size_t n = wlf_set(ctx)->n;
  if (!wlf_mmio_is_listening(ctx, stream)) return 0;
  wlf_mmio_end_message(ctx, stream);
  for (size_t left = wlf_signature_bytes(ctx->params) - n; left > 0; left -= n) {
    take(ctx, from, value, n);
    give_value(ctx, value);
  }
  stop_if_failed(ctx);
  return wlf_mmio_verdict(ctx, node);
}

const wlf_verifying wlf_mmio_streamed_verifying = {
    .layer = verify_layer,
    .begin = verify_begin,
    .update = wlf_mmio_send,
    .finish = verify_finish,
    .hypertree = verify_hypertree,
};
