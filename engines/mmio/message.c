#include "engines/mmio/message.h"

void wlf_mmio_listen(wlf_context *ctx, wlf_hash_stream *stream) {
  wlf_mmio *device = device_of(ctx);
  wlf_mmio_await_listening(ctx);
  stream->length = ++device->message_number, stream->buffered = 0;
  device->listening = true;
}

bool wlf_mmio_is_listening(wlf_context *ctx, const wlf_hash_stream *stream) {
  const wlf_mmio *device = device_of(ctx);
  if (!device->listening || stream->length != device->message_number) wlf_fail(ctx, WLF_ERR_DEVICE);
  return ctx->status == WLF_OK;
}

/* Sends whole aligned words, behind the bytes that are waiting. The prefixes of LMS and SLH-DSA
 * leave some. Returns the end of those words. */
static const uint8_t *send_shifted(const wlf_mmio *device, wlf_hash_stream *stream,
                                   const uint8_t *data, const uint8_t *end) {
  unsigned bits = 8 * (unsigned)stream->buffered;
  uint32_t waiting = wlf_load_le32(stream->buffer) & ((UINT32_C(1) << bits) - 1);
  for (; end - data >= 4; data += 4) {
    uint32_t word = wlf_le32(*(const wlf_word *)data);
    put(device, WLF_REG_MESSAGE, waiting | word << bits);
    waiting = word >> (32 - bits);
  }
  wlf_store_le32(stream->buffer, waiting);
  return data;
}

void wlf_mmio_send(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data, size_t size) {
  if (!wlf_mmio_is_listening(ctx, stream) || size == 0) return;
  for (const uint8_t *end = data + size; data != end;) {
    if (stream->buffered == 0 && end - data >= 4 && wlf_is_aligned(data)) {
      put(device_of(ctx), WLF_REG_MESSAGE, wlf_le32(*(const wlf_word *)data));
      data += 4;
      continue;
    }
    if (is_laid_out(wlf_set(ctx)) && end - data >= 4 && wlf_is_aligned(data)) {
      data = send_shifted(device_of(ctx), stream, data, end);
      continue;
    }
    stream->buffer[stream->buffered++] = *data++;
    if (stream->buffered < 4) continue;
    put(device_of(ctx), WLF_REG_MESSAGE, wlf_load_le32(stream->buffer));
    stream->buffered = 0;
  }
}

void wlf_mmio_end_message(wlf_context *ctx, wlf_hash_stream *stream) {
  for (uint32_t i = stream->buffered; i < 3; i++) stream->buffer[i] = 0;
  stream->buffer[3] = (uint8_t)stream->buffered;
  put(device_of(ctx), WLF_REG_MESSAGE_END, wlf_load_le32(stream->buffer));
  device_of(ctx)->listening = false;
  device_of(ctx)->has_seeds = true; /* so that losing them shows */
}

uint32_t wlf_mmio_verdict(wlf_context *ctx, uint8_t *root) {
  wlf_mmio_take(ctx, root);
  uint32_t verdict = get(device_of(ctx), WLF_REG_VERDICT);
  wlf_mmio_wait(ctx); /* a verdict that was lost is an error, and no rejection */
  return verdict;
}
