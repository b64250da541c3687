/* What a scheme gives to the shared code: how its hashes are laid out, how it compresses a leaf,
 * and how its keys and signatures are put together. schemes.c lists the schemes.
 *
 * It comes in two halves, so that a verifier links nothing that takes a secret. */
#ifndef WLF_CORE_SCHEME_H
#define WLF_CORE_SCHEME_H

#include "core/context.h"
#include "winterleaf/sign.h"
#include "winterleaf/verify.h"

typedef struct wlf_public_half {
  /* The calls of key.h. `decode_key` leaves the key as it is after an error. */
  size_t (*key_bytes)(const wlf_params *params);
  wlf_status (*decode_key)(wlf_public_key *key, wlf_scheme scheme, const uint8_t *bytes,
                           size_t size);
  void (*encode_key)(const wlf_public_key *key, uint8_t *bytes);
  size_t (*signature_bytes)(const wlf_params *params);
#ifndef WLF_FIXED_SET
  wlf_shape (*shape)(const wlf_params *params, uint32_t layer);

  /* Whether all that is left after verify_begin is to follow the message's digest through the
   * layers, of which the key alone tells everything. Signatures can then share an engine's lanes.
   */
  bool (*shares_lanes)(const wlf_params *params);
#endif

  /* The levels of engine.h, for an engine that lacks them. `chains` is never asked to derive. */
  void (*chains)(wlf_context *ctx, wlf_chains *chains);
  void (*nodes)(wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes, size_t count);

  /* Replaces the digest or the lower root in `node` with the root that one layer of a signature
   * leads to. */
  void (*root_from_layer)(wlf_context *ctx, uint32_t leaf, const uint8_t *layer, uint8_t *node);

  /* Starts the hash of a message, whatever tree the context is in. wlf_hash_update and
   * wlf_hash_finish do the rest. */
  void (*message_begin)(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *randomiser,
                        uint64_t index);

  /* The first reads the start of a signature, and begins its message's hash. The size is right
   * unless `signature_bytes` is 0. The second ends that hash, and writes the root that the
   * signature leads to. */
  void (*verify_begin)(wlf_context *ctx, wlf_verifier *verifier);
  void (*verify_finish)(wlf_context *ctx, wlf_verifier *verifier, uint8_t *root);
} wlf_public_half;

enum { WLF_STORED_SET_BYTES = 12 };

/* A scheme with no state has no `encode_set`, and none of the last three. */
typedef struct wlf_secret_half {
  size_t (*seed_bytes)(const wlf_params *params);
  wlf_status (*take_seeds)(wlf_private_key *key, const uint8_t *seeds);

  /* A set as a device stores it, in WLF_STORED_SET_BYTES that start as zeroes. */
  void (*encode_set)(const wlf_params *params, uint8_t *bytes);
  wlf_status (*decode_set)(wlf_params *params, wlf_scheme scheme, const uint8_t *bytes);

  /* Derives the secrets at the starts of some chains, into chains->values. */
  void (*secrets)(wlf_context *ctx, const wlf_chains *chains);

  /* Builds a leaf from its chains. */
  void (*leaf)(wlf_context *ctx, uint32_t leaf, uint8_t *out);

  /* Writes all of one layer of a signature but its path. */
  void (*sign_layer)(wlf_context *ctx, uint32_t leaf, const uint8_t *digest, uint8_t *layer);

  /* Derives a secret value from an index, whatever tree the context is in. The index 2^64 - 1 is
   * kept for the key of mac.h. */
  void (*randomiser)(wlf_context *ctx, uint64_t index, uint8_t *out);

  /* The first writes the start of the signature with signer->index, and begins its message's hash.
   * The second ends that hash, and writes the rest. */
  void (*sign_begin)(wlf_context *ctx, wlf_signer *signer);
  void (*sign_finish)(wlf_context *ctx, wlf_signer *signer, wlf_paths *paths);
} wlf_secret_half;

const wlf_public_half *wlf_public_half_of(wlf_scheme scheme);
const wlf_secret_half *wlf_secret_half_of(wlf_scheme scheme);

WLF_FOLDED const wlf_public_half *wlf_public(const wlf_context *ctx) {
  return wlf_public_half_of(wlf_set(ctx)->scheme);
}

static inline const wlf_secret_half *wlf_secret(const wlf_context *ctx) {
  return wlf_secret_half_of(wlf_set(ctx)->scheme);
}

WLF_FOLDED wlf_shape wlf_shape_at(const wlf_params *params, uint32_t layer) {
#ifdef WLF_FIXED_SET
  (void)params;
  return wlf_fixed_shape(layer);
#else
  return wlf_public_half_of(params->scheme)->shape(params, layer);
#endif
}

#endif
