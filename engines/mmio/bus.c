#include "engines/mmio/levels.h"

void wlf_mmio_put_value(const wlf_mmio *device, uint32_t offset, const uint8_t *value) {
  if (wlf_is_aligned(value)) {
    uint32_t words[N / 4]; /* all loads first, so that no store waits for one */
  UNROLLED for (uint32_t i = 0; i < N / 4; i++) words[i] = wlf_le32(((const wlf_word *)value)[i]);
    UNROLLED for (uint32_t i = 0; i < N / 4; i++) put(device, offset + 4 * i, words[i]);
  } else {
    ROLLED for (uint32_t i = 0; i < N; i += 4) put(device, offset + i, wlf_load_le32(value + i));
  }
}

static void get_result(const wlf_mmio *device, uint8_t *value) {
  if (wlf_is_aligned(value)) {
    uint32_t words[N / 4];
    UNROLLED for (uint32_t i = 0; i < N / 4; i++) words[i] = get(device, WLF_REG_RESULT + 4 * i);
    UNROLLED for (uint32_t i = 0; i < N / 4; i++) ((wlf_word *)value)[i] = wlf_le32(words[i]);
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
  get_result(device, result);
  uint32_t status = get(device, WLF_REG_STATUS);
  if (status & UNSETTLED ||
      (device->has_seeds ? !(status & WLF_STATUS_HAS_PUB_SEED_MASK) : wlf_mmio_was_reset(device))) {
    ctx->status = WLF_ERR_DEVICE;
  }
}

void wlf_mmio_write_set(wlf_context *ctx) {
  wlf_mmio *device = device_of(ctx);
  const wlf_params *p = wlf_set(ctx);
  if (device->listening) wlf_mmio_stop(device);
  if (ctx->status == WLF_OK) wlf_fail(ctx, wlf_mmio_await(device, 0, device->patience));
  device->has_set = true;
  if (GET(FEATURES_LEVEL, device->features) < LEVEL_TREE) return;
  uint32_t hash = p->hash == WLF_SHA256 ? 0 : p->hash == WLF_SHAKE128 ? 1 : 2;
  put(device, WLF_REG_SET, FIELD(SET_HEIGHT, WLF_MIN(p->tree_height, TALLEST)) | FIELD(SET_HASH, hash));
}

void wlf_mmio_run_load(wlf_context *ctx, uint32_t variant) {
  wlf_mmio_start(ctx, WLF_OP_LOAD_SEEDS | FIELD(COMMAND_VARIANT, variant));
  device_of(ctx)->has_seeds = true;
  wlf_mmio_wait(ctx);
  wlf_mmio_fail_if_reset(ctx);
  device_of(ctx)->has_seeds = ctx->status == WLF_OK;
}

void wlf_mmio_write_seeds(wlf_context *ctx, uint32_t first, uint32_t end) {
  enum { SIDELOAD = 1, GUARDED = 2, ISOCHRONOUS = 4 };
  wlf_mmio *device = device_of(ctx);
  uint32_t variant = ctx->secret && device->sideload ? SIDELOAD : 0;
  if (ctx->status != WLF_OK) return;
  wlf_mmio_put_value(device, WLF_REG_PUB_SEED, ctx->key->pub_seed);
  if (ctx->secret && !variant) wlf_mmio_put_value(device, WLF_REG_SK_SEED, ctx->secret->sk_seed);
  if (wlf_mmio_levels(ctx, device->features).signing) {
    variant |= (wlf_set(ctx)->d == 1 ? GUARDED : 0) | (device->isochronous ? ISOCHRONOUS : 0);
    put(device, WLF_REG_FIRST, first);
    put(device, WLF_REG_END, end);
  }
  wlf_mmio_run_load(ctx, variant);
  device->reserved_end = ctx->status == WLF_OK ? end : 0;
  wlf_copy(device->reserved_root, ctx->key->root, N);
}

void wlf_mmio_load_place(wlf_context *ctx, uint32_t leaf) {
  wlf_mmio *device = device_of(ctx);
  const uint32_t place[] = {ctx->layer, (uint32_t)(ctx->tree >> 32), (uint32_t)ctx->tree, leaf};
  wlf_mmio_load_seeds(ctx);
  for (uint32_t i = 0; i < WLF_COUNT(place); i++) {
    if (device->has_place && device->place[i] == place[i]) continue;
    put(device, WLF_REG_LAYER + 4 * i, device->place[i] = place[i]);
  }
  device->has_place = true;
}
