/* What a design must hold before a command: the key's set, its seeds, and the address. Each is
 * written only if the design does not have it already. */
#ifndef WLF_ENGINES_MMIO_LOAD_H
#define WLF_ENGINES_MMIO_LOAD_H

#include "core/hash_blocks.h"
#include "engines/mmio/bus.h"

/* The value of the register SET. */
static inline uint32_t wlf_mmio_set(const wlf_params *p, uint32_t height) {
  uint32_t hash = wlf_is_sha2(p->hash)      ? WLF_SET_HASH_SHA256
                  : p->hash == WLF_SHAKE128 ? WLF_SET_HASH_SHAKE128
                                            : WLF_SET_HASH_SHAKE256;
  return FIELD(SET_HEIGHT, height) | FIELD(SET_HASH, hash);
}

/* In a build for one design this is a constant, since wlf_mmio_open has refused every other. */
static inline uint32_t features_of(const wlf_mmio *device) {
#ifdef WLF_FIXED_ENGINE
  return (void)device, WLF_MMIO_FEATURES;
#else
  return device->features;
#endif
}

/* Only a design with whole operations can hold a lock or a reservation. */
static inline bool has_operations(const wlf_mmio *device) {
  return level_of(features_of(device)) >= WLF_LEVEL_TREE;
}

void wlf_mmio_write_set(wlf_context *ctx);

/* Runs LOAD_SEEDS, and fails if a reset has undone any write before it. */
void wlf_mmio_run_load(wlf_context *ctx, uint32_t variant);

/* A design that signs by itself puts the key under its index guard, with [first, end) of the
 * context's tree. Only one that checks can do that for a key of several layers. */
void wlf_mmio_write_seeds(wlf_context *ctx, uint32_t first, uint32_t end);

/* Each layer of HSS has its own W and height. */
static inline void wlf_mmio_load_set(wlf_context *ctx) {
  const wlf_mmio *device = device_of(ctx);
  bool has_other_layer = is_multi(features_of(device)) && device->set_layer != ctx->layer;
  if (!device->has_set || has_other_layer) wlf_mmio_write_set(ctx);
}

/* Each of its trees has seeds of its own. */
static inline bool has_other_tree(const wlf_context *ctx) {
  const wlf_mmio *device = device_of(ctx);
  return device->seeded_layer != ctx->layer || device->seeded_tree != ctx->tree;
}

static inline void wlf_mmio_load_seeds(wlf_context *ctx) {
  if (wlf_set(ctx)->scheme == WLF_HSS && has_other_tree(ctx)) device_of(ctx)->has_seeds = false;
  wlf_mmio_load_set(ctx);
  if (!device_of(ctx)->has_seeds) wlf_mmio_write_seeds(ctx, 0, 0);
}

/* The seeds, and then the layer, the tree and the leaf. */
void wlf_mmio_load_address(wlf_context *ctx, uint32_t leaf);

#endif
