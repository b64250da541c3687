#include "engines/mmio/operations.h"

#include "engines/mmio/buffer.h"
#include "engines/mmio/load.h"
#include "engines/mmio/tree.h"

static void run(wlf_context *ctx, uint32_t op, uint32_t variant) {
  wlf_mmio_start(ctx, op | FIELD(COMMAND_VARIANT, variant));
  device_of(ctx)->has_address = false; /* the command clears it */
}

/* The design is busy until the message has ended, so whatever else needs it ends the message. The
 * stream is given a serial number, by which it notices. */
static void listen(wlf_context *ctx, wlf_hash_stream *stream) {
  wlf_mmio *device = device_of(ctx);
  wlf_mmio_await_listening(ctx);
  stream->length = ++device->message_number, stream->buffered = 0;
  device->listening = true;
}

static bool is_listening(wlf_context *ctx, const wlf_hash_stream *stream) {
  const wlf_mmio *device = device_of(ctx);
  if (!device->listening || stream->length != device->message_number) wlf_fail(ctx, WLF_ERR_DEVICE);
  return ctx->status == WLF_OK;
}

static void send_message(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data,
                         size_t size) {
  if (!is_listening(ctx, stream) || size == 0) return;
  for (const uint8_t *end = data + size; data != end;) {
    if (stream->buffered == 0 && end - data >= 4 && wlf_is_aligned(data)) {
      put(device_of(ctx), WLF_REG_MESSAGE, wlf_le32(*(const wlf_word *)data));
      data += 4;
      continue;
    }
    stream->buffer[stream->buffered++] = *data++;
    if (stream->buffered < 4) continue;
    put(device_of(ctx), WLF_REG_MESSAGE, wlf_load_le32(stream->buffer));
    stream->buffered = 0;
  }
}

static void end_message(wlf_context *ctx, wlf_hash_stream *stream) {
  for (uint32_t i = stream->buffered; i < 3; i++) stream->buffer[i] = 0;
  stream->buffer[3] = (uint8_t)stream->buffered;
  put(device_of(ctx), WLF_REG_MESSAGE_END, wlf_load_le32(stream->buffer));
  device_of(ctx)->listening = false;
  device_of(ctx)->has_seeds = true; /* so that losing them shows */
  wlf_mmio_wait(ctx);
}

/* After a reset every number is wrong, and then the reset is the cause to name. */
static void expect(wlf_context *ctx, bool holds, wlf_status otherwise) {
  if (!holds) wlf_fail(ctx, wlf_mmio_was_reset(device_of(ctx)) ? WLF_ERR_DEVICE : otherwise);
}

/* A reservation stays in the design from one signature to the next, so that it can refuse an index
 * that the software has come back to. So can a key manager's, which a load never sets back. */
static void reserve(wlf_context *ctx, uint64_t index, uint64_t end) {
  wlf_mmio *device = device_of(ctx);
  wlf_mmio_load_set(ctx);
  if (!device->has_seeds || device->reserved_end != end || get(device, WLF_REG_NEXT) < index) {
    wlf_mmio_write_seeds(ctx, (uint32_t)index, (uint32_t)end);
  }
  expect(ctx, get(device, WLF_REG_NEXT) == index, WLF_ERR_INDEX);
}

static void sign_begin(wlf_context *ctx, wlf_hash_stream *stream, uint64_t index, uint64_t end,
                       uint8_t *r) {
  wlf_mmio *device = device_of(ctx);
  reserve(ctx, index, end);
  if (ctx->status != WLF_OK) return;
  wlf_mmio_put_value(device, WLF_REG_KEY, ctx->secret->sk_prf);
  wlf_mmio_write_root(device, ctx->key->root);
  /* With parity, copying a path from a node memory that was never filled would be a fault. */
  bool without_path = !wlf_mmio_holds_tree(ctx) || device->features & WLF_FEATURES_PARITY_MASK;
  run(ctx, WLF_OP_SIGN, without_path ? WLF_OPERATION_WITHOUT_PATH : 0);
  listen(ctx, stream);
  if (ctx->status != WLF_OK) return;
  put(device, WLF_REG_ADDRESS, WLF_BUFFER_RANDOMISER * N / 4 - 1); /* the index's last word */
  expect(ctx, __builtin_bswap32(get(device, WLF_REG_DATA)) == index, WLF_ERR_FAULT);
  wlf_mmio_read_data(device, r, N);
}

static void fetch_chains(wlf_context *ctx, uint8_t *wots) {
  bool is_stream = level_of(device_of(ctx)->features) == WLF_LEVEL_STREAM;
  wlf_mmio_fetch(ctx, is_stream ? NODES : WLF_BUFFER_WOTS, wlf_set(ctx)->len, wots);
}

static void sign_finish(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *wots) {
  if (is_listening(ctx, stream)) end_message(ctx, stream);
  fetch_chains(ctx, wots);
}

static void sign_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *digest, uint8_t *wots) {
  wlf_mmio_load_address(ctx, leaf);
  seek(device_of(ctx), WLF_BUFFER_RANDOMISER);
  wlf_mmio_write_data(device_of(ctx), digest, N);
  run(ctx, WLF_OP_SIGN, WLF_OPERATION_ONE_LAYER);
  wlf_mmio_wait(ctx);
  fetch_chains(ctx, wots);
}

static void verify_begin(wlf_context *ctx, wlf_hash_stream *stream, uint64_t index,
                         const uint8_t *r) {
  const wlf_mmio *device = device_of(ctx);
  WLF_ALIGNED uint8_t wide_index[N];
  wlf_to_byte(wide_index, index, N);
  wlf_mmio_load_seeds(ctx);
  wlf_mmio_write_root(device, ctx->key->root);
  wlf_mmio_write_data(device, wide_index, N);
  wlf_mmio_write_data(device, r, N);
  run(ctx, WLF_OP_VERIFY, 0);
  listen(ctx, stream);
}

static uint32_t verify_finish(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *layer,
                              uint8_t *node) {
  if (!is_listening(ctx, stream)) return 0;
  seek(device_of(ctx), WLF_BUFFER_WOTS);
  wlf_mmio_write_data(device_of(ctx), layer, wlf_shape_of(ctx).bytes);
  end_message(ctx, stream);
  wlf_mmio_finish(ctx, node);
  uint32_t verdict = get(device_of(ctx), WLF_REG_VERDICT);
  wlf_mmio_wait(ctx); /* a verdict that was lost is an error, and no rejection */
  return verdict;
}

static void verify_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *layer, uint8_t *node) {
  wlf_mmio_load_address(ctx, leaf);
  seek(device_of(ctx), WLF_BUFFER_RANDOMISER);
  wlf_mmio_write_data(device_of(ctx), node, N);
  wlf_mmio_write_data(device_of(ctx), layer, wlf_shape_of(ctx).bytes);
  run(ctx, WLF_OP_VERIFY, WLF_OPERATION_ONE_LAYER);
  wlf_mmio_finish(ctx, node);
}

const wlf_signing wlf_mmio_signing = {sign_layer, sign_begin, send_message, sign_finish};
const wlf_verifying wlf_mmio_verifying = {verify_layer, verify_begin, send_message, verify_finish};
