#include "engines/mmio/buffer.h"

void wlf_mmio_write_data(const wlf_mmio *device, const uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i += 4) {
    const uint8_t *at = bytes + i;
    put(device, WLF_REG_DATA,
        wlf_is_aligned(at) ? wlf_le32(*(const wlf_word *)at) : wlf_load_le32(at));
  }
}

void wlf_mmio_read_data(const wlf_mmio *device, uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i += 4) wlf_store_le32(bytes + i, get(device, WLF_REG_DATA));
}

void wlf_mmio_write_root(const wlf_mmio *device, const uint8_t *root) {
  bool locked = device->root_locked && get(device, WLF_REG_LOCK) & WLF_LOCK_ROOT_MASK;
  seek(device, locked ? WLF_BUFFER_INDEX : WLF_BUFFER_ROOT);
  if (!locked) wlf_mmio_write_data(device, root, N);
}

void wlf_mmio_fetch(wlf_context *ctx, uint32_t first, size_t count, uint8_t *values) {
  if (ctx->status != WLF_OK) return;
  seek(device_of(ctx), first);
  wlf_mmio_read_data(device_of(ctx), values, count * N);
  wlf_mmio_wait(ctx);
}
