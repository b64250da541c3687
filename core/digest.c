#include "winterleaf/digest.h"

#include "core/hash_stream.h"

wlf_status wlf_digest(const wlf_engine *engine, const wlf_params *params, const void *data,
                      size_t size, uint8_t *digest) {
  const wlf_public_key zeroes = {.params = *params};
  wlf_context ctx;
  wlf_hash_stream stream;
  if (wlf_context_init(&ctx, engine, &zeroes, NULL) != WLF_OK) return ctx.status;
  wlf_public(&ctx)->message_begin(&ctx, &stream, zeroes.root, 0);
  wlf_hash_update(&ctx, &stream, data, size);
  wlf_hash_finish(&ctx, &stream, digest);
  return ctx.status;
}
