#include "engines/mmio/hashes.h"

#include "core/xmss_hash.h"
#include "engines/mmio/load.h"

/* Each block is written while the one before it is hashed. */
void wlf_mmio_absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state,
                     const uint8_t *blocks, size_t count) {
  (void)hash;
  wlf_mmio *device = device_of(ctx);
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

void wlf_mmio_padded(wlf_context *ctx, wlf_function function, const uint8_t *key,
                     const uint8_t *data, size_t size, uint8_t *out) {
  const wlf_mmio *device = device_of(ctx);
  bool is_public_prf = function == WLF_PRF && key == ctx->key->pub_seed;
  if (!is_public_prf) start_prefix(ctx, function, key);
  if (is_public_prf && !device->has_prf_state) load_prf_state(ctx);

  wlf_mmio_put_value(device, WLF_REG_LEFT, data);
  if (size == N) {
    put_sparse(device, WLF_REG_RIGHT, 0x80, __builtin_bswap32(3 * N * 8));
  } else {
    wlf_mmio_put_value(device, WLF_REG_RIGHT, data + N);
    wlf_mmio_wait(ctx);
    wlf_mmio_start(ctx, WLF_OP_HASH_NEXT);
    put_sparse(device, WLF_REG_LEFT, 0x80, 0);
    put_sparse(device, WLF_REG_RIGHT, 0, __builtin_bswap32(4 * N * 8));
  }
  if (!is_public_prf) wlf_mmio_wait(ctx);
  wlf_mmio_start(ctx, is_public_prf ? WLF_OP_HASH_LOAD : WLF_OP_HASH_NEXT);
  wlf_mmio_finish(ctx, out);
}

void wlf_mmio_keyed(wlf_context *ctx, wlf_function function, const uint8_t *key,
                    const uint8_t *data, size_t size, uint8_t *out) {
  const wlf_mmio *device = device_of(ctx);
  uint32_t command = WLF_OP_PRF;
  wlf_mmio_load_set(ctx);
  if (function == WLF_PRF && key == ctx->key->pub_seed) {
    wlf_mmio_load_seeds(ctx);
  } else {
    command =
        (size == N ? WLF_OP_KEYED_SHORT : WLF_OP_KEYED_LONG) | FIELD(COMMAND_VARIANT, function);
    wlf_mmio_put_value(device, WLF_REG_KEY, key);
  }
  if (size > N) wlf_mmio_put_value(device, WLF_REG_LEFT, data);
  wlf_mmio_put_value(device, WLF_REG_RIGHT, data + size - N);
  wlf_mmio_start(ctx, command);
  wlf_mmio_finish(ctx, out);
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

