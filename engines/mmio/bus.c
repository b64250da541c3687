#include "engines/mmio/bus.h"

void wlf_mmio_put_value(const wlf_mmio *device, uint32_t offset, const uint8_t *value) {
  if (!WLF_FOR_SIZE && wlf_is_aligned(value)) {
    uint32_t words[N / 4]; /* all loads first, so that no store waits for one */
  UNROLLED for (uint32_t i = 0; i < N / 4; i++) words[i] = wlf_le32(((const wlf_word *)value)[i]);
    UNROLLED for (uint32_t i = 0; i < N / 4; i++) put(device, offset + 4 * i, words[i]);
  } else {
    ROLLED for (uint32_t i = 0; i < N / 4; i++) put(device, offset + 4 * i, wlf_load_le32(value + 4 * i));
  }
}

static void get_result(const wlf_mmio *device, uint8_t *value) {
  if (!WLF_FOR_SIZE && wlf_is_aligned(value)) {
    uint32_t words[N / 4];
    UNROLLED for (uint32_t i = 0; i < N / 4; i++) words[i] = get(device, WLF_REG_RESULT + 4 * i);
    UNROLLED for (uint32_t i = 0; i < N / 4; i++) ((wlf_word *)value)[i] = wlf_le32(words[i]);
  } else {
    ROLLED for (uint32_t i = 0; i < N / 4; i++) {
      wlf_store_le32(value + 4 * i, get(device, WLF_REG_RESULT + 4 * i));
    }
  }
}

WLF_OUTLINED void wlf_mmio_shared_wait(wlf_context *ctx) { wlf_mmio_inlined_wait(ctx); }

void wlf_mmio_finish(wlf_context *ctx, uint8_t *result) {
  const wlf_mmio *device = device_of(ctx);
  wlf_mmio_wait(ctx);
  if (ctx->status != WLF_OK) return;
  get_result(device, result);
  uint32_t status = get(device, WLF_REG_STATUS);
  if (status & UNSETTLED ||
      (device->has_seeds ? !(status & WLF_STATUS_HAS_PUB_SEED_MASK) : wlf_mmio_was_reset(device))) {
    ctx->status = WLF_ERR_DEVICE;
  }
}

void wlf_mmio_stop(wlf_mmio *device) {
  wlf_mmio_forget(device);
  device->listening = false, device->reserved_end = 0;
  put(device, WLF_REG_ZEROISE, WLF_ZEROISE_START_MASK);
}

