/* The order of a verification's calls, and its verdict, for any scheme. */
#include "winterleaf/verify.h"

#include "core/hash_stream.h"
#include "core/verdict.h"
#include "core/verifier.h"
#include "winterleaf/slh_dsa.h"

/* Starts a context if the verifier is under way and nothing has failed. */
static bool resume(wlf_verifier *verifier, wlf_context *ctx) {
  if (verifier->status != WLF_OK) return false;
  verifier->status = verifier->signature
                         ? wlf_context_init(ctx, verifier->engine, verifier->key, NULL)
                         : WLF_ERR_ARGUMENT;
  return verifier->status == WLF_OK;
}

/* Such a message is hashed by itself first. */
static bool is_prehashed(const wlf_context *ctx, const wlf_verifier *verifier) {
  const wlf_slh_dsa_mode *mode = wlf_is_stateless(ctx->params) ? verifier->slh_dsa.mode : NULL;
  return mode && mode->prehash != WLF_PURE;
}

/* The three steps. Each needs that nothing has failed, and the last two need a context. */

static wlf_status begin(wlf_verifier *verifier, wlf_context *ctx) {
  const wlf_params *params = &verifier->key->params;
  if (params->n == 0) return verifier->status = WLF_ERR_PARAMS; /* it failed to decode */
  size_t expected = wlf_signature_bytes(params);
  if (verifier->size != expected && expected != 0) return verifier->status = WLF_ERR_LENGTH;
  if (!resume(verifier, ctx)) return verifier->status;
  wlf_public(ctx)->verify_begin(ctx, verifier);
  return verifier->status = ctx->status;
}

static wlf_status update(wlf_verifier *verifier, wlf_context *ctx, const void *data, size_t size) {
  const wlf_verifying *whole = wlf_whole_verifying(ctx);
  if (whole && !is_prehashed(ctx, verifier)) {
    whole->update(ctx, &verifier->message, data, size);
  } else {
    wlf_hash_update(ctx, &verifier->message, data, size);
  }
  return verifier->status = ctx->status;
}

static wlf_verdict finish(wlf_verifier *verifier, wlf_context *ctx) {
  WLF_ALIGNED uint8_t root[WLF_VALUE_BYTES];
  wlf_public(ctx)->verify_finish(ctx, verifier, root);
  verifier->signature = NULL;
  if ((verifier->status = ctx->status) != WLF_OK) return WLF_INVALID;
  return wlf_compare_roots(root, verifier->key->root, wlf_set(ctx)->n, &verifier->status);
}

wlf_status wlf_verifier_start(wlf_verifier *verifier) {
  wlf_context ctx;
  return begin(verifier, &ctx);
}

wlf_status wlf_verify_begin(wlf_verifier *verifier, const wlf_engine *engine,
                            const wlf_public_key *key, const uint8_t *signature, size_t size) {
  *verifier = (wlf_verifier){.engine = engine, .key = key, .signature = signature, .size = size};
  return wlf_verifier_start(verifier);
}

wlf_status wlf_verify_update(wlf_verifier *verifier, const void *data, size_t size) {
  wlf_context ctx;
  return resume(verifier, &ctx) ? update(verifier, &ctx, data, size) : verifier->status;
}

wlf_verdict wlf_verify_finish(wlf_verifier *verifier) {
  wlf_context ctx;
  return resume(verifier, &ctx) ? finish(verifier, &ctx) : WLF_INVALID;
}

wlf_verdict wlf_verify(const wlf_engine *engine, const wlf_public_key *key, const void *message,
                       size_t message_size, const uint8_t *signature, size_t signature_size) {
  wlf_verifier verifier = {
      .engine = engine, .key = key, .signature = signature, .size = signature_size};
  wlf_context ctx;
  if (begin(&verifier, &ctx) != WLF_OK) return WLF_INVALID;
  if (update(&verifier, &ctx, message, message_size) != WLF_OK) return WLF_INVALID;
  return finish(&verifier, &ctx);
}
