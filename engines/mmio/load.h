/* What a design must hold before a command: the key's set, its seeds, and the address. Each is
 * written only if the design does not have it already. */
#ifndef WLF_ENGINES_MMIO_LOAD_H
#define WLF_ENGINES_MMIO_LOAD_H

#include "engines/mmio/bus.h"

/* The value of the register SET. */
static inline uint32_t wlf_mmio_set(const wlf_params *p, uint32_t height) {
  uint32_t hash = p->hash == WLF_SHA256     ? WLF_SET_HASH_SHA256
                  : p->hash == WLF_SHAKE128 ? WLF_SET_HASH_SHAKE128
                                            : WLF_SET_HASH_SHAKE256;
  return FIELD(SET_HEIGHT, height) | FIELD(SET_HASH, hash);
}

void wlf_mmio_write_set(wlf_context *ctx);

/* Runs LOAD_SEEDS, and fails if a reset has undone any write before it. */
void wlf_mmio_run_load(wlf_context *ctx, uint32_t variant);

/* A design that signs by itself puts an XMSS key under its index guard, with [first, end). */
void wlf_mmio_write_seeds(wlf_context *ctx, uint32_t first, uint32_t end);

static inline void wlf_mmio_load_set(wlf_context *ctx) {
  if (!device_of(ctx)->has_set) wlf_mmio_write_set(ctx);
}

static inline void wlf_mmio_load_seeds(wlf_context *ctx) {
  wlf_mmio_load_set(ctx);
  if (!device_of(ctx)->has_seeds) wlf_mmio_write_seeds(ctx, 0, 0);
}

/* The seeds, and then the layer, the tree and the leaf. */
void wlf_mmio_load_address(wlf_context *ctx, uint32_t leaf);

#endif
