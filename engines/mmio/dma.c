/* Verifying through the DMA port, and the plain digest of a message. */
#include "core/levels.h"
#include "core/verdict.h"
#include "engines/mmio/buffer.h"
#include "engines/mmio/load.h"

static bool can_send(const wlf_mmio *device, size_t size) {
  return device->send && device->features & WLF_FEATURES_DMA_MASK && size != 0 &&
         size <= WLF_DMA_BYTES_MASK >> WLF_DMA_BYTES_SHIFT;
}

static void send(wlf_context *ctx, const void *packet, size_t size) {
  const wlf_mmio *device = device_of(ctx);
  if (ctx->status != WLF_OK || device->send(device->bus.user, packet, size)) return;
  wlf_fail(ctx, WLF_ERR_DEVICE);
}

/* Clears the event afterwards, so that the interrupt is low while the message comes. */
static void sleep_until_listening(wlf_context *ctx) {
  const wlf_mmio *device = device_of(ctx);
  const uint32_t watched = UNSETTLED | WLF_STATUS_LISTENS_MASK;
  bool sleeps = device->sleep && device->features & WLF_FEATURES_DMA_MASK;
  for (uint32_t polls = 0; sleeps && ctx->status == WLF_OK; polls++) {
    if ((get(device, WLF_REG_STATUS) & watched) != WLF_STATUS_BUSY_MASK) break;
    device->sleep(device->sleep_user);
    if (polls == device->timeout_polls) wlf_fail(ctx, WLF_ERR_TIMEOUT);
  }
  wlf_mmio_await_listening(ctx);
  put(device, WLF_REG_EVENTS, WLF_EVENTS_LISTENS_MASK);
}

/* The time-out grows by a poll for each byte of the message. After a failure the design or its
 * port may still await a packet, so that stops both. */
static void finish(wlf_context *ctx, size_t message_size, uint8_t *result) {
  wlf_mmio *device = device_of(ctx);
  uint32_t polls = device->timeout_polls;
  polls += (uint32_t)WLF_MIN(message_size, (size_t)(UINT32_MAX - polls));
  if (ctx->status == WLF_OK) wlf_fail(ctx, wlf_mmio_await(device, 0, polls));
  wlf_mmio_finish(ctx, result);
  device->has_address = false; /* the command clears it */
  if (ctx->status != WLF_OK) wlf_mmio_stop(device);
}

static void write_message(const wlf_mmio *device, const uint8_t *data, size_t size) {
  uint32_t end = FIELD(MESSAGE_END_COUNT, size % 4);
  for (; size >= 4; data += 4, size -= 4) put(device, WLF_REG_MESSAGE, wlf_load_le32(data));
  for (size_t i = 0; i < size; i++) end |= (uint32_t)data[i] << 8 * i;
  put(device, WLF_REG_MESSAGE_END, end);
}

/* The index is a value of 32 bytes, of which the signature holds only the last four. */
static void write_prefix(wlf_context *ctx, size_t message_size) {
  const wlf_mmio *device = device_of(ctx);
  wlf_mmio_load_seeds(ctx);
  if (ctx->status != WLF_OK) return;
  wlf_mmio_write_root(device, ctx->key->root, N);
  for (uint32_t i = 0; i < N / 4 - 1; i++) put(device, WLF_REG_DATA, 0);
  put(device, WLF_REG_DMA, WLF_DMA_VERIFY_MASK | FIELD(DMA_BYTES, message_size));
}

wlf_verdict wlf_mmio_verify(wlf_mmio *device, const wlf_public_key *key, const void *message,
                            size_t message_size, const uint8_t *signature, size_t signature_size,
                            wlf_status *status) {
  wlf_context ctx;
  WLF_ALIGNED uint8_t root[N];
  *status = WLF_ERR_PARAMS;
  if (key->params.n == 0) return WLF_INVALID;
  *status = WLF_ERR_LENGTH;
  if (signature_size != wlf_signature_bytes(&key->params)) return WLF_INVALID;
  if ((*status = wlf_context_init(&ctx, &device->engine, key, NULL)) != WLF_OK) return WLF_INVALID;
  *status = WLF_ERR_UNSUPPORTED;
  if (!can_send(device, message_size) || !verifies(device->features, &ctx) || key->params.d != 1 ||
      is_laid_out(&key->params)) {
    return WLF_INVALID;
  }

  write_prefix(&ctx, message_size);
  send(&ctx, signature, signature_size);
  sleep_until_listening(&ctx); /* the first packet has gone, so `send` never needs a queue */
  send(&ctx, message, message_size);
  finish(&ctx, message_size, root);
  uint32_t verdict = get(device, WLF_REG_VERDICT);
  wlf_mmio_wait(&ctx); /* a verdict that was lost is an error, and no rejection */
  if (verdict != WLF_VALID) wlf_fail(&ctx, WLF_ERR_MISMATCH);
  if ((*status = ctx.status) != WLF_OK) return WLF_INVALID;
  return wlf_compare_roots(root, key->root, N, status);
}

wlf_status wlf_mmio_digest(wlf_mmio *device, const void *message, size_t size, uint8_t *digest) {
  wlf_context ctx = {.levels.owner = device};
  bool has_sha256 = GET(FEATURES_HASH, device->features) != WLF_FEATURES_HASH_SHAKE;
  if (!(device->features & WLF_FEATURES_DIGEST_MASK)) return WLF_ERR_UNSUPPORTED;
  if (device->listening) wlf_mmio_stop(device);
  device->has_set = false;
  wlf_mmio_wait(&ctx);
  if (ctx.status != WLF_OK) return ctx.status;

  put(device, WLF_REG_SET,
      FIELD(SET_HASH, has_sha256 ? WLF_SET_HASH_SHA256 : WLF_SET_HASH_SHAKE256));
  if (can_send(device, size))
    put(device, WLF_REG_DMA, WLF_DMA_MESSAGE_MASK | FIELD(DMA_BYTES, size));
  wlf_mmio_start(&ctx, WLF_OP_HASH_FIRST | FIELD(COMMAND_VARIANT, WLF_HASH_MESSAGE));
  sleep_until_listening(&ctx);
  if (can_send(device, size)) {
    send(&ctx, message, size);
  } else if (ctx.status == WLF_OK) {
    write_message(device, message, size);
  }
  finish(&ctx, size, digest);
  return ctx.status;
}
