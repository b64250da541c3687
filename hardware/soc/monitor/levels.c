#include "soc/monitor/levels.h"

#include "core/ots_secret.h"
#include "core/xmss_hash.h"
#include "engines/portable/portable.h"
#include "engines/unroll.h"
#include "soc/runtime/soc.h"

/* They lie on the stack with the context, since data elsewhere may share its lines of the cache. */
typedef struct operands {
  WLF_ALIGNED uint8_t value[WLF_VALUE_BYTES];
  uint8_t zeroes[WLF_MAX(2 * WLF_VALUE_BYTES, WLF_BLOCK_BYTES)];
} operands;

typedef void level(wlf_context *ctx, operands *x);

static void level_block(wlf_context *ctx, operands *x) {
  wlf_hash_state state;
  wlf_hash_start(wlf_set(ctx)->hash, &state);
  wlf_absorb(ctx, wlf_set(ctx)->hash, &state, x->zeroes, 1);
  wlf_copy(x->value, &state, wlf_set(ctx)->n);
}

static void level_prf(wlf_context *ctx, operands *x) {
  wlf_xmss_keyed(ctx, WLF_PRF, ctx->key->pub_seed, x->zeroes, WLF_ADRS_BYTES, x->value);
}

static void level_f(wlf_context *ctx, operands *x) {
  wlf_xmss_keyed(ctx, WLF_F, x->zeroes, x->zeroes, wlf_set(ctx)->n, x->value);
}

static void level_h(wlf_context *ctx, operands *x) {
  wlf_xmss_keyed(ctx, WLF_H, x->zeroes, x->zeroes, 2u * wlf_set(ctx)->n, x->value);
}

static void level_chain(wlf_context *ctx, operands *x) {
  wlf_advance_chains(ctx, &(wlf_chains){.count = 1, .values = x->value});
}

static void level_leaf(wlf_context *ctx, operands *x) { wlf_leaves(ctx, 0, 1, x->value); }

/* The first run loads the seeds, the second fills the caches, and the third counts. The loop is
 * here, since a caller's code between the runs could push theirs out of the cache. */
__attribute__((noinline)) static uint32_t time_level(wlf_context *ctx, level *timed, operands *x) {
  level *const warming = timed == level_leaf ? level_chain : timed;
  level *const runs[] = {warming, warming, timed};
  uint32_t cycles = 0;
  ROLLED for (size_t i = 0; i < WLF_COUNT(runs); i++) {
    level *run = runs[i];
    wlf_zero(x->value, wlf_set(ctx)->n);
    uint32_t start = SOC->cycles_low;
    run(ctx, x);
    cycles = SOC->cycles_low - start;
  }
  return cycles;
}

wlf_status run_level(const wlf_engine *engine, const wlf_params *params, uint8_t *buffer,
                     uint64_t *cycles) {
  static level *const levels[] = {level_block, level_prf,   level_f,
                                  level_h,     level_chain, level_leaf};
  if (buffer[0] >= WLF_COUNT(levels)) return WLF_ERR_ARGUMENT;
  wlf_private_key key;
  wlf_context ctx;
  operands x = {0};
  wlf_private_key_init(&key, params, WLF_SP800_208, buffer + 1, wlf_seed_bytes(params));
  if (wlf_context_init(&ctx, engine, &key.pub, &key) != WLF_OK) return ctx.status;
  *cycles = time_level(&ctx, levels[buffer[0]], &x);
  wlf_copy(buffer, x.value, params->n);
  return ctx.status;
}

#ifndef WLF_FIXED_ENGINE

/* Through the stream that hashes messages, as a library's general hash function would. */
static void any_length(wlf_context *ctx, wlf_function function, const uint8_t *key,
                       const uint8_t *data, size_t size, uint8_t *out) {
  WLF_ALIGNED uint8_t prefix[WLF_VALUE_BYTES];
  wlf_hash_stream stream;
  wlf_hash_begin(&stream, wlf_set(ctx)->hash);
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
