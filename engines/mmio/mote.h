/* The mote's levels, and which of them it gives to a key. */
#ifndef WLF_ENGINES_MMIO_MOTE_H
#define WLF_ENGINES_MMIO_MOTE_H

#include "engines/mmio/bus.h"

void wlf_mote_absorb(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks, size_t count);
void wlf_mote_keyed(wlf_context *ctx, wlf_function function, const uint8_t *key,
                    const uint8_t *data, size_t size, uint8_t *out);
void wlf_mote_chains(wlf_context *ctx, uint32_t leaf, const wlf_chain *jobs, size_t count);
void wlf_mote_wots(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count, uint8_t *values,
                   const uint8_t *from, const uint8_t *to);
void wlf_mote_nodes(wlf_context *ctx, wlf_site site, const wlf_node *jobs, size_t count);

static inline bool wlf_is_mote(uint32_t features) { return GET(FEATURES_HASH, features) == 3; }

/* The mote's own addresses have no layer and no tree, and 16 bits for a leaf. */
static inline bool wlf_mote_addresses(const wlf_params *p) { return p->d == 1 && p->h <= 16; }

static inline bool wlf_mote_does_wots(const wlf_context *ctx) {
  return wlf_mote_addresses(wlf_set(ctx)) && wlf_set(ctx)->log_w == 4 &&
         (!ctx->secret || ctx->secret->derivation == WLF_SP800_208);
}

/* Plain hashing serves any set, but cannot reach the sideload port. */
static inline bool wlf_mote_serves(const wlf_context *ctx, const wlf_mmio *device) {
  return wlf_set(ctx)->hash == WLF_KECCAK400 &&
         (wlf_mote_does_wots(ctx) || !(device->sideload && ctx->secret));
}

INLINE wlf_levels wlf_mote_levels(const wlf_context *ctx) {
  const wlf_params *p = wlf_set(ctx);
  bool walks = wlf_mote_addresses(p) && p->log_w >= 2 && p->log_w <= 4;
  return (wlf_levels){
      .owner = ctx->levels.owner,
      .absorb = wlf_mote_absorb,
      .keyed = wlf_mote_keyed,
      .chains = walks ? wlf_mote_chains : NULL,
      .wots = wlf_mote_does_wots(ctx) ? wlf_mote_wots : NULL,
      .nodes = wlf_mote_addresses(p) ? wlf_mote_nodes : NULL,
  };
}

#endif
