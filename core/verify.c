#include "winterleaf/verify.h"

#include "core/bytes.h"
#include "core/hash.h"
#include "core/verdict.h"
#include "core/whole.h"

/* Starts a context if the verifier is under way and nothing has failed. */
static bool resume(wlf_verifier *verifier, wlf_context *ctx) {
  if (verifier->status != WLF_OK) return false;
  verifier->status = verifier->signature
                         ? wlf_context_init(ctx, verifier->engine, verifier->key, NULL)
                         : WLF_ERR_ARGUMENT;
  return verifier->status == WLF_OK;
}

/* The engine's own verifying, if it serves the whole operation. */
static inline const wlf_verifying *whole(const wlf_context *ctx) {
  return wlf_set(ctx)->d == 1 ? wlf_levels_of(ctx).verifying : NULL;
}

wlf_status wlf_verify_begin(wlf_verifier *verifier, const wlf_engine *engine,
                            const wlf_public_key *key, const uint8_t *signature, size_t size) {
  const wlf_params *p = wlf_known(&key->params);
  wlf_context ctx;
  *verifier = (wlf_verifier){.engine = engine, .key = key, .signature = signature};
  if (key->params.n == 0) return verifier->status = WLF_ERR_PARAMS; /* it failed to decode */
  if (size != wlf_signature_bytes(p)) return verifier->status = WLF_ERR_LENGTH;
  if (!resume(verifier, &ctx)) return verifier->status;

  for (size_t i = 0; i < p->index_bytes; i++) verifier->index = verifier->index << 8 | signature[i];
  if (verifier->index >> p->h != 0) return verifier->status = WLF_ERR_INDEX;
  const uint8_t *r = signature + p->index_bytes;
  if (whole(&ctx)) {
    whole(&ctx)->begin(&ctx, &verifier->message, verifier->index, r);
  } else {
    wlf_message_begin(&ctx, &verifier->message, r, verifier->index);
  }
  return verifier->status = ctx.status;
}

wlf_status wlf_verify_update(wlf_verifier *verifier, const void *data, size_t size) {
  wlf_context ctx;
  if (!resume(verifier, &ctx)) return verifier->status;
  if (whole(&ctx)) {
    whole(&ctx)->update(&ctx, &verifier->message, data, size);
  } else {
    wlf_message_update(&ctx, &verifier->message, data, size);
  }
  return verifier->status = ctx.status;
}

wlf_verdict wlf_verify_finish(wlf_verifier *verifier) {
  wlf_context ctx;
  if (!resume(verifier, &ctx)) return WLF_INVALID;
  const wlf_params *p = wlf_set(&ctx);
  const uint8_t *part = verifier->signature + p->index_bytes + p->n;
  verifier->signature = NULL;

  WLF_ALIGNED uint8_t node[WLF_VALUE_BYTES];
  if (whole(&ctx)) { /* its verdict and ours must both be valid */
    uint32_t verdict = whole(&ctx)->finish(&ctx, &verifier->message, part, node);
    if (verdict != WLF_VALID) wlf_fail(&ctx, WLF_ERR_MISMATCH);
  } else {
    wlf_message_finish(&ctx, &verifier->message, node);
    for (uint32_t layer = 0; layer < p->d; layer++, part += wlf_layer_bytes(p)) {
      wlf_follow_layer(&ctx, wlf_locate(&ctx, verifier->index, layer), part, node);
    }
  }
  if ((verifier->status = ctx.status) != WLF_OK) return WLF_INVALID;

  return wlf_judge(node, verifier->key->root, p->n, &verifier->status);
}

wlf_verdict wlf_verify(const wlf_engine *engine, const wlf_public_key *key, const void *message,
                       size_t message_size, const uint8_t *signature, size_t signature_size) {
  wlf_verifier verifier;
  wlf_verify_begin(&verifier, engine, key, signature, signature_size);
  wlf_verify_update(&verifier, message, message_size);
  return wlf_verify_finish(&verifier);
}
