/* The driver's way to the registers, and the life of one command. */
#ifndef WLF_ENGINES_MMIO_BUS_H
#define WLF_ENGINES_MMIO_BUS_H

#include "engines/mmio/features.h"
#include "winterleaf/mmio.h"

enum { N = 32 }; /* the size of a register for a value, and of a slot in memory */
enum { UNSETTLED = WLF_STATUS_BUSY_MASK | WLF_STATUS_CAUSE_MASK };

#ifdef WLF_MMIO_BASE
#define get(device, offset) ((void)(device), ((volatile uint32_t *)WLF_MMIO_BASE)[(offset) / 4])
#define put(device, offset, value) \
  ((void)(device), (void)(((volatile uint32_t *)WLF_MMIO_BASE)[(offset) / 4] = (value)))
#else
#define get(device, offset) (device)->bus.read((device)->bus.user, offset)
#define put(device, offset, value) (device)->bus.write((device)->bus.user, offset, value)
#endif

static inline wlf_mmio *device_of(const wlf_context *ctx) { return ctx->levels.owner; }

INLINE uint32_t wlf_mmio_word_at(const uint8_t *at) {
  return wlf_is_aligned(at) ? wlf_le32(*(const wlf_word *)at) : wlf_load_le32(at);
}

void wlf_mmio_put_value(const wlf_mmio *device, uint32_t offset, const uint8_t *value);
void wlf_mmio_read_result(const wlf_mmio *device, uint8_t *value);

/* The same for an aligned value. All loads come first, so that no store waits for one. */
INLINE void wlf_mmio_put_words(const wlf_mmio *device, uint32_t offset, const uint8_t *value) {
  uint32_t words[N / 4];
  UNROLLED for (uint32_t i = 0; i < N / 4; i++) words[i] = wlf_le32(((const wlf_word *)value)[i]);
  UNROLLED for (uint32_t i = 0; i < N / 4; i++) put(device, offset + 4 * i, words[i]);
}

INLINE void wlf_mmio_get_result(const wlf_mmio *device, uint32_t words[N / 4]) {
  UNROLLED for (uint32_t i = 0; i < N / 4; i++) words[i] = get(device, WLF_REG_RESULT + 4 * i);
}

/* Makes those words an aligned value. */
INLINE void wlf_mmio_store_words(uint8_t *value, const uint32_t words[N / 4]) {
  UNROLLED for (uint32_t i = 0; i < N / 4; i++) ((wlf_word *)value)[i] = wlf_le32(words[i]);
}

/* Waits until the design is idle. Its state must include the STATUS bits in `expected`. */
static inline wlf_status wlf_mmio_await(const wlf_mmio *device, uint32_t expected,
                                        uint32_t timeout_polls) {
  uint32_t status;
  while (((status = get(device, WLF_REG_STATUS)) & UNSETTLED) == WLF_STATUS_BUSY_MASK) {
    if (timeout_polls-- <= 1) return WLF_ERR_TIMEOUT;
#ifndef WLF_FIXED_ENGINE
    if (device->sleep) device->sleep(device->sleep_user);
#endif
  }
  return (status & (UNSETTLED | expected)) == expected ? WLF_OK : WLF_ERR_DEVICE;
}

/* A reset leaves no error behind, so the driver leaves a mark that only a reset clears: the enable
 * of the error's interrupt, which every design has. Only wlf_mmio_zeroise sets it. */
enum { MARK = WLF_IRQ_ENABLE_ERROR_MASK };

static inline bool wlf_mmio_was_reset(const wlf_mmio *device) {
  return !(get(device, WLF_REG_IRQ_ENABLE) & MARK);
}

static inline void wlf_mmio_fail_if_reset(wlf_context *ctx) {
  if (wlf_mmio_was_reset(device_of(ctx))) wlf_fail(ctx, WLF_ERR_DEVICE);
}

/* After a failure no command starts, so that one time-out is not followed by thousands. */
static inline void wlf_mmio_start(wlf_context *ctx, uint32_t command) {
  if (ctx->status == WLF_OK) put(device_of(ctx), WLF_REG_COMMAND, command);
}

/* The seeds are gone if something zeroised or reset the design meanwhile, and then so is the
 * result. They count as loaded only if the mark was still there afterwards, so checking for them
 * checks for a reset too. */
