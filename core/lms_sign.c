#include "core/lms_sign.h"

#include "core/lms_hash.h"
#include "core/lms_keys.h"
#include "core/merkle_paths.h"
#include "core/ots_secret.h"
#include "core/scrub.h"

/* Derives `count` values of a leaf in the context's tree, with the tags from `first` on. */
static void derive(wlf_context *ctx, uint32_t q, unsigned first, uint32_t count, uint8_t *out) {
  WLF_ALIGNED uint8_t identifier[WLF_LMS_I_BYTES], seed[WLF_VALUE_BYTES];
  wlf_lms_tree_seeds(ctx, identifier, seed);
  for (unsigned i = 0; i < count; i++, out += wlf_set(ctx)->n) {
    wlf_lms_derive(ctx, identifier, q, first + i, seed, out);
  }
  wlf_wipe(seed, sizeof seed);
}

static void secrets(wlf_context *ctx, const wlf_chains *chains) {
  derive(ctx, chains->leaf, (unsigned)chains->first, wlf_batch_size(chains), chains->values);
}

/* RFC 8554, algorithm 1 and section 5.3. */
static void lms_leaf(wlf_context *ctx, uint32_t q, uint8_t *out) {
  wlf_hash_stream stream;
  wlf_lms_begin(ctx, &stream, wlf_lms_identifier(ctx), q, WLF_D_PBLC);
  wlf_ots_hash_ends(ctx, q, &stream, out);
  wlf_lms_leaf(ctx, &stream, q, out, wlf_set(ctx)->n, out);
}

/* Writes all of a layer that needs no tree and no message: q, the types and C, and in an upper
 * layer the start of the lower tree's public key. */
static void write_fields(wlf_context *ctx, uint32_t q, uint8_t *layer) {
  const wlf_shape s = wlf_shape_of(ctx);
  const wlf_lms_types *types = &wlf_set(ctx)->types[wlf_set(ctx)->d - 1u - ctx->layer];
  wlf_store_be32(layer, q);
  wlf_store_be32(layer + WLF_LMOTS_TYPE_AT, types->lmots);
  derive(ctx, q, WLF_D_RANDOMISER, 1, layer + WLF_LMS_C_AT);
  wlf_store_be32(layer + s.path_at - 4, types->lms);
  if (s.below > 0) {
    WLF_ALIGNED uint8_t lower[WLF_VALUE_BYTES];
    derive(ctx, q, WLF_D_LOWER_I, 1, lower);
    wlf_lms_start_key(layer + s.bytes - s.n - WLF_LMS_ROOT_AT, types[1], lower);
  }
  wlf_scrub(ctx);
}

/* Writes all of an upper layer but its chains and path, and the digest that it is to sign. */
static void digest_lower_key(wlf_context *ctx, uint32_t q, const uint8_t *root, uint8_t *layer,
                             uint8_t *digest) {
  const wlf_shape s = wlf_shape_of(ctx);
  size_t key_bytes = WLF_LMS_ROOT_AT + (size_t)s.n;
  wlf_hash_stream stream;
  wlf_forget_prefix(ctx);
  write_fields(ctx, q, layer);
  wlf_copy(layer + s.bytes - s.n, root, s.n);
  wlf_lms_message_begin(ctx, &stream, wlf_lms_identifier(ctx), q, layer + WLF_LMS_C_AT);
  wlf_hash_update(ctx, &stream, layer + s.bytes - key_bytes, key_bytes);
  wlf_hash_finish(ctx, &stream, digest);
}

/* RFC 8554, algorithm 3. A faulty C or I would verify, and make an upper leaf sign a second digest.
 * So both are derived twice, as the lower root has been. */
static void sign_layer(wlf_context *ctx, uint32_t q, const uint8_t *digest, uint8_t *layer) {
  const wlf_shape s = wlf_shape_of(ctx);
  WLF_ALIGNED uint8_t first[WLF_VALUE_BYTES], second[WLF_VALUE_BYTES];
  if (s.below > 0) {
    digest_lower_key(ctx, q, digest, layer, first);
    digest_lower_key(ctx, q, digest, layer, second);
    if (!wlf_equal(first, second, s.n)) wlf_fail(ctx, WLF_ERR_FAULT);
    digest = first;
  }
  wlf_ots_sign(ctx, q, digest, layer);
}

/* The top tree's C. No leaf has the q of mac.h's index. */
static void randomiser(wlf_context *ctx, uint64_t q, uint8_t *out) {
  wlf_lms_derive(ctx, ctx->key->pub_seed, (uint32_t)q, WLF_D_RANDOMISER, ctx->secret->sk_seed, out);
  wlf_scrub(ctx);
}

/* With wlf_paths_finish_signature: RFC 8554, section 6.2. A verifier can begin after this, since it
 * writes every level's fields. */
static void sign_begin(wlf_context *ctx, wlf_signer *signer) {
  uint32_t q = 0;
  uint8_t *layer = NULL;
  wlf_store_be32(signer->signature, wlf_set(ctx)->d - 1u);
  for (uint32_t i = wlf_set(ctx)->d; i-- > 0;) {
    q = wlf_locate(ctx, signer->index, i);
    layer = signer->signature + wlf_shape_of(ctx).at;
    write_fields(ctx, q, layer);
  }
  wlf_lms_message_begin(ctx, &signer->message, wlf_lms_identifier(ctx), q, layer + WLF_LMS_C_AT);
}

const wlf_secret_half wlf_lms_secret = {
    .seed_bytes = wlf_lms_seed_bytes,
    .take_seeds = wlf_lms_take_seeds,
    .encode_set = wlf_lms_encode_set,
    .decode_set = wlf_lms_decode_set,
    .secrets = secrets,
    .leaf = lms_leaf,
    .sign_layer = sign_layer,
    .randomiser = randomiser,
    .sign_begin = sign_begin,
    .sign_finish = wlf_paths_finish_signature,
};
