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

/* The mark stays as it is. Only a reset between the read and the write would be covered up, so
 * nothing that the design held is relied on afterwards. */
void wlf_mmio_use_interrupt(wlf_mmio *device, void (*sleep)(void *user), void *user) {
  device->sleep = sleep, device->sleep_user = user;
  uint32_t mark = get(device, WLF_REG_IRQ_ENABLE) & MARK;
  put(device, WLF_REG_IRQ_ENABLE, mark | (sleep ? WLF_IRQ_ENABLE_DONE_MASK : 0));
  forget(device);
}
#endif

void wlf_mmio_stop(wlf_mmio *device) {
  forget(device);
  device->listening = false, device->reserved_end = 0;
  put(device, WLF_REG_ZEROISE, WLF_ZEROISE_START_MASK);
}

/* In a design without a lock, LOCK reads as zero. */
static wlf_status read_lock(wlf_mmio *device) {
  wlf_status status = WLF_OK;
  bool locked = get(device, WLF_REG_LOCK) & WLF_LOCK_ROOT_MASK;
  if (locked) {
    seek(device, BUFFER_ROOT);
    wlf_mmio_read_data(device, device->locked_root, N);
    status = wlf_mmio_await(device, 0, device->patience);
  }
  if (wlf_mmio_was_reset(device)) status = WLF_ERR_DEVICE;
  device->root_locked = locked && status == WLF_OK;
  return status;
}

/* This is also the way back from a reset, which clears the lock and the interrupt's enables. */
wlf_status wlf_mmio_zeroise(wlf_mmio *device) {
  uint32_t enables = get(device, WLF_REG_IRQ_ENABLE) | MARK;
  wlf_mmio_stop(device);
  put(device, WLF_REG_EVENTS, WLF_EVENTS_ERROR_MASK);
  put(device, WLF_REG_IRQ_ENABLE, enables | (device->sleep ? WLF_IRQ_ENABLE_DONE_MASK : 0));
  wlf_status status = wlf_mmio_await(device, 0, device->patience);
  return status == WLF_OK ? read_lock(device) : status;
}

wlf_status wlf_mmio_lock_root(wlf_mmio *device, const wlf_public_key *key) {
  if (GET(FEATURES_LEVEL, device->features) != LEVEL_TREE ||
      !has_hash(device->features, &key->params)) {
    return WLF_ERR_UNSUPPORTED;
  }
  if (is_locked_out(device, key)) {
    return wlf_mmio_was_reset(device) ? WLF_ERR_DEVICE : WLF_ERR_UNSUPPORTED;
  }
  wlf_mmio_write_root(device, key->root);
  /* A lock cannot be undone, so it is not set on a root that was refused or lost. */
  if (get(device, WLF_REG_STATUS) & UNSETTLED || wlf_mmio_was_reset(device)) return WLF_ERR_DEVICE;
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
  return wlf_mmio_zeroise(device);
}
