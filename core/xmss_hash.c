/* The keyed hashes have the two software optimisations of Wang et al. Their inputs have fixed
 * lengths, so they are padded in place without a stream, and the PRF's first block is hashed once.
 */
#include "core/xmss_hash.h"

WLF_OUTLINED void wlf_xmss_adrs(const wlf_context *ctx, wlf_tree_id tree, uint32_t major,
                                uint32_t minor, uint8_t adrs[WLF_ADRS_BYTES]) {
  const uint32_t words[] = {ctx->layer,
                            (uint32_t)(ctx->tree >> 32),
                            (uint32_t)ctx->tree,
                            tree.type,
                            tree.leaf,
                            major,
                            minor,
                            0};
  for (size_t i = 0; i < WLF_COUNT(words); i++) wlf_store_be32(adrs + 4 * i, words[i]);
}

uint8_t *wlf_xmss_prefix(const wlf_context *ctx, wlf_hash_state *state, uint8_t *input,
                         wlf_function function, const uint8_t *key) {
  wlf_hash_start(wlf_set(ctx)->hash, state);
  if (wlf_set(ctx)->hash == WLF_KECCAK400) {
    state->keccak400[WLF_KECCAK400_FUNCTION_LANE] = (uint16_t)function;
  } else {
    input = wlf_zero(input, wlf_set(ctx)->padding);
    input[-1] = (uint8_t)function;
  }
  return wlf_copy(input, key, wlf_set(ctx)->n);
}

/* How many blocks toByte(function) || key fills, or 0 if it ends within one. */
static size_t prefix_blocks(const wlf_params *p) {
  size_t prefix = (size_t)p->padding + p->n, block = wlf_block_bytes(p->hash);
  return prefix == block ? 1 : prefix == 2 * block ? 2 : 0;
}

const wlf_hash_state *wlf_xmss_prf_midstate(wlf_context *ctx) {
  if (!ctx->has_prefix) {
    WLF_ALIGNED uint8_t block[2 * WLF_VALUE_BYTES];
    wlf_xmss_prefix(ctx, ctx->midstates, block, WLF_PRF, ctx->key->pub_seed);
    wlf_absorb(ctx, wlf_set(ctx)->hash, ctx->midstates, block, prefix_blocks(wlf_set(ctx)));
    ctx->has_prefix = true;
  }
  return ctx->midstates;
}

void wlf_xmss_keyed(wlf_context *ctx, wlf_function function, const uint8_t *key,
                    const uint8_t *data, size_t size, uint8_t *out) {
  if (WLF_XMSS_KERNEL(ctx, keyed)) {
    WLF_XMSS_KERNEL(ctx, keyed)(ctx, function, key, data, size, out);
    return;
  }
  const wlf_params *p = wlf_set(ctx);
  bool is_public = key == ctx->key->pub_seed;
  bool resumes = is_public && function == WLF_PRF && prefix_blocks(p) > 0;
  const wlf_hash_state *midstate = resumes ? wlf_xmss_prf_midstate(ctx) : NULL;
  struct {
    wlf_hash_state state;
    uint8_t input[WLF_PADDED_BYTES];
  } hash;
  uint8_t *end = hash.input;
  if (midstate) {
    hash.state = *midstate;
  } else {
    end = wlf_xmss_prefix(ctx, &hash.state, hash.input, function, key);
  }
  size_t used = (size_t)(wlf_copy(end, data, size) - hash.input);
  wlf_hash_end(ctx, p->hash, &hash.state, hash.input, used, (size_t)p->padding + p->n + size, out);
  if (ctx->secret && !is_public) wlf_wipe(&hash, sizeof hash.state + used);
}

void wlf_xmss_thash(wlf_context *ctx, wlf_function function, uint8_t adrs[WLF_ADRS_BYTES],
                    uint8_t *values, uint8_t *out) {
  if (WLF_XMSS_KERNEL(ctx, thash)) {
    WLF_XMSS_KERNEL(ctx, thash)(ctx, function, adrs, values, out);
    return;
  }
  size_t n = wlf_set(ctx)->n, size = function == WLF_H ? 2 * n : n;
  wlf_word derived[WLF_VALUE_BYTES / 4], *value = (void *)(values + size);
  /* keyAndMask counts down through the masks, and ends at the key. */
  uint8_t *key_and_mask = adrs + WLF_ADRS_BYTES - 1;
  for (*key_and_mask = function == WLF_H ? 2 : 1;; --*key_and_mask) {
    wlf_xmss_keyed(ctx, WLF_PRF, ctx->key->pub_seed, adrs, WLF_ADRS_BYTES, (uint8_t *)derived);
    if (*key_and_mask == 0) break;
    for (size_t i = n / 4; i > 0;) *--value ^= derived[--i];
  }
  wlf_xmss_keyed(ctx, function, (uint8_t *)derived, values, size, out);
}

WLF_OUTLINED void wlf_xmss_message_begin(wlf_context *ctx, wlf_hash_stream *stream,
                                         const uint8_t *r, uint64_t index) {
  size_t n = wlf_set(ctx)->n, padding = wlf_set(ctx)->padding;
  WLF_ALIGNED uint8_t prefix[4 * WLF_VALUE_BYTES];
  wlf_hash_open(stream, wlf_set(ctx)->hash);
  wlf_xmss_prefix(ctx, &stream->state, prefix, WLF_H_MSG, r);
  wlf_copy(prefix + padding + n, ctx->key->root, n);
  wlf_to_byte(prefix + padding + 2 * n, index, n);
  wlf_hash_update(ctx, stream, prefix, padding + 3 * n);
}
