#include "core/lms_ots.h"

#include "core/lms_hash.h"
#include "core/ots_chains.h"

void wlf_lmots_candidate(wlf_context *ctx, wlf_hash_stream *stream, uint32_t q,
                         const uint8_t *signature, uint8_t *node) {
  size_t n = wlf_set(ctx)->n;
  const uint8_t *y = signature + wlf_shape_of(ctx).values_at;
  WLF_ALIGNED uint8_t values[WLF_BATCH * WLF_VALUE_BYTES];
  wlf_chains chains = {.leaf = q, .values = values, .from = node};
  wlf_lms_begin(ctx, stream, wlf_lms_identifier(ctx), q, WLF_D_PBLC);
  while (wlf_next_batch(ctx, &chains)) {
    size_t size = (size_t)wlf_batch_size(&chains) * n;
    wlf_copy(values, y + chains.first * n, size);
    wlf_advance_chains(ctx, &chains);
    wlf_hash_update(ctx, stream, values, size);
  }
  wlf_hash_finish(ctx, stream, node);
}
