/* The bytes of HSS's keys. */
#ifndef WLF_CORE_LMS_KEYS_H
#define WLF_CORE_LMS_KEYS_H

#include "winterleaf/key.h"

/* Writes an LMS public key but for its root, and returns where that goes. */
uint8_t *wlf_lms_start_key(uint8_t *bytes, wlf_lms_types types, const uint8_t *identifier);

/* Each of the rest is a member of a half in scheme.h. */

size_t wlf_lms_key_bytes(const wlf_params *params);
wlf_status wlf_lms_decode_key(wlf_public_key *key, wlf_scheme scheme, const uint8_t *bytes,
                              size_t size);
void wlf_lms_encode_key(const wlf_public_key *key, uint8_t *bytes);

size_t wlf_lms_seed_bytes(const wlf_params *params);
wlf_status wlf_lms_take_seeds(wlf_private_key *key, const uint8_t *seeds);
void wlf_lms_encode_set(const wlf_params *params, uint8_t *bytes);
wlf_status wlf_lms_decode_set(wlf_params *params, wlf_scheme scheme, const uint8_t *bytes);

#endif
