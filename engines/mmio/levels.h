/* Which levels a design gives to a key. */
#ifndef WLF_ENGINES_MMIO_LEVELS_H
#define WLF_ENGINES_MMIO_LEVELS_H

#include "engines/mmio/checked.h"
#include "engines/mmio/commands.h"
#include "engines/mmio/feed.h"
#include "engines/mmio/hashes.h"
#include "engines/mmio/mote.h"
#include "engines/mmio/operations.h"
#include "engines/mmio/stream.h"
#include "engines/mmio/streamed.h"
#include "engines/mmio/tree.h"
#include "engines/portable/portable.h"

enum { MOST_CHAINS = (WLF_COMMAND_INDEX_MASK >> WLF_COMMAND_INDEX_SHIFT) + 1 };

/* Feeding chains needs polling, so a CPU that sleeps gives a command for each instead. */
INLINE bool sleeps(const wlf_context *ctx) {
#ifdef WLF_FIXED_ENGINE
  return (void)ctx, false;
#else
  return device_of(ctx) && device_of(ctx)->sleep;
#endif
}

/* A set that only a design with LMS or SLH-DSA has. There is no command for its single hashes.
 * Where SLH-DSA takes SHA-512, only its chains are SHA-256's. */
INLINE wlf_levels wlf_mmio_laid_out_levels(const wlf_context *ctx, uint32_t features) {
  const wlf_params *p = wlf_set(ctx);
  bool is_whole = p->hash != WLF_SHA512 && (p->scheme != WLF_HSS || p->standard);
  bool has_nodes = is_whole && level_of(features) >= WLF_LEVEL_LEAF && !only_verifies(features);
  bool has_chains =
      only_verifies(features) ? p->hash == WLF_SHA512 : largest_shape(ctx).len <= MOST_CHAINS;
  return (wlf_levels){
      .absorb = compresses(features, p) ? wlf_mmio_absorb : wlf_portable_levels(ctx).absorb,
      .chains = has_chains ? wlf_mmio_chains : NULL,
      .nodes = has_nodes ? wlf_mmio_nodes : NULL,
      .leaves = has_nodes && wlf_can_derive(ctx) && has_w(features, ctx) ? wlf_mmio_leaves : NULL,
      .whole.tree = is_whole && builds_trees(features, ctx) ? wlf_mmio_tree : NULL,
      .whole.signing = is_whole && signs(features, ctx) ? &wlf_mmio_checked_signing : NULL,
      .whole.verifying = is_whole && verifies(features, ctx) ? &wlf_mmio_streamed_verifying : NULL,
      .owner = ctx->levels.owner,
  };
}

/* A key that the top levels cannot serve, by its w, its height or its derivation, goes to those
 * below. Where no command takes a hash's state, software hashes a message that is not part of a
 * whole operation. */
INLINE wlf_levels wlf_mmio_levels(const wlf_context *ctx, uint32_t features) {
  static const wlf_xmss_kernel padded = {.keyed = wlf_mmio_padded};
  static const wlf_xmss_kernel keyed = {wlf_mmio_keyed, wlf_mmio_thash, wlf_mmio_secrets};
  const wlf_params *p = wlf_set(ctx);
  uint32_t level = level_of(features);
  if (is_laid_out(p) && has_hash(features, p)) return wlf_mmio_laid_out_levels(ctx, features);
  if (p->scheme > WLF_XMSSMT) { /* the design lacks the scheme, but has its hash */
    return (wlf_levels){.absorb = wlf_mmio_absorb, .owner = ctx->levels.owner};
  }
  if (is_mote(features)) return wlf_mote_levels(ctx);
  if (level == WLF_LEVEL_STREAM) {
    wlf_levels levels = wlf_portable_levels(ctx);
    levels.owner = ctx->levels.owner;
    levels.leaves = wlf_stream_leaves, levels.whole.tree = wlf_stream_tree;
    levels.whole.signing = &wlf_mmio_signing, levels.whole.verifying = &wlf_mmio_verifying;
#ifndef WLF_FIXED_FAMILY
    levels.whole.roots = wlf_stream_roots;
#endif
    return levels;
  }
  bool feeds = level == WLF_LEVEL_LEAF && has_w(features, ctx) && !sleeps(ctx);
  return (wlf_levels){
      .absorb = compresses(features, p) ? wlf_mmio_absorb : wlf_portable_levels(ctx).absorb,
      .chains = level >= WLF_LEVEL_CHAIN && p->len <= MOST_CHAINS ? wlf_mmio_chains : NULL,
      .nodes = level >= WLF_LEVEL_LEAF ? wlf_mmio_nodes : NULL,
      .leaves = derives_secrets(features, ctx) && has_w(features, ctx) ? wlf_mmio_leaves : NULL,
      .kernel = level >= WLF_LEVEL_KEYED ? &keyed : &padded,
      .whole.tree = builds_trees(features, ctx) ? wlf_mmio_tree : NULL,
      .whole.signing = signs(features, ctx)
                           ? (checks(features) ? &wlf_mmio_checked_signing : &wlf_mmio_signing)
                       : feeds && derives_secrets(features, ctx) ? &wlf_mmio_fed_signing
                                                                 : NULL,
      .whole.verifying = verifies(features, ctx) ? &wlf_mmio_verifying
                         : feeds                 ? &wlf_mmio_fed_verifying
                                                 : NULL,
      .owner = ctx->levels.owner,
      .keeps_secrets = true,
  };
}

/* Refuses the context's key, or makes the device its own. */
wlf_status wlf_mmio_claim(wlf_context *ctx, const wlf_engine *engine);

#endif
