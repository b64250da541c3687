#ifndef WLF_BINDING_LEVELS_H
#define WLF_BINDING_LEVELS_H

#include "winterleaf/winterleaf.h"

WLF_API_BEGIN

/* Takes `value` along the whole first chain of the first leaf. */
wlf_status wlf_run_chain(const wlf_engine *engine, const wlf_private_key *key, uint8_t *value);

/* Writes the first leaf. */
wlf_status wlf_run_leaf(const wlf_engine *engine, const wlf_private_key *key, uint8_t *value);

/* out = HASH(toByte(function) || hash_key || data), with `size` at most n + 32 or 2n. */
wlf_status wlf_run_keyed(const wlf_engine *engine, const wlf_public_key *key, unsigned function,
                         const uint8_t *hash_key, const uint8_t *data, size_t size, uint8_t *out);

/* digest = H_msg(r || the key's root || index, message). */
wlf_status wlf_run_message(const wlf_engine *engine, const wlf_public_key *key, const uint8_t *r,
                           uint64_t index, const uint8_t *message, size_t size, uint8_t *digest);

/* Takes `value` from step `start` to `stop` of a chain in the top tree. Needs start <= stop < w. */
wlf_status wlf_run_steps(const wlf_engine *engine, const wlf_public_key *key, uint32_t leaf,
                         uint16_t index, uint8_t start, uint8_t stop, uint8_t *value);

/* How many steps the chains take as this signature is verified, or 0 if it is not valid. */
uint32_t wlf_count_steps(const wlf_public_key *key, const uint8_t *message, size_t message_size,
                         const uint8_t *signature, size_t signature_size);

/* SLH-DSA's signature of a 64-byte digest, less its R, with no cache and no check. It is only there
 * to be timed. */
wlf_status wlf_run_unchecked(const wlf_engine *engine, const wlf_private_key *key,
                             const uint8_t *digest, uint8_t *signature);

WLF_API_END

#endif
