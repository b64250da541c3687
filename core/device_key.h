/* Comparing a device key in RAM with the bytes that it came from. */
#ifndef WLF_CORE_DEVICE_KEY_H
#define WLF_CORE_DEVICE_KEY_H

#include "winterleaf/traversal.h"

/* Whether `bytes`, which wlf_device_key_decode has accepted before, hold this key, range and k. It
 * hashes nothing: the two would have to suffer the same damage to agree. */
bool wlf_device_key_matches(const wlf_device_key *stored, const uint8_t *bytes, size_t size);

#endif
