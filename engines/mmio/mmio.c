/* Finding a design, zeroising it, and locking its root. */
#include "engines/mmio/buffer.h"
#include "engines/mmio/levels.h"
#include "engines/mmio/load.h"

/* The longest command is a leaf with w = 256, of 3.4 M cycles, and a poll takes at least two. */
#define DEFAULT_TIMEOUT_POLLS (UINT32_C(1) << 22)

/* The events that end a sleep. Only the DMA port gives the CPU time to sleep before LISTENS. */
static uint32_t waking_events(const wlf_mmio *device) {
  if (!device->sleep) return 0;
#ifndef WLF_FIXED_ENGINE
  if (device->features & WLF_FEATURES_DMA_MASK) {
    return WLF_IRQ_ENABLE_DONE_MASK | WLF_IRQ_ENABLE_LISTENS_MASK;
  }
#endif
  return WLF_IRQ_ENABLE_DONE_MASK;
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
  put(device, WLF_REG_IRQ_ENABLE, mark | waking_events(device));
  wlf_mmio_forget(device);
}
#endif

static wlf_status read_lock(wlf_mmio *device) {
  wlf_status status = WLF_OK;
  bool locked = has_operations(device) && get(device, WLF_REG_LOCK) & WLF_LOCK_ROOT_MASK;
  if (locked) {
    seek(device, WLF_BUFFER_ROOT);
    wlf_mmio_read_data(device, device->locked_root, N);
    status = wlf_mmio_await(device, 0, device->timeout_polls);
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
  put(device, WLF_REG_IRQ_ENABLE, enables | waking_events(device));
  wlf_status status = wlf_mmio_await(device, 0, device->timeout_polls);
  return status == WLF_OK ? read_lock(device) : status;
}

wlf_status wlf_mmio_lock_root(wlf_mmio *device, const wlf_public_key *key) {
  if (!has_operations(device) || !has_hash(device->features, &key->params)) {
    return WLF_ERR_UNSUPPORTED;
  }
  if (wlf_mmio_locks_out(device, key)) {
    return wlf_mmio_was_reset(device) ? WLF_ERR_DEVICE : WLF_ERR_UNSUPPORTED;
  }
  wlf_mmio_write_root(device, key->root, wlf_known(&key->params)->n);
  /* A lock cannot be undone, so it is not set on a root that was refused or lost. */
  if (get(device, WLF_REG_STATUS) & UNSETTLED || wlf_mmio_was_reset(device)) return WLF_ERR_DEVICE;
  put(device, WLF_REG_LOCK, WLF_LOCK_ROOT_MASK);
  bool holds =
      read_lock(device) == WLF_OK && device->root_locked && !wlf_mmio_locks_out(device, key);
  return holds ? WLF_OK : WLF_ERR_DEVICE;
}

wlf_status wlf_mmio_open(wlf_mmio *device, const wlf_bus *bus) {
  *device = (wlf_mmio){.engine.name = "mmio", .timeout_polls = DEFAULT_TIMEOUT_POLLS};
#ifndef WLF_FIXED_ENGINE
  device->engine.bind = bind;
#endif
  if (bus) device->bus = *bus;
  if (get(device, WLF_REG_ID) != WLF_ID_MAGIC) return WLF_ERR_DEVICE;
  device->features = get(device, WLF_REG_FEATURES) | (get(device, WLF_REG_CORE) & 0xff) << 16;
  device->features |= (get(device, WLF_REG_SCHEMES) & 0xff) << 24;
  if (device->features >> 24) device->features ^= WLF_SCHEMES_XMSS_MASK << 24; /* a mote reads 0 */
#ifdef WLF_FIXED_ENGINE
  if (device->features != WLF_MMIO_FEATURES) return WLF_ERR_DEVICE;
#endif
  return wlf_mmio_zeroise(device);
}
