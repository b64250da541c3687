/* SLH-DSA's keys as bytes: the members of scheme.h with these names. */
#ifndef WLF_CORE_SLH_DSA_KEYS_H
#define WLF_CORE_SLH_DSA_KEYS_H

#include "winterleaf/key.h"

size_t wlf_slh_dsa_key_bytes(const wlf_params *params);
wlf_status wlf_slh_dsa_decode_key(wlf_public_key *key, wlf_scheme scheme, const uint8_t *bytes,
                                  size_t size);
void wlf_slh_dsa_encode_key(const wlf_public_key *key, uint8_t *bytes);
size_t wlf_slh_dsa_seed_bytes(const wlf_params *params);
wlf_status wlf_slh_dsa_take_seeds(wlf_private_key *key, const uint8_t *seeds);

#endif
