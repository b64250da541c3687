#include "engines/mmio/load.h"

#include "core/lms_hash.h"
#include "core/scrub.h"

static uint32_t scheme_of(const wlf_context *ctx) {
  const wlf_params *p = wlf_set(ctx);
  uint32_t scheme = FIELD(SCHEME_KIND, kind_of(p)) | FIELD(SCHEME_SIZE, (N - p->n) / 8);
  if (p->scheme == WLF_HSS) {
    uint32_t log_w = wlf_shape_of(ctx).log_w;
    return scheme | FIELD(SCHEME_WIDTH, (log_w > 1) + (log_w > 2) + (log_w > 4));
  }
  if (wlf_is_slh_dsa(p->scheme)) return scheme | FIELD(SCHEME_FAST, p->d > 8);
  return scheme | FIELD(SCHEME_LINKS, p->d > 1);
}

void wlf_mmio_write_set(wlf_context *ctx) {
  wlf_mmio *device = device_of(ctx);
  const wlf_params *p = wlf_set(ctx);
  uint32_t height = WLF_MIN(p->tree_height, WLF_LIMIT_HEIGHT);
  if (device->listening) wlf_mmio_stop(device);
  if (ctx->status == WLF_OK) wlf_fail(ctx, wlf_mmio_await(device, 0, device->timeout_polls));
  device->has_set = true;
  if (is_multi(features_of(device))) {
    device->set_layer = ctx->layer;
    if (p->scheme == WLF_HSS) height = wlf_shape_of(ctx).height;
    if (has_hash(device->features, p) && device->scheme != scheme_of(ctx)) {
      put(device, WLF_REG_SCHEME, device->scheme = scheme_of(ctx));
      device->has_seeds = false, device->reserved_end = 0;
    }
  } else if (!has_operations(device)) {
    return;
  }
  put(device, WLF_REG_SET, wlf_mmio_set(p, height));
}

void wlf_mmio_run_load(wlf_context *ctx, uint32_t variant) {
  wlf_mmio_start(ctx, WLF_OP_LOAD_SEEDS | FIELD(COMMAND_VARIANT, variant));
  device_of(ctx)->has_seeds = true;
  wlf_mmio_wait(ctx);
  wlf_mmio_fail_if_reset(ctx);
  device_of(ctx)->has_seeds = ctx->status == WLF_OK;
}

/* A lower tree's seeds come from those of the tree above. */
static void put_lms_seeds(wlf_context *ctx) {
  WLF_ALIGNED uint8_t identifier[WLF_LMS_I_BYTES], seed[WLF_VALUE_BYTES];
  wlf_copy(identifier, ctx->key->pub_seed, sizeof identifier);
  if (ctx->secret) wlf_lms_tree_seeds(ctx, identifier, seed);
  wlf_mmio_put_short(device_of(ctx), WLF_REG_PUB_SEED, identifier, sizeof identifier);
  if (ctx->secret) wlf_mmio_give(ctx, WLF_REG_SK_SEED, seed);
  wlf_wipe(seed, sizeof seed);
  wlf_scrub(ctx);
}

void wlf_mmio_write_seeds(wlf_context *ctx, uint32_t first, uint32_t end) {
  wlf_mmio *device = device_of(ctx);
  const wlf_params *p = wlf_set(ctx);
  uint32_t variant = ctx->secret && device->sideload ? WLF_LOAD_SIDELOAD : 0;
  if (ctx->status != WLF_OK) return;
  if (p->scheme == WLF_HSS) {
    put_lms_seeds(ctx);
  } else {
    wlf_mmio_give(ctx, WLF_REG_PUB_SEED, ctx->key->pub_seed);
    if (ctx->secret && !variant) wlf_mmio_give(ctx, WLF_REG_SK_SEED, ctx->secret->sk_seed);
  }
  for (uint32_t i = p->n; i < N && ctx->secret && !variant; i += 4) {
    put(device, WLF_REG_SK_SEED + i, 0); /* a seed loads only if all its words are new */
  }
  if (signs(features_of(device), ctx) && !wlf_is_stateless(p)) {
    variant |= (p->d == 1 || checks(features_of(device)) ? WLF_LOAD_GUARDED : 0) |
               (device->isochronous ? WLF_LOAD_ISOCHRONOUS : 0);
    put(device, WLF_REG_FIRST, first);
    put(device, WLF_REG_END, end);
  }
  if (is_multi(features_of(device))) {
    put(device, WLF_REG_TREE_HIGH, device->address[1] = (uint32_t)(ctx->tree >> 32));
    put(device, WLF_REG_TREE_LOW, device->address[2] = (uint32_t)ctx->tree);
    device->seeded_layer = ctx->layer, device->seeded_tree = ctx->tree;
  }
  wlf_mmio_run_load(ctx, variant);
  device->reserved_end = ctx->status == WLF_OK ? end : 0;
  wlf_copy(device->reserved_root, ctx->key->root, p->n);
}

void wlf_mmio_load_address(wlf_context *ctx, uint32_t leaf) {
  wlf_mmio *device = device_of(ctx);
  uint32_t layer = wlf_set(ctx)->scheme == WLF_HSS ? 0 : ctx->layer; /* each tree is a key */
  const uint32_t address[] = {layer, (uint32_t)(ctx->tree >> 32), (uint32_t)ctx->tree, leaf};
  wlf_mmio_load_seeds(ctx);
  for (uint32_t i = 0; i < WLF_COUNT(address); i++) {
    if (device->has_address && device->address[i] == address[i]) continue;
    put(device, WLF_REG_LAYER + 4 * i, device->address[i] = address[i]);
  }
  device->has_address = true;
}
