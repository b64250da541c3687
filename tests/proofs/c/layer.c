/* One layer of a signature, at any leaf of any tree: its cutting into batches, and its path.
 * batch.c proves the calls on each batch, from what is checked here. */
#include "core/xmss_ltree.h"
#include "core/xmss_verify.h"
#include "tests/proofs/c/jobs.h"

static uint32_t added;

static void check_batch(wlf_context *ctx, wlf_chains *batch) {
  uint32_t len = ctx->params->len, first = batch->first;
  PROVE(first == added && first < len && batch->count == WLF_MIN(len - first, WLF_BATCH));
  WRITABLE(batch->values, WLF_BATCH * WLF_VALUE_BYTES);
  READABLE(batch->from, ctx->params->n);
}

void wlf_ltree_add(wlf_context *ctx, wlf_ltree *ltree, const wlf_chains *ends) {
  check_batch(ctx, (wlf_chains *)ends);
  added += ends->count;
}

int main(void) {
  wlf_params params = any_set();
  uint32_t leaf;
  ASSUME(leaf >> params.tree_height == 0);
  wlf_context ctx = {.params = &params, .levels = {.chains = check_batch, .nodes = check_nodes}};
  wlf_shape shape = wlf_xmss_shape(&params, 0);
#ifndef WLF_FIXED_FAMILY
  ctx.shape = shape;
#endif
  wlf_xmss_public.root_from_layer(&ctx, leaf, any_bytes(shape.bytes), any_bytes(params.n));
  PROVE(added == params.len);
  COVER(leaf + 1 == UINT32_C(1) << params.tree_height && params.tree_height >= 10);
}
