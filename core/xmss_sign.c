#include "core/xmss_sign.h"

#include "core/merkle_paths.h"
#include "core/ots_secret.h"
#include "core/scrub.h"
#include "core/xmss_hash.h"
#include "core/xmss_keys.h"
#include "core/xmss_ltree.h"

/* RFC 8391, algorithm 3, by SP 800-208's PRF_keygen. */
static void sp800_208_secrets(wlf_context *ctx, const wlf_chains *chains) {
  size_t n = wlf_set(ctx)->n;
  WLF_ALIGNED uint8_t input[WLF_VALUE_BYTES + WLF_ADRS_BYTES];
  wlf_copy(input, ctx->key->pub_seed, n);
  for (uint32_t i = 0; i < chains->count; i++) {
    wlf_xmss_adrs(ctx, (wlf_tree_id){WLF_ADRS_OTS, chains->leaf}, chains->first + i, 0, input + n);
    wlf_xmss_keyed(ctx, WLF_PRF_KEYGEN, ctx->secret->sk_seed, input, n + WLF_ADRS_BYTES,
                   chains->values + i * n);
  }
}

/* The way that RFC 8391 suggests in sections 3.1.7 and 4.1.11: by a seed for each leaf. */
static void legacy_secrets(wlf_context *ctx, const wlf_chains *chains) {
  WLF_ALIGNED uint8_t input[WLF_ADRS_BYTES], leaf_seed[WLF_VALUE_BYTES];
  wlf_xmss_adrs(ctx, (wlf_tree_id){WLF_ADRS_OTS, chains->leaf}, 0, 0, input);
  wlf_xmss_keyed(ctx, WLF_PRF, ctx->secret->sk_seed, input, sizeof input, leaf_seed);
  for (size_t i = 0; i < chains->count; i++) {
    wlf_to_byte(input, chains->first + i, sizeof input);
    wlf_xmss_keyed(ctx, WLF_PRF, leaf_seed, input, sizeof input,
                   chains->values + i * wlf_set(ctx)->n);
  }
  wlf_wipe(leaf_seed, sizeof leaf_seed);
}

static void secrets(wlf_context *ctx, const wlf_chains *chains) {
  if (ctx->secret->derivation == WLF_LEGACY) {
    legacy_secrets(ctx, chains);
  } else if (WLF_XMSS_KERNEL(ctx, secrets)) {
    WLF_XMSS_KERNEL(ctx, secrets)(ctx, chains);
  } else {
    sp800_208_secrets(ctx, chains);
  }
}

/* RFC 8391, algorithms 4 and 8. */
static void xmss_leaf(wlf_context *ctx, uint32_t leaf, uint8_t *out) {
  WLF_ALIGNED uint8_t values[WLF_BATCH * WLF_VALUE_BYTES];
  wlf_chains chains = {.leaf = leaf, .values = values};
  wlf_ltree ltree;
  while (wlf_next_batch(ctx, &chains)) {
    wlf_chains_from_secrets(ctx, &chains);
    wlf_ltree_add(ctx, &ltree, &chains);
  }
  wlf_copy(out, values, wlf_set(ctx)->n);
  if (ctx->status != WLF_OK) wlf_wipe(values, sizeof values); /* a chain may have stopped short */
  wlf_scrub(ctx);
}

/* r = PRF(SK_PRF, toByte(index, 32)). */
static void randomiser(wlf_context *ctx, uint64_t index, uint8_t *out) {
  WLF_ALIGNED uint8_t counter[32];
  wlf_to_byte(counter, index, sizeof counter);
  wlf_xmss_keyed(ctx, WLF_PRF, ctx->secret->sk_prf, counter, sizeof counter, out);
  wlf_scrub(ctx);
}

/* With wlf_paths_finish_signature: RFC 8391, algorithms 12 and 16. */
static void sign_begin(wlf_context *ctx, wlf_signer *signer) {
  uint8_t *r = wlf_to_byte(signer->signature, signer->index, wlf_set(ctx)->index_bytes);
  if (wlf_whole_signing(ctx)) {
    wlf_whole_signing(ctx)->begin(ctx, &signer->message, signer->index, signer->end, r);
  } else {
    randomiser(ctx, signer->index, r);
    wlf_xmss_message_begin(ctx, &signer->message, r, signer->index);
  }
}

const wlf_secret_half wlf_xmss_secret = {
    .seed_bytes = wlf_xmss_seed_bytes,
    .take_seeds = wlf_xmss_take_seeds,
    .encode_set = wlf_xmss_encode_set,
    .decode_set = wlf_xmss_decode_set,
    .secrets = secrets,
    .leaf = xmss_leaf,
    .sign_layer = wlf_ots_sign,
    .randomiser = randomiser,
    .sign_begin = sign_begin,
    .sign_finish = wlf_paths_finish_signature,
};
