/* The mote's levels, and which of them it gives to a key. */
#ifndef WLF_ENGINES_MMIO_MOTE_H
#define WLF_ENGINES_MMIO_MOTE_H

#include "engines/mmio/bus.h"

wlf_absorber wlf_mote_absorb;
void wlf_mote_keyed(wlf_context *ctx, wlf_function function, const uint8_t *key,
                    const uint8_t *data, size_t size, uint8_t *out);
void wlf_mote_chains(wlf_context *ctx, wlf_chains *chains);
void wlf_mote_nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes, size_t count);

/* The mote's own addresses have no layer and no tree, and 16 bits for a leaf. */
static inline bool wlf_mote_addresses(const wlf_params *p) { return p->d == 1 && p->h <= 16; }

/* It counts up to 15 steps, and up to 256 chains. */
static inline bool wlf_mote_runs_chains(const wlf_params *p) {
  return wlf_mote_addresses(p) && p->log_w >= 2 && p->log_w <= 4;
}

/* It names the one derivation that is left to software, so that a ROM links no other. */
static inline bool wlf_mote_derives(const wlf_context *ctx) {
  bool is_legacy = ctx->secret && ctx->secret->derivation == WLF_LEGACY;
  return wlf_mote_runs_chains(wlf_set(ctx)) && !is_legacy;
}

/* Plain hashing serves any set, but cannot reach the sideload port. */
static inline bool wlf_mote_serves(const wlf_context *ctx, const wlf_mmio *device) {
  return wlf_set(ctx)->hash == WLF_KECCAK400 &&
         (wlf_mote_derives(ctx) || !(device->sideload && ctx->secret));
}

INLINE wlf_levels wlf_mote_levels(const wlf_context *ctx) {
  static const wlf_xmss_kernel kernel = {.keyed = wlf_mote_keyed};
  const wlf_params *p = wlf_set(ctx);
  return (wlf_levels){
      .absorb = wlf_mote_absorb,
      .chains = wlf_mote_runs_chains(p) ? wlf_mote_chains : NULL,
      .nodes = wlf_mote_addresses(p) ? wlf_mote_nodes : NULL,
      .kernel = &kernel,
      .owner = ctx->levels.owner,
      .derives = wlf_mote_derives(ctx),
      .keeps_secrets = true,
  };
}

#endif
