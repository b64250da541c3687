/* The verifier's three calls, on a signature of any length and content, for any tree height: its
 * length, its index, and the way through its layers. hash.c, layer.c and verdict.c prove the calls
 * below them, from what is checked here. */
#include "winterleaf/verify.h"

#include "core/xmss_hash.h"
#include "tests/proofs/c/any.h"

enum { MOST_LAYERS = 12 }; /* of any standard set */

static const uint8_t *signature;
static size_t size, followed; /* the bytes that have been accounted for */

void wlf_xmss_message_begin(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *r,
                            uint64_t index) {
  READABLE(r, ctx->params->n);
  PROVE(r == signature + ctx->params->index_bytes && index >> ctx->params->h == 0);
  followed = (size_t)ctx->params->index_bytes + ctx->params->n;
}

void wlf_hash_update(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data,
                     size_t length) {
  READABLE(data, length);
}

void wlf_hash_finish(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *digest) {
  WRITABLE(digest, ctx->params->n);
}

void wlf_follow_layer_instead(wlf_context *ctx, uint32_t leaf, const uint8_t *layer,
                              uint8_t *node) {
  const wlf_params *p = ctx->params;
  size_t bytes = (size_t)(p->len + p->tree_height) * p->n;
  READABLE(layer, bytes);
  WRITABLE(node, p->n);
  PROVE(leaf >> p->tree_height == 0 && ctx->layer < p->d);
  PROVE(ctx->layer + 1 < p->d || ctx->tree == 0);
  followed += bytes;
}

wlf_verdict wlf_compare_roots_instead(const volatile uint8_t *found, const volatile uint8_t *root,
                                      size_t n, wlf_status *status) {
  READABLE(found, n), READABLE(root, n);
  *status = ANY(wlf_status);
  return *status == WLF_OK ? WLF_VALID : WLF_INVALID;
}

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) { return ANY(wlf_status); }

int main(void) {
  const wlf_engine engine = {"any", bind};
  wlf_public_key key;
  key.params = any_set();
  ASSUME(key.params.d <= MOST_LAYERS);
  signature = any_bytes(size = ANY(size_t));
  size_t length;

  wlf_verifier verifier;
  wlf_verify_begin(&verifier, &engine, &key, signature, size);
  wlf_verify_update(&verifier, any_bytes(length), length);
  wlf_verdict verdict = wlf_verify_finish(&verifier);

  if (verdict == WLF_VALID) PROVE(verifier.status == WLF_OK && followed == size);
  COVER(verdict == WLF_VALID && key.params.d == MOST_LAYERS);
  COVER(verifier.status == WLF_ERR_INDEX);

  key.params = (wlf_params){0}; /* it failed to decode */
  PROVE(wlf_verify(&engine, &key, NULL, 0, signature, size) == WLF_INVALID);
}
