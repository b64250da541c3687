#include "engines/mmio/load.h"

void wlf_mmio_write_set(wlf_context *ctx) {
  wlf_mmio *device = device_of(ctx);
  const wlf_params *p = wlf_set(ctx);
  if (device->listening) wlf_mmio_stop(device);
  if (ctx->status == WLF_OK) wlf_fail(ctx, wlf_mmio_await(device, 0, device->timeout_polls));
  device->has_set = true;
  if (level_of(device->features) < WLF_LEVEL_TREE) return;
  put(device, WLF_REG_SET, wlf_mmio_set(p, WLF_MIN(p->tree_height, WLF_LIMIT_HEIGHT)));
}

void wlf_mmio_run_load(wlf_context *ctx, uint32_t variant) {
  wlf_mmio_start(ctx, WLF_OP_LOAD_SEEDS | FIELD(COMMAND_VARIANT, variant));
  device_of(ctx)->has_seeds = true;
  wlf_mmio_wait(ctx);
  wlf_mmio_fail_if_reset(ctx);
  device_of(ctx)->has_seeds = ctx->status == WLF_OK;
}

void wlf_mmio_write_seeds(wlf_context *ctx, uint32_t first, uint32_t end) {
  wlf_mmio *device = device_of(ctx);
  uint32_t variant = ctx->secret && device->sideload ? WLF_LOAD_SIDELOAD : 0;
  if (ctx->status != WLF_OK) return;
  wlf_mmio_put_value(device, WLF_REG_PUB_SEED, ctx->key->pub_seed);
  if (ctx->secret && !variant) wlf_mmio_put_value(device, WLF_REG_SK_SEED, ctx->secret->sk_seed);
  if (signs(device->features, ctx)) {
    variant |= (wlf_set(ctx)->d == 1 ? WLF_LOAD_GUARDED : 0) |
               (device->isochronous ? WLF_LOAD_ISOCHRONOUS : 0);
    put(device, WLF_REG_FIRST, first);
    put(device, WLF_REG_END, end);
  }
  wlf_mmio_run_load(ctx, variant);
  device->reserved_end = ctx->status == WLF_OK ? end : 0;
  wlf_copy(device->reserved_root, ctx->key->root, N);
}

void wlf_mmio_load_address(wlf_context *ctx, uint32_t leaf) {
  wlf_mmio *device = device_of(ctx);
  const uint32_t address[] = {ctx->layer, (uint32_t)(ctx->tree >> 32), (uint32_t)ctx->tree, leaf};
  wlf_mmio_load_seeds(ctx);
  for (uint32_t i = 0; i < WLF_COUNT(address); i++) {
    if (device->has_address && device->address[i] == address[i]) continue;
    put(device, WLF_REG_LAYER + 4 * i, device->address[i] = address[i]);
  }
  device->has_address = true;
}
