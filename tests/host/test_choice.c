/* The choice of engine, on a CPU whose fastest engines are faulty. This file stands in for the
 * library's list of engines. */
#include "core/levels.h"
#include "engines/cpu.h"
#include "engines/portable/portable.h"
#include "tests/support/fixture.h"

/* Each does its work on the level below, then gets one bit of its last result wrong. */

static void absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, const uint8_t *blocks,
                   size_t count) {
  wlf_portable_absorb(ctx, hash, state, blocks, count);
  if (count > 2) state->sha256[0] ^= 1; /* only a message is so long */
}

static void secrets(wlf_context *ctx, wlf_chains *batch) {
  if (batch->derive) wlf_secret(ctx)->secrets(ctx, batch);
  wlf_public(ctx)->chains(ctx, batch);
  if (batch->to) batch->values[batch->count * ctx->params->n - 1] ^= 1; /* only in signing */
}

static void chains(wlf_context *ctx, wlf_chains *batch) {
  wlf_public(ctx)->chains(ctx, batch);
  if (batch->from) batch->values[batch->count * ctx->params->n - 1] ^= 1; /* only in verifying */
}

static void nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *jobs, size_t count) {
  wlf_public(ctx)->nodes(ctx, tree, jobs, count);
  if (tree.type == WLF_ADRS_TREE) jobs[count - 1].parent[0] ^= 1;
}

static void leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out) {
  for (uint32_t i = 0; i < count; i++)
    wlf_secret(ctx)->leaf(ctx, first + i, out + i * ctx->params->n);
  out[count * ctx->params->n - 1] ^= 1;
}

static void roots(wlf_context *ctx, const wlf_signed_digest *b, size_t count, uint8_t *scratch) {
  (void)scratch;
  for (size_t i = 0; i < count; i++) wlf_follow_layer(ctx, b[i].leaf, b[i].layer, b[i].node);
  b[count - 1].node[0] ^= 1;
}

typedef struct trial {
  wlf_engine engine;
  wlf_levels levels;
} trial;

static unsigned binds;

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) {
  binds++;
  ctx->levels = ((const trial *)engine)->levels;
  if (!ctx->levels.absorb) ctx->levels.absorb = wlf_portable_levels(ctx).absorb;
  return WLF_OK;
}

static wlf_status refuse(wlf_context *ctx, const wlf_engine *engine) {
  (void)ctx, (void)engine;
  return WLF_ERR_UNSUPPORTED;
}

static const trial faulty[] = {
    {{"absent", refuse}, {0}},
    {{"absorb", bind}, {.absorb = absorb}},
    {{"secrets", bind}, {.chains = secrets, .derives = true}},
    {{"chains", bind}, {.chains = chains}},
    {{"nodes", bind}, {.nodes = nodes}},
    {{"leaves", bind}, {.leaves = leaves}},
    {{"roots", bind}, {.whole.roots = roots}},
};
static const trial sound = {{"sound", bind}, {0}};

static const wlf_engine *ranking[WLF_COUNT(faulty) + 2];

const wlf_engine *const *wlf_cpu_engines(void) { return ranking; }

const wlf_engine *const *wlf_cpu_ranking(wlf_family family) {
  (void)family;
  return ranking;
}

static const wlf_engine *best_for(wlf_family family) {
  wlf_params params = smallest_set(family, 10, 16);
  return wlf_engine_best(&params);
}

int main(void) {
  for (size_t i = 0; i < WLF_COUNT(faulty); i++) ranking[i] = &faulty[i].engine;
  CHECK(best_for(WLF_SHA2_256) == wlf_engine_portable());

  ranking[WLF_COUNT(faulty)] = &sound.engine;
  for (wlf_family family = WLF_SHA2_512; family < WLF_FAMILIES; family++) {
    CHECK(best_for(family) == &sound.engine);
  }

  binds = 0;
  CHECK(best_for(WLF_SHA2_512) == &sound.engine && binds == 0); /* it is tested once */
}
