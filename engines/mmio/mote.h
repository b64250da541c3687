/* The mote's levels, and which of them it gives to a key. */
#ifndef WLF_ENGINES_MMIO_MOTE_H
#define WLF_ENGINES_MMIO_MOTE_H

#include "engines/mmio/bus.h"

wlf_absorber wlf_mote_absorb;
void wlf_mote_keyed(wlf_context *ctx, wlf_function function, const uint8_t *key,
                    const uint8_t *data, size_t size, uint8_t *out);
void wlf_mote_nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes, size_t count);

/* Two ways to run chains. With the second, the mote works out the digits and derives the secrets.
 */
void wlf_mote_chains(wlf_context *ctx, wlf_chains *chains);
void wlf_mote_wots(wlf_context *ctx, wlf_chains *chains);

/* The mote's own addresses have no layer and no tree, and 16 bits for a leaf. */
static inline bool wlf_mote_addresses(const wlf_params *p) { return p->d == 1 && p->h <= 16; }

static inline bool wlf_mote_does_wots(const wlf_context *ctx) {
  return wlf_mote_addresses(wlf_set(ctx)) && wlf_set(ctx)->log_w == 4 &&
         (!ctx->secret || wlf_xmss_can_derive(ctx));
}

/* Plain hashing serves any set, but cannot reach the sideload port. */
static inline bool wlf_mote_serves(const wlf_context *ctx, const wlf_mmio *device) {
  return wlf_set(ctx)->hash == WLF_KECCAK400 &&
         (wlf_mote_does_wots(ctx) || !(device->sideload && ctx->secret));
}

INLINE wlf_levels wlf_mote_levels(const wlf_context *ctx) {
  static const wlf_xmss_kernel kernel = {.keyed = wlf_mote_keyed};
  const wlf_params *p = wlf_set(ctx);
  bool has_steps = wlf_mote_addresses(p) && p->log_w >= 2 && p->log_w <= 4;
  return (wlf_levels){
      .absorb = wlf_mote_absorb,
      .chains = wlf_mote_does_wots(ctx) ? wlf_mote_wots
                : has_steps             ? wlf_mote_chains
                                        : NULL,
      .nodes = wlf_mote_addresses(p) ? wlf_mote_nodes : NULL,
      .kernel = &kernel,
      .owner = ctx->levels.owner,
      .derives = wlf_mote_does_wots(ctx),
      .keeps_secrets = true,
  };
}

#endif
