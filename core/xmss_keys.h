/* The bytes of XMSS's keys. Each is a member of a half in scheme.h. */
#ifndef WLF_CORE_XMSS_KEYS_H
#define WLF_CORE_XMSS_KEYS_H

#include "winterleaf/key.h"

size_t wlf_xmss_key_bytes(const wlf_params *params);
wlf_status wlf_xmss_decode_key(wlf_public_key *key, wlf_scheme scheme, const uint8_t *bytes,
                               size_t size);
void wlf_xmss_encode_key(const wlf_public_key *key, uint8_t *bytes);

size_t wlf_xmss_seed_bytes(const wlf_params *params);
wlf_status wlf_xmss_take_seeds(wlf_private_key *key, const uint8_t *seeds);
void wlf_xmss_encode_set(const wlf_params *params, uint8_t *bytes);
wlf_status wlf_xmss_decode_set(wlf_params *params, wlf_scheme scheme, const uint8_t *bytes);

#endif
