#include "engines/mmio/hashes.h"

#include "core/xmss_hash.h"
#include "engines/mmio/load.h"
#include "engines/portable/portable.h"

/* A single hash is so short that calls and stack frames would take much of its time. So the common
 * ones have a short cut with neither, for aligned values and a design that is ready. A build for
 * size, or for any engine, has only the general way. */
#if defined(WLF_FIXED_ENGINE) && !WLF_FOR_SIZE
enum { HAS_SHORT_CUTS = true };
#define APART static __attribute__((noinline))
#else
enum { HAS_SHORT_CUTS = false };
#define APART static
#endif

#define LIKELY(condition) __builtin_expect(!!(condition), 1)

/* Whether nothing has failed and the three are aligned, with no branch. */
INLINE bool can_cut_short(const wlf_context *ctx, const void *a, const void *b, const void *c) {
  return (ctx->status | ((uintptr_t)a | (uintptr_t)b | (uintptr_t)c) % sizeof(wlf_word)) == 0;
}

WLF_SELDOM APART void fail(wlf_context *ctx, wlf_status status) { ctx->status = status; }

/* wlf_mmio_start and wlf_mmio_finish. The loads come first, so that none waits for a store. */
INLINE void run(wlf_context *ctx, uint32_t command, bool has_seeds, uint8_t *out) {
  const wlf_mmio *device = device_of(ctx);
  uint32_t words[N / 4];
  put(device, WLF_REG_COMMAND, command);
  wlf_status status =
      wlf_mmio_await(device, has_seeds ? WLF_STATUS_HAS_PUB_SEED_MASK : 0, device->timeout_polls);
  if (status != WLF_OK) {
    fail(ctx, status);
    return;
  }
  wlf_mmio_get_result(device, words);
  bool is_lost = wlf_mmio_has_lost_result(device, has_seeds);
  wlf_mmio_store_words(out, words);
  if (is_lost) fail(ctx, WLF_ERR_DEVICE);
}

static bool is_public_prf(const wlf_context *ctx, wlf_function function, const uint8_t *key) {
  return function == WLF_PRF && key == ctx->key->pub_seed;
}

/* Each block is written while the one before it is hashed. */
void wlf_mmio_absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state,
                     const uint8_t *blocks, size_t count) {
  wlf_mmio *device = device_of(ctx);
  if (wlf_known_hash(hash) != WLF_SHA256) { /* SLH-DSA's SHA-512, or a pre-hash */
    wlf_portable_absorb(ctx, hash, state, blocks, count);
    return;
  }
  WLF_ALIGNED uint8_t digest[N];
  wlf_mmio_load_set(ctx);
  for (size_t i = 0; i < N / 4; i++) wlf_store_be32(digest + 4 * i, state->sha256[i]);
  wlf_mmio_put_value(device, WLF_REG_KEY, digest);
  device->has_prf_state = false;
  for (size_t i = 0; i < count && ctx->status == WLF_OK; i++, blocks += 2 * N) {
    wlf_mmio_put_value(device, WLF_REG_LEFT, blocks);
    wlf_mmio_put_value(device, WLF_REG_RIGHT, blocks + N);
    if (i > 0) wlf_mmio_wait(ctx);
    wlf_mmio_start(ctx, i == 0 ? WLF_OP_HASH_LOAD : WLF_OP_HASH_NEXT);
  }
  wlf_mmio_finish(ctx, digest);
  for (size_t i = 0; i < N / 4; i++) state->sha256[i] = wlf_load_be32(digest + 4 * i);
}

/* Half a block that is zero but for its first and last words, in the registers' byte order. */
static inline void put_sparse(const wlf_mmio *device, uint32_t offset, uint32_t first,
                              uint32_t last) {
  put(device, offset, first);
  UNROLLED for (uint32_t i = 4; i < N - 4; i += 4) put(device, offset + i, 0);
  put(device, offset + N - 4, last);
}

static void start_prefix(wlf_context *ctx, wlf_function function, const uint8_t *key) {
  put_sparse(device_of(ctx), WLF_REG_LEFT, 0, (uint32_t)function << 24);
  wlf_mmio_put_value(device_of(ctx), WLF_REG_RIGHT, key);
  wlf_mmio_start(ctx, WLF_OP_HASH_FIRST);
}

