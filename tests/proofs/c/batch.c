/* Any batch of a signature's chains, under any set and digest: their digits, and their way into
 * the L-tree. hash.c proves a job that no engine takes. */
#include "core/xmss_ltree.h"
#include "tests/proofs/c/jobs.h"

int main(void) {
  wlf_params params = any_set();
  wlf_context ctx = {.params = &params, .levels = {.chains = check_chains, .nodes = check_nodes}};
  ctx.shape = wlf_xmss_shape(&params, 0);
  uint8_t values[WLF_BATCH * WLF_VALUE_BYTES];
  wlf_chains batch = {ANY(uint32_t), ANY(uint32_t),       0,
                      values,        any_bytes(params.n), .checksum = ANY(uint32_t)};
  ASSUME(batch.first < params.len && batch.first % WLF_BATCH == 0);
  ASSUME(batch.checksum <= batch.first << params.log_w); /* each digit has added less than w */
  PROVE(wlf_next_batch(&ctx, &batch));

  wlf_ltree ltree;
  wlf_advance_chains(&ctx, &batch);
  wlf_ltree_add(&ctx, &ltree, &batch);
  PROVE(batch.checksum <= (batch.first + batch.count) << params.log_w);
  COVER(batch.first + batch.count == params.len && params.len > 50);
}
