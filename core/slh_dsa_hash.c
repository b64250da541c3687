#include "core/slh_dsa_hash.h"

/* FIPS 205, figure 2; and figure 18, which drops the leading zeroes of the first three fields. */
unsigned wlf_slh_dsa_adrs(const wlf_context *ctx, wlf_tree_id id, uint32_t major, uint32_t minor,
                          uint8_t *adrs) {
  bool is_short = wlf_is_sha2(wlf_set(ctx)->hash);
  adrs = wlf_to_byte(adrs, ctx->layer, is_short ? 1 : 4);
  adrs = wlf_to_byte(adrs, ctx->tree, is_short ? 8 : 12);
  adrs = wlf_to_byte(adrs, id.type, is_short ? 1 : 4);
  wlf_to_byte(wlf_to_byte(wlf_to_byte(adrs, id.leaf, 4), major, 4), minor, 4);
  return is_short ? WLF_SHORT_ADRS_BYTES : WLF_LONG_ADRS_BYTES;
}

/* F and the PRF keep to SHA-256 where all else takes SHA-512. */
static wlf_hash_id hash_of_f(const wlf_context *ctx) {
  return wlf_set(ctx)->hash == WLF_SHA512 ? WLF_SHA256 : wlf_set(ctx)->hash;
}

static wlf_hash_state *midstate_of(wlf_context *ctx, wlf_hash_id hash) {
  return &ctx->midstates[WLF_HASHES == 2 && hash == WLF_SHA512];
}

static void absorb_seed(wlf_context *ctx, wlf_hash_id hash) {
  WLF_ALIGNED uint8_t block[WLF_BLOCK_BYTES] = {0};
  wlf_copy(block, ctx->key->pub_seed, wlf_set(ctx)->n);
  wlf_hash_start(hash, midstate_of(ctx, hash));
  wlf_absorb(ctx, hash, midstate_of(ctx, hash), block, 1);
}

const wlf_hash_state *wlf_slh_dsa_midstate(wlf_context *ctx, wlf_hash_id hash) {
  if (!ctx->has_prefix) {
    absorb_seed(ctx, WLF_SHA256);
    if (wlf_set(ctx)->hash == WLF_SHA512) absorb_seed(ctx, WLF_SHA512);
    ctx->has_prefix = true;
  }
  return midstate_of(ctx, hash);
}

WLF_OUTLINED static void begin_thash(wlf_context *ctx, wlf_hash_stream *stream, wlf_hash_id hash,
                                     wlf_tree_id id, uint32_t major, uint32_t minor) {
  wlf_hash_open(stream, hash);
  if (wlf_is_sha2(wlf_set(ctx)->hash)) {
    size_t state_bytes = wlf_known_hash(hash) == WLF_SHA256 ? 32 : WLF_MIN(64, WLF_STATE_BYTES);
    wlf_copy(&stream->state, wlf_slh_dsa_midstate(ctx, hash), state_bytes);
    stream->length = wlf_block_bytes(hash) + WLF_SHORT_ADRS_BYTES;
  } else {
    wlf_hash_start(hash, &stream->state);
    wlf_copy(stream->buffer, ctx->key->pub_seed, stream->buffered = wlf_set(ctx)->n);
  }
  stream->buffered += wlf_slh_dsa_adrs(ctx, id, major, minor, stream->buffer + stream->buffered);
}

void wlf_slh_dsa_begin(wlf_context *ctx, wlf_hash_stream *stream, wlf_tree_id id) {
  begin_thash(ctx, stream, wlf_set(ctx)->hash, id, 0, 0);
}

void wlf_slh_dsa_t(wlf_context *ctx, wlf_tree_id id, const uint8_t *values, size_t size,
                   uint8_t *out) {
  wlf_hash_stream stream;
  wlf_slh_dsa_begin(ctx, &stream, id);
  wlf_hash_update(ctx, &stream, values, size);
  wlf_hash_finish(ctx, &stream, out);
}

void wlf_slh_dsa_hash(wlf_context *ctx, wlf_tree_id id, uint32_t major, uint32_t minor,
                      const uint8_t *left, const uint8_t *right, uint8_t *out) {
  wlf_hash_stream stream;
  begin_thash(ctx, &stream, right ? wlf_set(ctx)->hash : hash_of_f(ctx), id, major, minor);
  wlf_hash_update(ctx, &stream, left, wlf_set(ctx)->n);
  if (right) wlf_hash_update(ctx, &stream, right, wlf_set(ctx)->n);
  wlf_hash_finish(ctx, &stream, out);
}
