/* What the bare compression function does: whole blocks, and keyed hashes padded by the driver. */
#include "engines/mmio/levels.h"

/* Each block is written while the one before it is hashed. */
void wlf_mmio_absorb(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks, size_t count) {
  wlf_mmio *device = device_of(ctx);
  WLF_ALIGNED uint8_t digest[N];
  wlf_mmio_take(ctx);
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
  bool draws = function == WLF_PRF && key == ctx->key->pub_seed;
  if (!draws) start_prefix(ctx, function, key);
  if (draws && !device->has_prf_state) load_prf_state(ctx);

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
  if (!draws) wlf_mmio_wait(ctx);
  wlf_mmio_start(ctx, draws ? WLF_OP_HASH_LOAD : WLF_OP_HASH_NEXT);
  wlf_mmio_finish(ctx, out);
}