/* The PRF's state stays in KEY, which no other keyed hash needs. */
static void load_prf_state(wlf_context *ctx) {
  WLF_ALIGNED uint8_t state[N];
  start_prefix(ctx, WLF_PRF, ctx->key->pub_seed);
  wlf_mmio_finish(ctx, state);
  wlf_mmio_put_value(device_of(ctx), WLF_REG_KEY, state);
  device_of(ctx)->has_prf_state = true;
}

/* The end of a hash of 768 bits. */
INLINE void put_padding(const wlf_mmio *device) {
  put_sparse(device, WLF_REG_RIGHT, 0x80, __builtin_bswap32(3 * N * 8));
}

APART void padded(wlf_context *ctx, wlf_function function, const uint8_t *key,
                    const uint8_t *data, size_t size, uint8_t *out) {
  const wlf_mmio *device = device_of(ctx);
  bool resumes = is_public_prf(ctx, function, key);
  if (!resumes) start_prefix(ctx, function, key);
  if (resumes && !device->has_prf_state) load_prf_state(ctx);

  wlf_mmio_put_value(device, WLF_REG_LEFT, data);
  if (size == N) {
    put_padding(device);
  } else {
    wlf_mmio_put_value(device, WLF_REG_RIGHT, data + N);
    wlf_mmio_wait(ctx);
    wlf_mmio_start(ctx, WLF_OP_HASH_NEXT);
    put_sparse(device, WLF_REG_LEFT, 0x80, 0);
    put_sparse(device, WLF_REG_RIGHT, 0, __builtin_bswap32(4 * N * 8));
  }
  if (!resumes) wlf_mmio_wait(ctx);
  wlf_mmio_start(ctx, resumes ? WLF_OP_HASH_LOAD : WLF_OP_HASH_NEXT);
  wlf_mmio_finish(ctx, out);
}

APART void padded_prf(wlf_context *ctx, const uint8_t *adrs, uint8_t *out) {
  const wlf_mmio *device = device_of(ctx);
  if (LIKELY(device->has_prf_state & can_cut_short(ctx, adrs, out, NULL))) {
    wlf_mmio_put_words(device, WLF_REG_LEFT, adrs);
    put_padding(device);
    run(ctx, WLF_OP_HASH_LOAD, false, out);
  } else {
    padded(ctx, WLF_PRF, ctx->key->pub_seed, adrs, N, out);
  }
}

void wlf_mmio_padded(wlf_context *ctx, wlf_function function, const uint8_t *key,
                     const uint8_t *data, size_t size, uint8_t *out) {
  if (HAS_SHORT_CUTS && is_public_prf(ctx, function, key)) {
    padded_prf(ctx, data, out);
  } else {
    padded(ctx, function, key, data, size, out);
  }
}

static uint32_t keyed_command(wlf_function function, size_t size) {
  return (size == N ? WLF_OP_KEYED_SHORT : WLF_OP_KEYED_LONG) | FIELD(COMMAND_VARIANT, function);
}

APART void keyed(wlf_context *ctx, wlf_function function, const uint8_t *key, const uint8_t *data,
                   size_t size, uint8_t *out) {
  const wlf_mmio *device = device_of(ctx);
  uint32_t command = WLF_OP_PRF;
  wlf_mmio_load_set(ctx);
  if (is_public_prf(ctx, function, key)) {
    wlf_mmio_load_seeds(ctx);
  } else {
    command = keyed_command(function, size);
    wlf_mmio_put_value(device, WLF_REG_KEY, key);
  }
  if (size > N) wlf_mmio_put_value(device, WLF_REG_LEFT, data);
  wlf_mmio_put_value(device, WLF_REG_RIGHT, data + size - N);
  wlf_mmio_start(ctx, command);
  wlf_mmio_finish(ctx, out);
}

APART void keyed_prf(wlf_context *ctx, const uint8_t *adrs, uint8_t *out) {
  const wlf_mmio *device = device_of(ctx);
  if (LIKELY(device->has_set & device->has_seeds & can_cut_short(ctx, adrs, out, NULL))) {
    wlf_mmio_put_words(device, WLF_REG_RIGHT, adrs);
    run(ctx, WLF_OP_PRF, true, out);
  } else {
    keyed(ctx, WLF_PRF, ctx->key->pub_seed, adrs, N, out);
  }
}

