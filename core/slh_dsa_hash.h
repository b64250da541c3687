/* SLH-DSA's tweakable hashes. */
#ifndef WLF_CORE_SLH_DSA_HASH_H
#define WLF_CORE_SLH_DSA_HASH_H

#include "core/hash_stream.h"
#include "core/slh_dsa_kernel.h"

/* Starts the hash of PK.seed and an address, for T. */
void wlf_slh_dsa_begin(wlf_context *ctx, wlf_hash_stream *stream, wlf_tree_id id);

/* H of two values. Where `right` is NULL it is F, or on SK.seed the PRF. `out` may be an input. */
void wlf_slh_dsa_hash(wlf_context *ctx, wlf_tree_id id, uint32_t major, uint32_t minor,
                      const uint8_t *left, const uint8_t *right, uint8_t *out);

#endif
