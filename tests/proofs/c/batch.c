/* Any batch of a signature's chains, under any set and digest: their digits, and their fold into
 * the L-tree. hash.c proves a job that no engine takes. */
#include "core/tree.h"
#include "core/wots.h"
#include "tests/proofs/c/jobs.h"

int main(void) {
  wlf_params params = any_set();
  wlf_context ctx = {.params = &params, .levels = {.chains = check_chains, .nodes = check_nodes}};
  uint32_t leaf, first;
  ASSUME(first < params.len && first % WLF_BATCH == 0);
  size_t count = WLF_MIN(params.len - first, WLF_BATCH);

  uint8_t values[WLF_BATCH * WLF_VALUE_BYTES];
  wlf_digits digits = {any_bytes(params.n), ANY(uint32_t)};
  wlf_ltree ltree;
  wlf_wots_recover(&ctx, leaf, first, count, values, &digits);
  wlf_ltree_add(&ctx, &ltree, leaf, first, count, values);
  COVER(first + count == params.len && params.len > 50);
}
