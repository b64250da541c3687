/* The hardware's levels, and which of them a design gives to a key. */
#ifndef WLF_ENGINES_MMIO_LEVELS_H
#define WLF_ENGINES_MMIO_LEVELS_H

#include "engines/mmio/bus.h"

enum { LEVEL_HASH = 1, LEVEL_KEYED, LEVEL_CHAIN, LEVEL_LEAF };
enum { MOST_CHAINS = 256 };

void wlf_mmio_absorb(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks, size_t count);
void wlf_mmio_padded(wlf_context *ctx, wlf_function function, const uint8_t *key,
                     const uint8_t *data, size_t size, uint8_t *out);
void wlf_mmio_keyed(wlf_context *ctx, wlf_function function, const uint8_t *key,
                    const uint8_t *data, size_t size, uint8_t *out);
void wlf_mmio_masked(wlf_context *ctx, wlf_function function, uint8_t *adrs, uint8_t *values,
                     uint8_t *out);
void wlf_mmio_secrets(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count, uint8_t *out);
void wlf_mmio_chains(wlf_context *ctx, uint32_t leaf, const wlf_chain *jobs, size_t count);
void wlf_mmio_nodes(wlf_context *ctx, wlf_site site, const wlf_node *jobs, size_t count);
void wlf_mmio_leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out);

/* A key that the top rungs cannot serve, by its w or its derivation, goes to those below. */
INLINE wlf_levels wlf_mmio_levels(const wlf_context *ctx, uint32_t features) {
  uint32_t level = GET(FEATURES_LEVEL, features);
  bool derives = level >= LEVEL_KEYED && ctx->secret && ctx->secret->derivation == WLF_SP800_208;
  bool same_w = GET(FEATURES_LOG_W, features) == wlf_set(ctx)->log_w;
  return (wlf_levels){
      .owner = ctx->levels.owner,
      .absorb = wlf_mmio_absorb,
      .keyed = level >= LEVEL_KEYED ? wlf_mmio_keyed : wlf_mmio_padded,
      .masked = level >= LEVEL_KEYED ? wlf_mmio_masked : NULL,
      .secrets = derives ? wlf_mmio_secrets : NULL,
      .chains = level >= LEVEL_CHAIN && wlf_set(ctx)->len <= MOST_CHAINS ? wlf_mmio_chains : NULL,
      .nodes = level >= LEVEL_LEAF ? wlf_mmio_nodes : NULL,
      .leaves = derives && same_w ? wlf_mmio_leaves : NULL,
  };
}

/* Refuses the context's key, or makes the device its own. */
wlf_status wlf_mmio_claim(wlf_context *ctx, const wlf_engine *engine);

#endif
