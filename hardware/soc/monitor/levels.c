#include "soc/monitor/levels.h"

#include "core/ots_secret.h"
#include "core/xmss_hash.h"
#include "engines/portable/portable.h"
#include "soc/runtime/soc.h"

enum { BLOCK, PRF, F, H, CHAIN, LEAF };

static void run(wlf_context *ctx, unsigned level, uint8_t *value) {
  static WLF_ALIGNED uint8_t zeroes[WLF_MAX(2 * WLF_VALUE_BYTES, WLF_BLOCK_BYTES)];
  size_t n = wlf_set(ctx)->n;
  wlf_chains chain = {.count = 1, .values = value};
  wlf_hash_state state;
  wlf_zero(value, n);
  switch (level) {
    case BLOCK:
      wlf_hash_start(wlf_set(ctx)->hash, &state);
      wlf_absorb(ctx, wlf_set(ctx)->hash, &state, zeroes, 1);
      wlf_copy(value, &state, n);
      break;
    case PRF:
      wlf_xmss_keyed(ctx, WLF_PRF, ctx->key->pub_seed, zeroes, WLF_ADRS_BYTES, value);
      break;
    case F: wlf_xmss_keyed(ctx, WLF_F, zeroes, zeroes, n, value); break;
    case H: wlf_xmss_keyed(ctx, WLF_H, zeroes, zeroes, 2 * n, value); break;
    case CHAIN: wlf_advance_chains(ctx, &chain); break;
    default: wlf_leaves(ctx, 0, 1, value);
  }
}

wlf_status run_level(const wlf_engine *engine, const wlf_params *params, uint8_t *buffer,
                     uint64_t *start) {
  unsigned level = buffer[0];
  wlf_private_key key;
  wlf_context ctx;
  wlf_private_key_init(&key, params, WLF_SP800_208, buffer + 1, 3u * params->n);
  if (wlf_context_init(&ctx, engine, &key.pub, &key) != WLF_OK) return ctx.status;
  run(&ctx, level == LEAF ? CHAIN : level, buffer);
  *start = soc_cycles();
  run(&ctx, level, buffer);
  return ctx.status;
}

#ifndef WLF_FIXED_ENGINE

/* Through the stream that hashes messages, as a library's general hash function would. */
static void any_length(wlf_context *ctx, wlf_function function, const uint8_t *key,
                       const uint8_t *data, size_t size, uint8_t *out) {
  WLF_ALIGNED uint8_t prefix[WLF_VALUE_BYTES];
  wlf_hash_stream stream;
  wlf_hash_begin(ctx, &stream);
  wlf_to_byte(prefix, function, wlf_set(ctx)->padding);
  wlf_hash_update(ctx, &stream, prefix, wlf_set(ctx)->padding);
  wlf_hash_update(ctx, &stream, key, wlf_set(ctx)->n);
  wlf_hash_update(ctx, &stream, data, size);
  wlf_hash_finish(ctx, &stream, out);
}

/* The core's own keyed hash, with a copy of the key, which it does not know for PUB_SEED. */
static void fixed_length(wlf_context *ctx, wlf_function function, const uint8_t *key,
                         const uint8_t *data, size_t size, uint8_t *out) {
  WLF_ALIGNED uint8_t copy[WLF_VALUE_BYTES];
  wlf_copy(copy, key, wlf_set(ctx)->n);
  const void *kernel = ctx->levels.kernel;
  ctx->levels.kernel = NULL;
  wlf_xmss_keyed(ctx, function, copy, data, size, out);
  ctx->levels.kernel = kernel;
}

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine);

static const wlf_engine slower[] = {{"any length", bind}, {"fixed length", bind}, {"cached", bind}};

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) {
  static const wlf_xmss_kernel kernels[] = {{.keyed = any_length}, {.keyed = fixed_length}, {0}};
  ctx->levels = (wlf_levels){.absorb = wlf_portable_absorb, .kernel = &kernels[engine - slower]};
  return WLF_OK;
}

const wlf_engine *with_optimisations(unsigned count) {
  return count < WLF_COUNT(slower) ? &slower[count] : wlf_engine_portable();
}

#endif
