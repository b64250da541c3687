/* An engine that checks each job against what levels.h promises it. */
#ifndef WLF_FORMAL_JOBS_H
#define WLF_FORMAL_JOBS_H

#include "tests/proofs/c/any.h"

static void check_chains(wlf_context *ctx, uint32_t leaf, const wlf_chain *jobs, size_t count) {
  wlf_params p = *ctx->params;
  PROVE(count <= WLF_BATCH);
  for (size_t i = 0; i < WLF_BATCH && i < count; i++) {
    wlf_chain chain = jobs[i];
    WRITABLE(chain.value, p.n);
    PROVE(chain.index < p.len && chain.start <= chain.stop && chain.stop >> p.log_w == 0);
  }
}

static void check_nodes(wlf_context *ctx, wlf_site site, const wlf_node *jobs, size_t count) {
  wlf_params p = *ctx->params;
  uint32_t width = site.type == WLF_ADRS_LTREE ? p.len : UINT32_C(1) << p.tree_height;
  PROVE(count <= WLF_BATCH);
  for (size_t i = 0; i < WLF_BATCH && i < count; i++) {
    wlf_node node = jobs[i];
    READABLE(node.left, p.n), READABLE(node.right, p.n), WRITABLE(node.parent, p.n);
    PROVE((uint64_t)node.index << (node.height + 1) < width);
  }
}

#endif
