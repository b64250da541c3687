/* The levels that the builds of lanes.c define. */
#ifndef WLF_ENGINES_LANES_H
#define WLF_ENGINES_LANES_H

#include "core/xmss_kernel.h"

/* Declares one instruction set's builds, and defines `table` as their list by family. */
#define WLF_LANES_TABLE(table, isa)                                                               \
  extern const wlf_levels wlf_##isa##_sha2_256, wlf_##isa##_sha2_512, wlf_##isa##_shake_256,      \
      wlf_##isa##_shake_512, wlf_##isa##_sha2_192, wlf_##isa##_shake256_256,                      \
      wlf_##isa##_shake256_192, wlf_##isa##_keccak400_256;                                        \
  static const wlf_levels *const table[] = {&wlf_##isa##_sha2_256,     &wlf_##isa##_sha2_512,     \
                                            &wlf_##isa##_shake_256,    &wlf_##isa##_shake_512,    \
                                            &wlf_##isa##_sha2_192,     &wlf_##isa##_shake256_256, \
                                            &wlf_##isa##_shake256_192, &wlf_##isa##_keccak400_256}

/* Declares one instruction set's builds for its SHA-256 instructions. */
#define WLF_STREAMS(isa)                        \
  extern const wlf_levels wlf_##isa##_sha2_256; \
  wlf_absorber wlf_##isa##_absorb;              \
  wlf_pair_absorber wlf_##isa##_absorb_pair

/* Adds a build's levels to those bound so far. */
static inline void wlf_lanes_bind(wlf_context *ctx, const wlf_levels *lanes) {
  ctx->levels.chains = lanes->chains;
  ctx->levels.nodes = lanes->nodes;
  ctx->levels.whole.roots = lanes->whole.roots;
  ctx->levels.derives = wlf_xmss_can_derive(ctx);
  if (ctx->levels.derives) ctx->levels.leaves = lanes->leaves;
}

#endif
