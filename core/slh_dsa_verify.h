#ifndef WLF_CORE_SLH_DSA_VERIFY_H
#define WLF_CORE_SLH_DSA_VERIFY_H

#include "core/scheme.h"

extern const wlf_public_half wlf_slh_dsa_public;

/* Writes the FORS public key that a signature of a digest leads to. */
void wlf_fors_key_from_signature(wlf_context *ctx, const uint8_t *digest, const uint8_t *signature,
                                 uint8_t *key);

#endif
