#include "engines/mmio/bus.h"

void wlf_mmio_put_value(const wlf_mmio *device, uint32_t offset, const uint8_t *value) {
  if (!WLF_FOR_SIZE && wlf_is_aligned(value)) {
    wlf_mmio_put_words(device, offset, value);
  } else {
  ROLLED for (uint32_t i = 0; i < N / 4; i++) put(device, offset + 4 * i, wlf_load_le32(value + 4 * i));
  }
}

void wlf_mmio_read_result(const wlf_mmio *device, uint8_t *value) {
  if (!WLF_FOR_SIZE && wlf_is_aligned(value)) {
    uint32_t words[N / 4];
    wlf_mmio_get_result(device, words);
    wlf_mmio_store_words(value, words);
  } else {
    ROLLED for (uint32_t i = 0; i < N / 4; i++) {
      wlf_store_le32(value + 4 * i, get(device, WLF_REG_RESULT + 4 * i));
    }
  }
}

void wlf_mmio_put_short(const wlf_mmio *device, uint32_t offset, const uint8_t *value, size_t n) {
  for (uint32_t i = 0; i < n; i += 4) put(device, offset + i, wlf_mmio_word_at(value + i));
}

void wlf_mmio_finish_short(wlf_context *ctx, uint8_t *value) {
  WLF_ALIGNED uint8_t result[N];
  wlf_mmio_finish(ctx, result);
  if (ctx->status == WLF_OK) wlf_copy(value, result, wlf_set(ctx)->n);
  wlf_wipe(result, sizeof result); /* it may be a step of a secret chain */
}

WLF_OUTLINED void wlf_mmio_shared_wait(wlf_context *ctx) { wlf_mmio_inlined_wait(ctx); }

void wlf_mmio_finish(wlf_context *ctx, uint8_t *result) {
  const wlf_mmio *device = device_of(ctx);
  wlf_mmio_wait(ctx);
  if (ctx->status != WLF_OK) return;
  wlf_mmio_read_result(device, result);
  if (wlf_mmio_has_lost_result(device, device->has_seeds)) ctx->status = WLF_ERR_DEVICE;
}

void wlf_mmio_stop(wlf_mmio *device) {
  wlf_mmio_forget(device);
  device->listening = false, device->reserved_end = device->scheme = 0;
  put(device, WLF_REG_ZEROISE, WLF_ZEROISE_START_MASK);
}

