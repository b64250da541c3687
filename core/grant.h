/* Comparing a grant in RAM with the bytes that it came from. */
#ifndef WLF_CORE_GRANT_H
#define WLF_CORE_GRANT_H

#include "winterleaf/traversal.h"

/* Whether `bytes`, which wlf_grant_decode has accepted before, hold this key, range and k. It
 * hashes nothing: the two would have to suffer the same damage to agree. */
bool wlf_grant_matches(const wlf_grant *grant, const uint8_t *bytes, size_t size);

#endif
