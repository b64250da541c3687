#include "core/ots_secret.h"

#include "core/hash_stream.h"
#include "core/scrub.h"

void wlf_chains_from_secrets(wlf_context *ctx, wlf_chains *chains) {
  chains->derive = wlf_levels_of(ctx).derives;
  if (!wlf_levels_of(ctx).derives) wlf_secret(ctx)->secrets(ctx, chains);
  wlf_advance_chains(ctx, chains);
}

/* A chain passes through secrets on its way, and others may see the caller's buffer. So it gets
 * only finished values. */
static void sign_in_batches(wlf_context *ctx, uint32_t leaf, const uint8_t *digest,
                            uint8_t *layer) {
  const wlf_shape s = wlf_shape_of(ctx);
  uint8_t *signature = layer + s.values_at;
  WLF_ALIGNED uint8_t values[WLF_BATCH * WLF_VALUE_BYTES];
  wlf_chains chains = {.leaf = leaf, .values = values, .to = digest};
  while (ctx->status == WLF_OK && wlf_next_batch(ctx, &chains)) {
    wlf_chains_from_secrets(ctx, &chains);
    if (ctx->status == WLF_OK)
      signature = wlf_copy(signature, values, (size_t)wlf_batch_size(&chains) * s.n);
  }
  wlf_wipe(values, (size_t)WLF_MIN(s.len, WLF_BATCH) * s.n);
  wlf_scrub(ctx);
}

void wlf_ots_sign(wlf_context *ctx, uint32_t leaf, const uint8_t *digest, uint8_t *layer) {
  const wlf_signing *own = wlf_levels_of(ctx).whole.signing;
  (own ? own->layer : sign_in_batches)(ctx, leaf, digest, layer);
}

void wlf_ots_hash_ends(wlf_context *ctx, uint32_t leaf, wlf_hash_stream *stream, uint8_t *out) {
  WLF_ALIGNED uint8_t values[WLF_BATCH * WLF_VALUE_BYTES];
  wlf_chains chains = {.leaf = leaf, .values = values};
  while (ctx->status == WLF_OK && wlf_next_batch(ctx, &chains)) {
    wlf_chains_from_secrets(ctx, &chains);
    size_t size = (size_t)wlf_batch_size(&chains) * wlf_set(ctx)->n;
    if (ctx->status == WLF_OK) wlf_hash_update(ctx, stream, values, size);
  }
  wlf_hash_finish(ctx, stream, out);
  if (ctx->status != WLF_OK) wlf_wipe(values, sizeof values); /* a chain may have stopped short */
  wlf_scrub(ctx);
}

void wlf_leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out) {
  if (wlf_levels_of(ctx).leaves) {
    wlf_levels_of(ctx).leaves(ctx, first, count, out);
    return;
  }
  for (uint32_t i = 0; i < count && ctx->status == WLF_OK; i++) {
    wlf_secret(ctx)->leaf(ctx, first + i, out + (size_t)i * wlf_set(ctx)->n);
  }
}
