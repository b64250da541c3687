#ifndef WLF_CORE_SLH_DSA_SIGN_H
#define WLF_CORE_SLH_DSA_SIGN_H

#include "core/merkle_treehash.h"

extern const wlf_secret_half wlf_slh_dsa_secret;

/* FIPS 205, algorithm 15, at height 0. */
wlf_leaf_builder wlf_fors_leaves;

/* Writes all of a digest's signature but R: algorithm 19, from line 6. The cache may be NULL. Only
 * a benchmark may leave it unchecked. */
void wlf_slh_dsa_sign_digest(wlf_context *ctx, wlf_paths *cache, const uint8_t *digest,
                             uint8_t *signature, bool is_checked);

#endif
