#include "engines/mmio/buffer.h"

void wlf_mmio_write_data(const wlf_mmio *device, const uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i += 4) put(device, WLF_REG_DATA, wlf_mmio_word_at(bytes + i));
}

void wlf_mmio_write_value(const wlf_mmio *device, const uint8_t *value, size_t n) {
  wlf_mmio_write_data(device, value, n);
  for (; n < N; n += 4) put(device, WLF_REG_DATA, 0);
}

void wlf_mmio_read_data(const wlf_mmio *device, uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i += 4) wlf_store_le32(bytes + i, get(device, WLF_REG_DATA));
}

void wlf_mmio_write_root(const wlf_mmio *device, const uint8_t *root, size_t n) {
  bool locked = device->root_locked && get(device, WLF_REG_LOCK) & WLF_LOCK_ROOT_MASK;
  seek(device, locked ? WLF_BUFFER_INDEX : WLF_BUFFER_ROOT);
  if (!locked) wlf_mmio_write_value(device, root, n);
}

void wlf_mmio_fetch(wlf_context *ctx, uint32_t first, size_t count, uint8_t *values) {
  if (ctx->status != WLF_OK) return;
  size_t n = wlf_set(ctx)->n, run = n == N ? count : 1; /* the values that lie end to end */
  for (size_t i = 0; i < count; i += run) {
    seek(device_of(ctx), first + (uint32_t)i);
    wlf_mmio_read_data(device_of(ctx), values + i * n, run * n);
  }
  wlf_mmio_wait(ctx);
}
