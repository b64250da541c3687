/* The levels that the builds of lanes.c define. */
#ifndef WLF_ENGINES_LANES_H
#define WLF_ENGINES_LANES_H

#include "core/context.h"

/* A table lists one instruction set's builds by family. It has NULL where there is none. */
typedef const wlf_levels *const wlf_builds[WLF_FAMILIES];

/* clang-format off */
#define WLF_SHA256_BUILDS(each, isa)              \
  each(isa, sha2_256, SHA2_256)                   \
  each(isa, sha2_192, SHA2_192)                   \
  each(isa, lms_sha256_m32, LMS_SHA256_M32)       \
  each(isa, lms_sha256_m24, LMS_SHA256_M24)       \
  each(isa, slh_dsa_sha2_128, SLH_DSA_SHA2_128)   \
  WLF_TWO_HASHES_BUILDS(each, isa)
#define WLF_TWO_HASHES_BUILDS(each, isa)          \
  each(isa, slh_dsa_sha2_192, SLH_DSA_SHA2_192)   \
  each(isa, slh_dsa_sha2_256, SLH_DSA_SHA2_256)
#define WLF_SHAKE_BUILDS(each, isa)               \
  each(isa, shake_256, SHAKE_256)                 \
  each(isa, shake_512, SHAKE_512)                 \
  each(isa, shake256_256, SHAKE256_256)           \
  each(isa, shake256_192, SHAKE256_192)           \
  each(isa, lms_shake_m32, LMS_SHAKE_M32)         \
  each(isa, lms_shake_m24, LMS_SHAKE_M24)         \
  each(isa, slh_dsa_shake_128, SLH_DSA_SHAKE_128) \
  each(isa, slh_dsa_shake_192, SLH_DSA_SHAKE_192) \
  each(isa, slh_dsa_shake_256, SLH_DSA_SHAKE_256)
#define WLF_ALL_BUILDS(each, isa)                 \
  WLF_SHA256_BUILDS(each, isa)                    \
  WLF_SHAKE_BUILDS(each, isa)                     \
  each(isa, sha2_512, SHA2_512)                   \
  each(isa, keccak400_256, KECCAK400_256)
/* clang-format on */

#define WLF_DECLARE_BUILD(isa, name, family) extern const wlf_levels wlf_##isa##_##name;
#define WLF_LIST_BUILD(isa, name, family) [WLF_##family] = &wlf_##isa##_##name,

/* Defines the table `<isa>_builds`. `which` names a list, as in cmake/lanes.cmake. */
#define WLF_BUILDS(isa, which)                                                    \
  WLF_##which##_BUILDS(WLF_DECLARE_BUILD, isa) static wlf_builds isa##_builds = { \
      WLF_##which##_BUILDS(WLF_LIST_BUILD, isa)}

/* Adds a build's levels to those bound so far. With none, the scheme's own code serves. */
static inline void wlf_lanes_bind(wlf_context *ctx, const wlf_levels *lanes) {
  if (!lanes) return;
  if (lanes->nodes) ctx->levels.nodes = lanes->nodes;
  if (!lanes->chains) return;
  ctx->levels.chains = lanes->chains;
  ctx->levels.whole.roots = lanes->whole.roots;
  ctx->levels.kernel = lanes->kernel;
  ctx->levels.derives = wlf_can_derive(ctx);
  if (ctx->levels.derives) ctx->levels.leaves = lanes->leaves;
}

/* `nodes` on two builds. The top of a tree, and a path, have few nodes of one height. So the build
 * with 16 lanes takes rows while they are full and span at most two heights, and one with fewer
 * lanes takes the rest. */
static inline void wlf_split_nodes(const wlf_levels *wide, const wlf_levels *narrow,
                                   wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes,
                                   size_t count) {
  size_t full = 0;
  while (count - full >= 16 && nodes[full + 15].height <= nodes[full].height + 1) full += 16;
  if (full > 0) wide->nodes(ctx, tree, nodes, full);
  if (full < count) narrow->nodes(ctx, tree, nodes + full, count - full);
}

#endif
