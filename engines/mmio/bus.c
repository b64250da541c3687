#include "engines/mmio/bus.h"

void wlf_mmio_put_value(const wlf_mmio *device, uint32_t offset, const uint8_t *value) {
  if (wlf_is_aligned(value)) {
    wlf_mmio_put_words(device, offset, value);
  } else {
  ROLLED for (uint32_t i = 0; i < N; i += 4) put(device, offset + i, wlf_load_le32(value + i));
  }
}

void wlf_mmio_read_result(const wlf_mmio *device, uint8_t *value) {
  if (wlf_is_aligned(value)) {
    uint32_t words[N / 4];
    wlf_mmio_get_result(device, words);
    wlf_mmio_store_words(value, words);
  } else {
    ROLLED for (uint32_t i = 0; i < N; i += 4) {
      wlf_store_le32(value + i, get(device, WLF_REG_RESULT + i));
    }
  }
}

void wlf_mmio_finish(wlf_context *ctx, uint8_t *result) {
  const wlf_mmio *device = device_of(ctx);
  wlf_mmio_wait(ctx);
  if (ctx->status != WLF_OK) return;
  wlf_mmio_read_result(device, result);
  if (wlf_mmio_has_lost_result(device, device->has_seeds)) ctx->status = WLF_ERR_DEVICE;
}

void wlf_mmio_stop(wlf_mmio *device) {
  wlf_mmio_forget(device);
  device->listening = false, device->reserved_end = 0;
  put(device, WLF_REG_ZEROISE, WLF_ZEROISE_START_MASK);
}

