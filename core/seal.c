#include "core/seal.h"

#include "core/hash.h"
#include "core/scrub.h"

static void compute(wlf_context *ctx, const uint8_t *bytes, size_t size, uint8_t *seal) {
  WLF_ALIGNED uint8_t secret[WLF_VALUE_BYTES];
  wlf_hash_stream stream;
  wlf_randomiser(ctx, UINT64_MAX, secret);
  wlf_message_begin(ctx, &stream, secret, UINT64_MAX);
  wlf_message_update(ctx, &stream, bytes, size - wlf_set(ctx)->n);
  wlf_message_finish(ctx, &stream, seal);
  wlf_wipe(secret, sizeof secret);
  wlf_wipe(&stream, sizeof stream);
  wlf_scrub(ctx);
}

void wlf_seal(wlf_context *ctx, uint8_t *bytes, size_t size) {
  compute(ctx, bytes, size, bytes + size - wlf_set(ctx)->n);
}

bool wlf_is_sealed(wlf_context *ctx, const uint8_t *bytes, size_t size) {
  WLF_ALIGNED uint8_t seal[WLF_VALUE_BYTES] = {0};
  compute(ctx, bytes, size, seal);
  return ctx->status == WLF_OK && wlf_equal(seal, bytes + size - wlf_set(ctx)->n, wlf_set(ctx)->n);
}