APART void keyed_hash(wlf_context *ctx, wlf_function function, const uint8_t *key,
                          const uint8_t *data, size_t size, uint8_t *out) {
  const wlf_mmio *device = device_of(ctx);
  if (LIKELY(device->has_set & can_cut_short(ctx, key, data, out))) {
    wlf_mmio_put_words(device, WLF_REG_KEY, key);
    wlf_mmio_put_words(device, WLF_REG_RIGHT, data + size - N);
    if (size > N) wlf_mmio_put_words(device, WLF_REG_LEFT, data);
    run(ctx, keyed_command(function, size), device->has_seeds, out);
  } else {
    keyed(ctx, function, key, data, size, out);
  }
}

void wlf_mmio_keyed(wlf_context *ctx, wlf_function function, const uint8_t *key,
                    const uint8_t *data, size_t size, uint8_t *out) {
  if (!HAS_SHORT_CUTS) {
    keyed(ctx, function, key, data, size, out);
  } else if (is_public_prf(ctx, function, key)) {
    keyed_prf(ctx, data, out);
  } else {
    keyed_hash(ctx, function, key, data, size, out);
  }
}

/* Derives the key, then each mask. Each is put in its place while the next is being derived. */
void wlf_mmio_thash(wlf_context *ctx, wlf_function function, uint8_t *adrs, uint8_t *values,
                     uint8_t *out) {
  const wlf_mmio *device = device_of(ctx);
  const wlf_word *value = (const wlf_word *)values;
  uint32_t masks = function == WLF_H ? 2 : 1;
  wlf_mmio_load_seeds(ctx);
  adrs[WLF_ADRS_KEY_AND_MASK + 3] = 0;
  wlf_mmio_put_value(device, WLF_REG_RIGHT, adrs);
  wlf_mmio_start(ctx, WLF_OP_PRF);

  ROLLED for (uint32_t i = 0; i <= masks; i++) {
    uint32_t words[N / 4], place = i == 0 ? WLF_REG_KEY : i < masks ? WLF_REG_LEFT : WLF_REG_RIGHT;
    UNROLLED for (uint32_t j = 0; j < N / 4; j++) words[j] = i == 0 ? 0 : wlf_le32(value[j]);
    if (i > 0) value += N / 4;
    put(device, WLF_REG_RIGHT + WLF_ADRS_KEY_AND_MASK, (i + 1) << 24);
    wlf_mmio_wait(ctx);
    UNROLLED for (uint32_t j = 0; j < N / 4; j++) words[j] ^= get(device, WLF_REG_RESULT + 4 * j);
    if (i < masks) wlf_mmio_start(ctx, WLF_OP_PRF);
    UNROLLED for (uint32_t j = 0; j < N / 4; j++) put(device, place + 4 * j, words[j]);
  }
  wlf_mmio_start(ctx, (function == WLF_H ? WLF_OP_KEYED_LONG : WLF_OP_KEYED_SHORT) |
                          FIELD(COMMAND_VARIANT, function));
  wlf_mmio_finish(ctx, out);
}

/* Each address is written while the secret before it is derived. */
void wlf_mmio_secrets(wlf_context *ctx, const wlf_chains *chains) {
  uint32_t count = chains->count;
  uint8_t *out = chains->values;
  wlf_mmio_load_seeds(ctx);
  for (uint32_t i = 0; i < count; i++) {
    WLF_ALIGNED uint8_t adrs[WLF_ADRS_BYTES];
    wlf_xmss_adrs(ctx, (wlf_tree_id){WLF_ADRS_OTS, chains->leaf}, chains->first + i, 0, adrs);
    wlf_mmio_put_value(device_of(ctx), WLF_REG_RIGHT, adrs);
    if (i > 0) wlf_mmio_finish(ctx, out + (i - 1) * N);
    wlf_mmio_start(ctx, WLF_OP_SECRET);
  }
  if (count > 0) wlf_mmio_finish(ctx, out + (count - 1) * N);
}

