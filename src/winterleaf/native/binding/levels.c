/* Levels on their own, which `hw run` measures and `spatial run` calls. They are not public API. */
#include "levels.h"

#include "core/ots_secret.h"
#include "core/slh_dsa_sign.h"
#include "core/xmss_hash.h"

wlf_status wlf_run_chain(const wlf_engine *engine, const wlf_private_key *key, uint8_t *value) {
  wlf_context ctx;
  wlf_chains chain = {.count = 1, .values = value};
  if (wlf_context_init(&ctx, engine, &key->pub, key) == WLF_OK) wlf_advance_chains(&ctx, &chain);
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
    wlf_xmss_keyed(&ctx, (wlf_function)function, hash_key, data, size, out);
  }
  return ctx.status;
}

wlf_status wlf_run_message(const wlf_engine *engine, const wlf_public_key *key, const uint8_t *r,
                           uint64_t index, const uint8_t *message, size_t size, uint8_t *digest) {
  wlf_context ctx;
  wlf_hash_stream stream;
  if (wlf_context_init(&ctx, engine, key, NULL) == WLF_OK) {
    wlf_public(&ctx)->message_begin(&ctx, &stream, r, index);
    wlf_hash_update(&ctx, &stream, message, size);
    wlf_hash_finish(&ctx, &stream, digest);
  }
  return ctx.status;
}

wlf_status wlf_run_steps(const wlf_engine *engine, const wlf_public_key *key, uint32_t leaf,
                         uint16_t index, uint8_t start, uint8_t stop, uint8_t *value) {
  wlf_context ctx;
  WLF_ALIGNED uint8_t adrs[WLF_ADRS_BYTES];
  if (wlf_context_init(&ctx, engine, key, NULL) != WLF_OK) return ctx.status;
  wlf_enter_tree(&ctx, key->params.d - 1u, 0);
  for (uint32_t step = start; step < stop; step++) {
    wlf_xmss_adrs(&ctx, (wlf_tree_id){WLF_ADRS_OTS, leaf}, index, step, adrs);
    wlf_xmss_thash(&ctx, WLF_F, adrs, value, value);
  }
  return ctx.status;
}

typedef struct counting {
  wlf_engine engine;
  uint32_t steps;
} counting;

static void count_chains(wlf_context *ctx, wlf_chains *chains) {
  wlf_chains same = *chains;
  for (uint32_t i = 0; i < same.count; i++) {
    wlf_steps steps = wlf_next_steps(ctx, &same, i);
    ((counting *)ctx->engine)->steps += steps.stop - steps.start;
  }
  wlf_public(ctx)->chains(ctx, chains);
}

static wlf_status bind_counting(wlf_context *ctx, const wlf_engine *engine) {
  wlf_status status = wlf_engine_portable()->bind(ctx, engine);
  ctx->levels.chains = count_chains;
  return status;
}

uint32_t wlf_count_steps(const wlf_public_key *key, const uint8_t *message, size_t message_size,
                         const uint8_t *signature, size_t signature_size) {
  counting counter = {.engine = {"counting", bind_counting}};
  wlf_verdict verdict =
      wlf_verify(&counter.engine, key, message, message_size, signature, signature_size);
  return verdict == WLF_VALID ? counter.steps : 0;
}

wlf_status wlf_run_unchecked(const wlf_engine *engine, const wlf_private_key *key,
                             const uint8_t *digest, uint8_t *signature) {
  wlf_context ctx;
  if (wlf_context_init(&ctx, engine, &key->pub, key) == WLF_OK) {
    wlf_slh_dsa_sign_digest(&ctx, NULL, digest, signature, false);
  }
  return ctx.status;
}
