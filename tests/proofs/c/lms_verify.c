/* The verifier's three calls under any HSS key of LEVELS levels, on a signature of any length
 * and content that claims no more levels. hash.c, lms_layer.c and verdict.c prove the calls below
 * them, from what is checked here. Its loops treat every level alike, and lms_outline.c covers all
 * eight. */
#include "core/lms_hash.h"
#include "tests/proofs/c/any.h"

static size_t followed; /* the bytes of the LMS signatures that have been gone through */
static unsigned climbs;

void wlf_lms_begin(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *identifier,
                   uint32_t number, unsigned tag) {
  READABLE(identifier, WLF_LMS_I_BYTES);
}

const uint8_t *wlf_lms_identifier(wlf_context *ctx) {
  PROVE(ctx->params->d == 1); /* or it would need a secret */
  return ctx->key->pub_seed;
}

void wlf_hash_update(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data, size_t size) {
  READABLE(data, size);
}

void wlf_hash_finish(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *digest) {
  WRITABLE(digest, ctx->params->n);
}

void wlf_lmots_candidate(wlf_context *ctx, wlf_hash_stream *stream, uint32_t q,
                         const uint8_t *signature, uint8_t *node) {
  READABLE(signature, wlf_shape_of(ctx).path_at);
  followed += wlf_shape_of(ctx).path_at;
}

void wlf_merkle_climb(wlf_context *ctx, uint32_t q, const uint8_t *path, uint8_t *node) {
  const wlf_shape s = wlf_shape_of(ctx);
  PROVE(q >> s.height == 0);
  READABLE(path, s.bytes - s.path_at);
  followed += s.bytes - s.path_at, climbs++;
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
  ASSUME(wlf_lms_params_of_key(&key.params, LEVELS, ANY(uint32_t), ANY(uint32_t)) == WLF_OK);
  key.params.scheme = WLF_HSS, key.params.d = LEVELS; /* the same, but as constants */
  size_t size, length;
  const uint8_t *signature = any_bytes(size);
  ASSUME(size < 4 || wlf_load_be32(signature) < LEVELS);

  wlf_verdict verdict = wlf_verify(&engine, &key, any_bytes(length), length, signature, size);
  if (verdict == WLF_VALID) {
    PROVE(climbs == LEVELS && size - 4 - followed <= (LEVELS - 1) * (WLF_LMS_ROOT_AT + 32));
  }
  COVER(verdict == WLF_VALID);
}
