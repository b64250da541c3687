/* WOTS+ (RFC 8391, section 3.1). */
#ifndef WLF_CORE_WOTS_H
#define WLF_CORE_WOTS_H

#include "core/engine.h"

/* An n-byte digest with its checksum: one base-w digit for each chain. */
typedef struct wlf_digits {
  const uint8_t *digest;
  uint32_t checksum;
} wlf_digits;

/* Leaves the checksum to an engine that has the level `wots`. */
wlf_digits wlf_wots_digits(const wlf_context *ctx, const uint8_t *digest);

/* Advances up to WLF_BATCH chains, from `first` on, whose values lie end to end. Each goes from its
 * digit in `from`, or its start if that is NULL, to its digit in `to`, or its end. */
void wlf_wots_walk(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count, uint8_t *values,
                   const wlf_digits *from, const wlf_digits *to);

/* Takes the same chains from a signature's values to their ends. */
static inline void wlf_wots_recover(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count,
                                    uint8_t *values, const wlf_digits *digits) {
  if (wlf_levels_of(ctx).wots) {
    wlf_levels_of(ctx).wots(ctx, leaf, first, count, values, digits->digest, NULL);
  } else {
    wlf_wots_walk(ctx, leaf, first, count, values, digits, NULL);
  }
}

/* Takes them from their secrets to their digits in `to`, or to their ends if that is NULL. */
void wlf_wots_grow(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count, uint8_t *values,
                   const wlf_digits *to);

/* Writes len values. */
void wlf_wots_sign(wlf_context *ctx, uint32_t leaf, const uint8_t *digest, uint8_t *signature);

/* The part of a signature that belongs to one layer: a WOTS+ signature, then its path. */
static inline size_t wlf_wots_bytes(const wlf_params *p) { return (size_t)p->len * p->n; }

static inline size_t wlf_layer_bytes(const wlf_params *p) {
  return wlf_wots_bytes(p) + (size_t)p->tree_height * p->n;
}

#endif