static inline wlf_status wlf_mmio_settle(const wlf_mmio *device) {
  return wlf_mmio_await(device, device->has_seeds ? WLF_STATUS_HAS_PUB_SEED_MASK : 0,
                        device->timeout_polls);
}

static inline void wlf_mmio_inlined_wait(wlf_context *ctx) {
  if (ctx->status != WLF_OK) return;
  wlf_status status = wlf_mmio_settle(device_of(ctx));
  if (status != WLF_OK) ctx->status = status;
}

/* A build for size has one copy of it. */
void wlf_mmio_shared_wait(wlf_context *ctx);
#define wlf_mmio_wait(ctx) (WLF_FOR_SIZE ? wlf_mmio_shared_wait(ctx) : wlf_mmio_inlined_wait(ctx))

/* Waits until the command takes its message. */
static inline void wlf_mmio_await_listening(wlf_context *ctx) {
  const wlf_mmio *device = device_of(ctx);
  uint32_t status = 0;
  for (uint32_t polls = 0; ctx->status == WLF_OK && !(status & WLF_STATUS_LISTENS_MASK); polls++) {
    status = get(device, WLF_REG_STATUS);
    if (status & WLF_STATUS_CAUSE_MASK || !(status & WLF_STATUS_BUSY_MASK)) {
      wlf_fail(ctx, WLF_ERR_DEVICE);
    }
    if (polls == device->timeout_polls) wlf_fail(ctx, WLF_ERR_TIMEOUT);
  }
}

/* Whether an error, zeroising or a reset may have spoilt the result that has just been read. */
INLINE bool wlf_mmio_has_lost_result(const wlf_mmio *device, bool has_seeds) {
  uint32_t status = get(device, WLF_REG_STATUS);
  bool is_unloaded = has_seeds ? !(status & WLF_STATUS_HAS_PUB_SEED_MASK) : wlf_mmio_was_reset(device);
  return is_unloaded || status & UNSETTLED;
}

/* Waits for the command, reads its result, and fails if the design has lost it meanwhile. */
void wlf_mmio_finish(wlf_context *ctx, uint8_t *result);

/* wlf_mmio_put_value and wlf_mmio_finish, for a value of the set's own n. */
void wlf_mmio_put_short(const wlf_mmio *device, uint32_t offset, const uint8_t *value, size_t n);
void wlf_mmio_finish_short(wlf_context *ctx, uint8_t *value);

INLINE void wlf_mmio_give(const wlf_context *ctx, uint32_t offset, const uint8_t *value) {
  if (wlf_set(ctx)->n == N) {
    wlf_mmio_put_value(device_of(ctx), offset, value);
  } else {
    wlf_mmio_put_short(device_of(ctx), offset, value, wlf_set(ctx)->n);
  }
}

INLINE void wlf_mmio_take(wlf_context *ctx, uint8_t *value) {
  if (wlf_set(ctx)->n == N) {
    wlf_mmio_finish(ctx, value);
  } else {
    wlf_mmio_finish_short(ctx, value);
  }
}

/* Polls until the running command shows one of the bits of `turns`. Returns those, or 0. */
static inline uint32_t wlf_mmio_await_turn(wlf_context *ctx, uint32_t turns) {
  const wlf_mmio *device = device_of(ctx);
  for (uint32_t polls = device->timeout_polls; ctx->status == WLF_OK; polls--) {
    uint32_t status = get(device, WLF_REG_STATUS);
    if ((status & UNSETTLED) != WLF_STATUS_BUSY_MASK) {
      ctx->status = WLF_ERR_DEVICE;
    } else if (status & turns) {
      return status & turns;
    } else if (polls <= 1) {
      ctx->status = WLF_ERR_TIMEOUT;
    }
  }
  return 0;
}

/* From now on the driver relies on nothing that the design holds. */
static inline void wlf_mmio_forget(wlf_mmio *device) {
  device->has_seeds = device->has_address = device->has_prf_state = device->has_set = false;
}

/* Zeroises, but leaves an error standing: only the program may dismiss an alert. */
void wlf_mmio_stop(wlf_mmio *device);

static inline bool wlf_mmio_locks_out(const wlf_mmio *device, const wlf_public_key *key) {
  return device->root_locked && !wlf_equal(device->locked_root, key->root, wlf_known(&key->params)->n);
}

#endif
