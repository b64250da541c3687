#include "engines/mmio/bus.h"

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
  wlf_mmio_wait(ctx);
  if (ctx->status == WLF_OK) get_result(device_of(ctx), result);
}

void wlf_mmio_write_seeds(wlf_context *ctx) {
  wlf_mmio *device = device_of(ctx);
  bool sideload = ctx->secret && device->sideload;
  wlf_mmio_put_value(device, WLF_REG_PUB_SEED, ctx->key->pub_seed);
  if (ctx->secret && !sideload) wlf_mmio_put_value(device, WLF_REG_SK_SEED, ctx->secret->sk_seed);
  wlf_mmio_start(ctx, WLF_OP_LOAD_SEEDS | FIELD(COMMAND_VARIANT, sideload));
  device->has_seeds = true;
  wlf_mmio_wait(ctx);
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
