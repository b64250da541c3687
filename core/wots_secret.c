/* What starts from a secret seed: randomisers, WOTS+ signatures and leaves. A verifier links none
 * of it. */
#include "core/bytes.h"
#include "core/keyed.h"
#include "core/scrub.h"
#include "core/tree.h"
#include "core/wots.h"

void wlf_randomiser(wlf_context *ctx, uint64_t index, uint8_t *out) {
  WLF_ALIGNED uint8_t counter[32];
  wlf_to_byte(counter, index, sizeof counter);
  wlf_keyed(ctx, WLF_PRF, ctx->secret->sk_prf, counter, sizeof counter, out);
  wlf_scrub(ctx);
}

static void sp800_208_secrets(wlf_context *ctx, wlf_site site, uint32_t first, size_t count,
                              uint8_t *out) {
  size_t n = wlf_set(ctx)->n;
  WLF_ALIGNED uint8_t input[WLF_VALUE_BYTES + WLF_ADRS_BYTES];
  wlf_copy(input, ctx->key->pub_seed, n);
  for (uint32_t i = 0; i < count; i++) {
    wlf_adrs(ctx, site, first + i, 0, input + n);
    wlf_keyed(ctx, WLF_PRF_KEYGEN, ctx->secret->sk_seed, input, n + WLF_ADRS_BYTES, out + i * n);
  }
}

static void legacy_secrets(wlf_context *ctx, wlf_site site, uint32_t first, size_t count,
                           uint8_t *out) {
  WLF_ALIGNED uint8_t input[WLF_ADRS_BYTES], leaf_seed[WLF_VALUE_BYTES];
  wlf_adrs(ctx, site, 0, 0, input);
  wlf_keyed(ctx, WLF_PRF, ctx->secret->sk_seed, input, sizeof input, leaf_seed);
  for (size_t i = 0; i < count; i++) {
    wlf_to_byte(input, first + i, sizeof input);
    wlf_keyed(ctx, WLF_PRF, leaf_seed, input, sizeof input, out + i * wlf_set(ctx)->n);
  }
  wlf_wipe(leaf_seed, sizeof leaf_seed);
}

void wlf_secrets(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count, uint8_t *out) {
  wlf_site site = {WLF_ADRS_OTS, leaf};
  if (wlf_levels_of(ctx).secrets) {
    wlf_levels_of(ctx).secrets(ctx, leaf, first, count, out);
  } else if (ctx->secret->derivation == WLF_LEGACY) {
    legacy_secrets(ctx, site, first, count, out);
  } else {
    sp800_208_secrets(ctx, site, first, count, out);
  }
}

void wlf_wots_grow(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count, uint8_t *values,
                   const wlf_digits *to) {
  if (wlf_levels_of(ctx).wots) {
    wlf_levels_of(ctx).wots(ctx, leaf, first, count, values, NULL, to ? to->digest : NULL);
    return;
  }
  wlf_secrets(ctx, leaf, first, count, values);
  wlf_wots_walk(ctx, leaf, first, count, values, NULL, to);
}

/* A chain passes through secrets on its way, and others may see the caller's buffer. So it gets
 * only finished values. */
void wlf_wots_sign(wlf_context *ctx, uint32_t leaf, const uint8_t *digest, uint8_t *signature) {
  const wlf_params *p = wlf_set(ctx);
  WLF_ALIGNED uint8_t values[WLF_BATCH * WLF_VALUE_BYTES];
  wlf_digits digits = wlf_wots_digits(ctx, digest);
  for (uint32_t first = 0; first < p->len && ctx->status == WLF_OK; first += WLF_BATCH) {
    size_t count = WLF_MIN(p->len - first, WLF_BATCH);
    wlf_wots_grow(ctx, leaf, first, count, values, &digits);
    if (ctx->status == WLF_OK) signature = wlf_copy(signature, values, count * p->n);
  }
  wlf_wipe(values, (size_t)WLF_MIN(p->len, WLF_BATCH) * p->n);
  wlf_scrub(ctx);
}

void wlf_leaf(wlf_context *ctx, uint32_t leaf, uint8_t *out) {
  WLF_ALIGNED uint8_t values[WLF_BATCH * WLF_VALUE_BYTES];
  wlf_ltree ltree;
  for (uint32_t first = 0; first < wlf_set(ctx)->len; first += WLF_BATCH) {
    size_t count = WLF_MIN(wlf_set(ctx)->len - first, WLF_BATCH);
    wlf_wots_grow(ctx, leaf, first, count, values, NULL);
    wlf_ltree_add(ctx, &ltree, leaf, first, count, values);
  }
  wlf_copy(out, values, wlf_set(ctx)->n);
  if (ctx->status != WLF_OK) wlf_wipe(values, sizeof values); /* a chain may have stopped short */
  wlf_scrub(ctx);
}

void wlf_leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out) {
  if (wlf_levels_of(ctx).leaves) {
    wlf_levels_of(ctx).leaves(ctx, first, count, out);
    return;
  }
  for (uint32_t i = 0; i < count && ctx->status == WLF_OK; i++) {
    wlf_leaf(ctx, first + i, out + (size_t)i * wlf_set(ctx)->n);
  }
}
