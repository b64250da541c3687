/* The keyed level, with the two software optimisations of Wang et al.: the inputs have fixed
 * lengths, so they are padded in place without a stream, and the PRF's first block is hashed once.
 */
#include "core/keyed.h"

#include "core/bytes.h"
#include "core/hash.h"

static uint8_t *put_prefix(const wlf_params *params, uint8_t *to, wlf_function function,
                           const uint8_t *key) {
  return wlf_copy(wlf_to_byte(to, function, params->padding), key, params->n);
}

const wlf_hash_state *wlf_prf_state(wlf_context *ctx) {
  if (!ctx->prf_cached) {
    uint8_t block[2 * WLF_MAX_N];
    put_prefix(ctx->params, block, WLF_PRF, ctx->key->pub_seed);
    wlf_hash_start(ctx, &ctx->prf_state);
    ctx->levels.absorb(ctx, &ctx->prf_state, block, 1);
    ctx->prf_cached = true;
  }
  return &ctx->prf_state;
}

void wlf_keyed(wlf_context *ctx, wlf_function function, const uint8_t *key, const uint8_t *data,
               size_t size, uint8_t *out) {
  if (ctx->levels.keyed) {
    ctx->levels.keyed(ctx, function, key, data, size, out);
    return;
  }
  size_t prefix = (size_t)ctx->params->padding + ctx->params->n;
  uint8_t input[WLF_PADDED_BYTES], *end = input;
  wlf_hash_state state;
  if (function == WLF_PRF && key == ctx->key->pub_seed &&
      prefix == wlf_block_bytes(ctx->params->hash)) {
    state = *wlf_prf_state(ctx);
  } else {
    wlf_hash_start(ctx, &state);
    end = put_prefix(ctx->params, input, function, key);
  }
  size_t used = (size_t)(wlf_copy(end, data, size) - input);
  wlf_hash_end(ctx, &state, input, used, prefix + size, out);
  if (ctx->secret && key != ctx->key->pub_seed) {
    wlf_wipe(input, used);
    wlf_wipe(&state, sizeof state);
  }
}

void wlf_adrs(const wlf_context *ctx, wlf_site site, uint32_t major, uint32_t minor,
              uint8_t adrs[WLF_ADRS_BYTES]) {
  wlf_store_be32(adrs, ctx->layer);
  wlf_store_be64(adrs + 4, ctx->tree);
  wlf_store_be32(adrs + 12, site.type);
  wlf_store_be32(adrs + 16, site.leaf);
  wlf_store_be32(adrs + 20, major);
  wlf_store_be32(adrs + 24, minor);
  wlf_store_be32(adrs + 28, 0);
}

void wlf_masked_hash(wlf_context *ctx, wlf_function function, uint8_t adrs[WLF_ADRS_BYTES],
                     uint8_t *values, uint8_t *out) {
  size_t n = ctx->params->n, count = function == WLF_H ? 2 : 1;
  uint8_t drawn[WLF_MAX_N];
  /* keyAndMask counts down through the masks, and ends at the key. */
  for (size_t key_and_mask = count;; key_and_mask--) {
    adrs[WLF_ADRS_BYTES - 1] = (uint8_t)key_and_mask;
    wlf_keyed(ctx, WLF_PRF, ctx->key->pub_seed, adrs, WLF_ADRS_BYTES, drawn);
    if (key_and_mask == 0) break;
    for (size_t i = 0; i < n; i++) values[(key_and_mask - 1) * n + i] ^= drawn[i];
  }
  wlf_keyed(ctx, function, drawn, values, count * n, out);
}
