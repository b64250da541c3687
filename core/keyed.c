/* The keyed level, with the two software optimisations of Wang et al.: the inputs have fixed
 * lengths, so they are padded in place without a stream, and the PRF's first block is hashed once.
 */
#include "core/keyed.h"

#include "core/bytes.h"
#include "core/hash.h"

/* How many blocks toByte(function) || key fills, or 0 if it ends within one. */
static size_t prefix_blocks(const wlf_params *p) {
  size_t prefix = (size_t)p->padding + p->n, block = wlf_block_bytes(p->hash);
  return prefix == block ? 1 : prefix == 2 * block ? 2 : 0;
}

const wlf_hash_state *wlf_prf_state(wlf_context *ctx) {
  if (!ctx->prf_cached) {
    WLF_ALIGNED uint8_t block[2 * WLF_VALUE_BYTES];
    wlf_keyed_start(ctx, &ctx->prf_state, block, WLF_PRF, ctx->key->pub_seed);
    wlf_levels_of(ctx).absorb(ctx, &ctx->prf_state, block, prefix_blocks(wlf_set(ctx)));
    ctx->prf_cached = true;
  }
  return &ctx->prf_state;
}

void wlf_keyed(wlf_context *ctx, wlf_function function, const uint8_t *key, const uint8_t *data,
               size_t size, uint8_t *out) {
  if (wlf_levels_of(ctx).keyed) {
    wlf_levels_of(ctx).keyed(ctx, function, key, data, size, out);
    return;
  }
  size_t prefix = (size_t)wlf_set(ctx)->padding + wlf_set(ctx)->n;
  bool is_public = key == ctx->key->pub_seed;
  bool draws = is_public && function == WLF_PRF && prefix_blocks(wlf_set(ctx)) > 0;
  const wlf_hash_state *cached = draws ? wlf_prf_state(ctx) : NULL;
  struct {
    wlf_hash_state state;
    uint8_t input[WLF_PADDED_BYTES];
  } hash;
  uint8_t *end = hash.input;
  if (cached) {
    hash.state = *cached;
  } else {
    end = wlf_keyed_start(ctx, &hash.state, hash.input, function, key);
  }
  size_t used = (size_t)(wlf_copy(end, data, size) - hash.input);
  wlf_hash_end(ctx, &hash.state, hash.input, used, prefix + size, out);
  if (ctx->secret && !is_public) wlf_wipe(&hash, sizeof hash.state + used);
}

WLF_OUTLINED void wlf_adrs(const wlf_context *ctx, wlf_site site, uint32_t major, uint32_t minor,
                           uint8_t adrs[WLF_ADRS_BYTES]) {
  const uint32_t words[] = {ctx->layer,
                            (uint32_t)(ctx->tree >> 32),
                            (uint32_t)ctx->tree,
                            site.type,
                            site.leaf,
                            major,
                            minor,
                            0};
  for (size_t i = 0; i < WLF_COUNT(words); i++) wlf_store_be32(adrs + 4 * i, words[i]);
}

void wlf_masked_hash(wlf_context *ctx, wlf_function function, uint8_t adrs[WLF_ADRS_BYTES],
                     uint8_t *values, uint8_t *out) {
  if (wlf_levels_of(ctx).masked) {
    wlf_levels_of(ctx).masked(ctx, function, adrs, values, out);
    return;
  }
  size_t n = wlf_set(ctx)->n, size = function == WLF_H ? 2 * n : n;
  wlf_word drawn[WLF_VALUE_BYTES / 4], *value = (wlf_word *)(values + size);
  /* keyAndMask counts down through the masks, and ends at the key. */
  uint8_t *key_and_mask = adrs + WLF_ADRS_BYTES - 1;
  for (*key_and_mask = function == WLF_H ? 2 : 1;; --*key_and_mask) {
    wlf_keyed(ctx, WLF_PRF, ctx->key->pub_seed, adrs, WLF_ADRS_BYTES, (uint8_t *)drawn);
    if (*key_and_mask == 0) break;
    for (size_t i = n / 4; i > 0;) *--value ^= drawn[--i];
  }
  wlf_keyed(ctx, function, (uint8_t *)drawn, values, size, out);
}
