/* One layer of a signature, at any leaf of any tree: its cutting into batches, and its path.
 * batch.c proves the calls on each batch, from what is checked here. */
#include "core/tree.h"
#include "core/wots.h"
#include "tests/proofs/c/jobs.h"

static uint32_t folded;

wlf_digits wlf_wots_digits(const wlf_context *ctx, const uint8_t *digest) {
  READABLE(digest, ctx->params->n);
  return (wlf_digits){digest, ANY(uint32_t)};
}

void wlf_wots_walk(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count, uint8_t *values,
                   const wlf_digits *from, const wlf_digits *to) {
  uint32_t len = ctx->params->len;
  PROVE(first == folded && first < len && count == WLF_MIN(len - first, WLF_BATCH));
  WRITABLE(values, WLF_BATCH * WLF_VALUE_BYTES);
}

void wlf_ltree_add_instead(wlf_context *ctx, wlf_ltree *ltree, uint32_t leaf, uint32_t first,
                           size_t count, uint8_t *values) {
  wlf_wots_walk(ctx, leaf, first, count, values, NULL, NULL);
  folded += count;
}

int main(void) {
  wlf_params params = any_set();
  uint32_t leaf;
  ASSUME(leaf >> params.tree_height == 0);
  wlf_context ctx = {.params = &params, .levels.nodes = check_nodes};
  wlf_root_from_signature(&ctx, leaf, any_bytes(wlf_layer_bytes(&params)), any_bytes(params.n));
  PROVE(folded == params.len);
  COVER(leaf + 1 == UINT32_C(1) << params.tree_height && params.tree_height >= 10);
}
