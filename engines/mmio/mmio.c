/* Finding a design, and binding it to a key. */
#include "engines/mmio/levels.h"

/* The longest command is a leaf with w = 256, of 3.4 M cycles, and a poll takes at least two. */
#define DEFAULT_PATIENCE (UINT32_C(1) << 22)

static void forget(wlf_mmio *device) {
  device->has_seeds = device->has_place = device->has_prf_state = device->has_set = false;
}

static bool has_hash(uint32_t features, const wlf_params *p) {
  uint32_t hashes = GET(FEATURES_HASH, features);
  if (p->family == WLF_SHA2_256) return hashes == HASH_SHA256 || hashes == HASH_BOTH;
  bool is_shake = p->family == WLF_SHAKE_256 || p->family == WLF_SHAKE256_256;
  return is_shake && (hashes == HASH_SHAKE || hashes == HASH_BOTH);
}

static bool is_locked_out(const wlf_mmio *device, const wlf_public_key *key) {
  return device->root_locked && !wlf_equal(device->locked_root, key->root, N);
}

static bool serves(const wlf_mmio *device, const wlf_context *ctx) {
  uint32_t features = device->features, level = GET(FEATURES_LEVEL, features);
  if (wlf_is_mote(features)) return wlf_mote_serves(ctx, device);
  if (level < LEVEL_HASH || !has_hash(features, wlf_set(ctx))) return false;
  if (level == LEVEL_STREAM) { /* software does all but the trees, so it needs the seed too */
    return device->receive && !device->sideload && ctx->secret &&
           ctx->secret->derivation == WLF_SP800_208 && wlf_set(ctx)->tree_height <= TALLEST &&
           GET(FEATURES_LOG_W, features) == wlf_set(ctx)->log_w;
  }
  if (only_verifies(features)) return !ctx->secret && wlf_mmio_levels(ctx, features).verifying;
  return !ctx->secret || !device->sideload || wlf_mmio_levels(ctx, features).secrets;
}

wlf_status wlf_mmio_claim(wlf_context *ctx, const wlf_engine *engine) {
  wlf_mmio *device = (wlf_mmio *)engine;
  if (!serves(device, ctx) || is_locked_out(device, ctx->key)) return WLF_ERR_UNSUPPORTED;
  forget(device); /* another key may have been here, unless its reservation still is */
  device->has_seeds = device->reserved_end != 0 &&
                      wlf_equal(device->reserved_root, ctx->key->root, N) && ctx->secret;
  ctx->levels.owner = device;
  return WLF_OK;
}

#ifndef WLF_FIXED_ENGINE
static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) {
  wlf_status status = wlf_mmio_claim(ctx, engine);
  ctx->levels = wlf_mmio_levels(ctx, ((const wlf_mmio *)engine)->features);
  return status;
}

void wlf_mmio_use_interrupt(wlf_mmio *device, void (*sleep)(void *user), void *user) {
  device->sleep = sleep, device->sleep_user = user;
  put(device, WLF_REG_IRQ_ENABLE, sleep ? WLF_IRQ_ENABLE_DONE_MASK | WLF_IRQ_ENABLE_ERROR_MASK : 0);
}
#endif

void wlf_mmio_stop(wlf_mmio *device) {
  forget(device);
  device->listening = false, device->reserved_end = 0;
  put(device, WLF_REG_ZEROISE, WLF_ZEROISE_START_MASK);
}

wlf_status wlf_mmio_zeroise(wlf_mmio *device) {
  wlf_mmio_stop(device);
  put(device, WLF_REG_EVENTS, WLF_EVENTS_ERROR_MASK);
  return wlf_mmio_await(device, 0, device->patience);
}

/* In a design without a lock, LOCK reads as zero. */
static wlf_status read_lock(wlf_mmio *device) {
  device->root_locked = get(device, WLF_REG_LOCK) & WLF_LOCK_ROOT_MASK;
  if (!device->root_locked) return WLF_OK;
  seek(device, BUFFER_ROOT);
  wlf_mmio_read_data(device, device->locked_root, N);
  return wlf_mmio_await(device, 0, device->patience);
}

wlf_status wlf_mmio_lock_root(wlf_mmio *device, const wlf_public_key *key) {
  if (GET(FEATURES_LEVEL, device->features) != LEVEL_TREE ||
      !has_hash(device->features, &key->params) || is_locked_out(device, key)) {
    return WLF_ERR_UNSUPPORTED;
  }
  wlf_mmio_write_root(device, key->root);
  put(device, WLF_REG_LOCK, WLF_LOCK_ROOT_MASK);
  bool holds = read_lock(device) == WLF_OK && device->root_locked && !is_locked_out(device, key);
  return holds ? WLF_OK : WLF_ERR_DEVICE;
}

wlf_status wlf_mmio_open(wlf_mmio *device, const wlf_bus *bus) {
  *device = (wlf_mmio){.engine.name = "mmio", .patience = DEFAULT_PATIENCE};
#ifndef WLF_FIXED_ENGINE
  device->engine.bind = bind;
#endif
  if (bus) device->bus = *bus;
  if (get(device, WLF_REG_ID) != WLF_ID_MAGIC) return WLF_ERR_DEVICE;
  device->features = get(device, WLF_REG_FEATURES) | (get(device, WLF_REG_CORE) & 0xff) << 16;
#ifdef WLF_FIXED_ENGINE
  if (device->features != WLF_MMIO_FEATURES) return WLF_ERR_DEVICE;
#endif
  wlf_status status = wlf_mmio_zeroise(device);
  return status == WLF_OK ? read_lock(device) : status;
}
