#include "core/lms_hash.h"

#include "core/scrub.h"

void wlf_lms_begin(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *identifier,
                   uint32_t number, unsigned tag) {
  wlf_hash_open(stream, wlf_set(ctx)->hash);
  stream->length = stream->buffered = WLF_LMS_PREFIX_BYTES;
  wlf_to_byte(wlf_copy(stream->buffer, identifier, WLF_LMS_I_BYTES), (uint64_t)number << 16 | tag,
              6);
  wlf_hash_start(wlf_set(ctx)->hash, &stream->state);
}

void wlf_lms_hash(wlf_context *ctx, const uint8_t *identifier, uint32_t number, unsigned tag,
                  const uint8_t *first, size_t first_size, const uint8_t *second, uint8_t *out) {
  wlf_hash_stream stream;
  wlf_lms_begin(ctx, &stream, identifier, number, tag);
  wlf_hash_update(ctx, &stream, first, first_size);
  wlf_hash_update(ctx, &stream, second, wlf_set(ctx)->n);
  wlf_hash_finish(ctx, &stream, out);
}

/* Each tree's seeds are derived by the leaf that signs its public key. */
void wlf_lms_tree_seeds(wlf_context *ctx, uint8_t identifier[WLF_LMS_I_BYTES], uint8_t *seed) {
  const wlf_shape own = wlf_shape_of(ctx);
  wlf_copy(identifier, ctx->key->pub_seed, WLF_LMS_I_BYTES);
  wlf_copy(seed, ctx->secret->sk_seed, own.n);
  for (uint32_t layer = wlf_set(ctx)->d - 1u; layer > ctx->layer; layer--) {
    const wlf_shape upper = wlf_shape_at(ctx->params, layer);
    uint32_t q =
        (uint32_t)wlf_index_above(ctx->tree, (unsigned)(upper.below - own.below - own.height));
    q &= (UINT32_C(1) << upper.height) - 1;
    WLF_ALIGNED uint8_t lower[WLF_VALUE_BYTES];
    wlf_lms_derive(ctx, identifier, q, WLF_D_LOWER_I, seed, lower);
    wlf_lms_derive(ctx, identifier, q, WLF_D_LOWER_SEED, seed, seed);
    wlf_copy(identifier, lower, WLF_LMS_I_BYTES);
  }
}

const uint8_t *wlf_lms_identifier(wlf_context *ctx) {
  if (wlf_set(ctx)->d == 1 || wlf_is_top_layer(ctx)) return ctx->key->pub_seed;
  if (!ctx->has_prefix || ctx->identifier.layer != ctx->layer ||
      ctx->identifier.tree != ctx->tree) {
    WLF_ALIGNED uint8_t seed[WLF_VALUE_BYTES];
    wlf_lms_tree_seeds(ctx, ctx->identifier.bytes, seed);
    wlf_wipe(seed, sizeof seed);
    wlf_scrub(ctx);
    ctx->identifier.layer = ctx->layer, ctx->identifier.tree = ctx->tree, ctx->has_prefix = true;
  }
  return ctx->identifier.bytes;
}
