/* Levels on their own, which `hw run` measures and `spatial run` calls. They are not public API. */
#include "levels.h"

#include "core/engine.h"
#include "core/hash.h"

wlf_status wlf_run_chain(const wlf_engine *engine, const wlf_private_key *key, uint8_t *value) {
  wlf_context ctx;
  wlf_chain chain = {.value = value, .stop = (uint8_t)((1u << key->pub.params.log_w) - 1)};
  if (wlf_context_init(&ctx, engine, &key->pub, key) == WLF_OK) wlf_chains(&ctx, 0, &chain, 1);
  return ctx.status;
}

wlf_status wlf_run_leaf(const wlf_engine *engine, const wlf_private_key *key, uint8_t *value) {
  wlf_context ctx;
  if (wlf_context_init(&ctx, engine, &key->pub, key) == WLF_OK) wlf_leaves(&ctx, 0, 1, value);
  return ctx.status;
}

wlf_status wlf_run_keyed(const wlf_engine *engine, const wlf_public_key *key, unsigned function,
                         const uint8_t *hash_key, const uint8_t *data, size_t size, uint8_t *out) {
  wlf_context ctx;
  if (wlf_context_init(&ctx, engine, key, NULL) == WLF_OK) {
    wlf_keyed(&ctx, (wlf_function)function, hash_key, data, size, out);
  }
  return ctx.status;
}

wlf_status wlf_run_message(const wlf_engine *engine, const wlf_public_key *key, const uint8_t *r,
                           uint64_t index, const uint8_t *message, size_t size, uint8_t *digest) {
  wlf_context ctx;
  wlf_hash_stream stream;
  if (wlf_context_init(&ctx, engine, key, NULL) == WLF_OK) {
    wlf_message_begin(&ctx, &stream, r, index);
    wlf_message_update(&ctx, &stream, message, size);
    wlf_message_finish(&ctx, &stream, digest);
  }
  return ctx.status;
}

wlf_status wlf_run_steps(const wlf_engine *engine, const wlf_public_key *key, uint32_t leaf,
                         uint16_t index, uint8_t start, uint8_t stop, uint8_t *value) {
  wlf_context ctx;
  wlf_chain chain = {.value = value, .index = index, .start = start, .stop = stop};
  if (wlf_context_init(&ctx, engine, key, NULL) == WLF_OK) {
    ctx.layer = key->params.d - 1u;
    wlf_chains(&ctx, leaf, &chain, 1);
  }
  return ctx.status;
}
