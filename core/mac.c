#include "core/mac.h"

#include "core/hash_stream.h"
#include "core/scrub.h"

void wlf_mac_begin(wlf_context *ctx, wlf_hash_stream *stream) {
  WLF_ALIGNED uint8_t key[WLF_VALUE_BYTES];
  wlf_secret(ctx)->randomiser(ctx, UINT64_MAX, key);
  wlf_public(ctx)->message_begin(ctx, stream, key, UINT64_MAX);
  wlf_wipe(key, sizeof key);
}

void wlf_mac_finish(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *mac) {
  wlf_hash_finish(ctx, stream, mac);
  wlf_wipe(stream, sizeof *stream);
  wlf_scrub(ctx);
}

static void compute(wlf_context *ctx, const uint8_t *bytes, size_t size, uint8_t *mac) {
  wlf_hash_stream stream;
  wlf_mac_begin(ctx, &stream);
  wlf_hash_update(ctx, &stream, bytes, size - wlf_set(ctx)->n);
  wlf_mac_finish(ctx, &stream, mac);
}

void wlf_mac_append(wlf_context *ctx, uint8_t *bytes, size_t size) {
  compute(ctx, bytes, size, bytes + size - wlf_set(ctx)->n);
}

bool wlf_mac_matches(wlf_context *ctx, const uint8_t *bytes, size_t size) {
  WLF_ALIGNED uint8_t mac[WLF_VALUE_BYTES] = {0};
  compute(ctx, bytes, size, mac);
  return ctx->status == WLF_OK && wlf_equal(mac, bytes + size - wlf_set(ctx)->n, wlf_set(ctx)->n);
}
