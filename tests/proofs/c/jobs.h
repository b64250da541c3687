/* An engine that checks each job against what engine.h promises it. */
#ifndef WLF_FORMAL_JOBS_H
#define WLF_FORMAL_JOBS_H

#include "core/ots_chains.h"
#include "core/xmss_kernel.h"
#include "tests/proofs/c/any.h"

static void check_chains(wlf_context *ctx, wlf_chains *batch) {
  wlf_params p = *ctx->params;
  PROVE(batch->count <= WLF_BATCH && batch->first + batch->count <= p.len);
  for (uint32_t i = 0; i < WLF_BATCH && i < batch->count; i++) {
    wlf_steps steps = wlf_next_steps(ctx, batch, i);
    WRITABLE(batch->values + i * p.n, p.n);
    PROVE(steps.start <= steps.stop && steps.stop >> p.log_w == 0);
  }
}

static void check_nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *jobs, size_t count) {
  wlf_params p = *ctx->params;
  uint32_t width = tree.type == WLF_ADRS_LTREE ? p.len : UINT32_C(1) << p.tree_height;
  PROVE(count <= WLF_BATCH);
  for (size_t i = 0; i < WLF_BATCH && i < count; i++) {
    wlf_node node = jobs[i];
    READABLE(node.left, p.n), READABLE(node.right, p.n), WRITABLE(node.parent, p.n);
    PROVE((uint64_t)node.index << (node.height + 1) < width);
  }
}

#endif
