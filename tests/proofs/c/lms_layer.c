/* The chains of one LM-OTS signature of the family FAMILY and the width LOG_W: their cutting into
 * batches, and their way into the one-time public key. batch.c proves their digits. */
#include "core/lms_hash.h"
#include "core/lms_ots.h"
#include "core/ots_chains.h"
#include "tests/proofs/c/any.h"

static size_t hashed;

void wlf_lms_begin(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *identifier,
                   uint32_t number, unsigned tag) {}

const uint8_t *wlf_lms_identifier(wlf_context *ctx) { return NULL; }

void wlf_hash_update(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data, size_t size) {
  READABLE(data, size);
  hashed += size;
}

void wlf_hash_finish(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *digest) {
  WRITABLE(digest, ctx->params->n);
}

static void check_batch(wlf_context *ctx, wlf_chains *batch) {
  PROVE(batch->count <= WLF_BATCH && batch->first + batch->count <= ctx->params->len);
  WRITABLE(batch->values, (size_t)batch->count * ctx->params->n);
  READABLE(batch->from, ctx->params->n);
}

int main(void) {
  const wlf_params params = WLF_LMS_SET(FAMILY, 5, LOG_W);
  wlf_context ctx = {.params = &params, .levels.chains = check_batch};
  ctx.shape = wlf_lms_shape(&params, 0);
  wlf_hash_stream stream;
  wlf_lmots_candidate(&ctx, &stream, ANY(uint32_t), any_bytes(ctx.shape.path_at - 4),
                      any_bytes(params.n));
  PROVE(hashed == (size_t)params.len * params.n);
  COVER(hashed > 600);
}
