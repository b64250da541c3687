/* What is particular to SLH-DSA (FIPS 205): a context, a pre-hash, a signature that arrives as a
 * stream, and signing with no state. The calls of the other headers make its keys and its cache. */
#ifndef WINTERLEAF_SLH_DSA_H
#define WINTERLEAF_SLH_DSA_H

#include "winterleaf/sign.h"
#include "winterleaf/verify.h"

/* For `addrnd`: the same key, mode and message then always give the same signature. */
#define WLF_DETERMINISTIC NULL

WLF_API_BEGIN

enum { WLF_SLH_DSA_SETS = 12, WLF_MAX_CONTEXT_BYTES = 255 };

/* Each is the last number of its hash's OID. A build with a fixed set has only that set's hashes.
 */
typedef enum wlf_prehash {
  WLF_PURE = 0,
  WLF_PREHASH_SHA256 = 1,
  WLF_PREHASH_SHA512 = 3,
  WLF_PREHASH_SHAKE128 = 11,
  WLF_PREHASH_SHAKE256 = 12
} wlf_prehash;

/* What signer and verifier must agree on. With a pre-hash they still take the message, and hash it
 * themselves. NULL is the pure mode with no context. A mode and its context must stay in place
 * until the last call. */
typedef struct wlf_slh_dsa_mode {
  const void *context;
  size_t context_size;
  wlf_prehash prehash;
} wlf_slh_dsa_mode;

/* wlf_verify_begin, in any mode. Go on with wlf_verify_update and wlf_verify_finish. */
wlf_status wlf_slh_dsa_verify_begin(wlf_verifier *verifier, const wlf_engine *engine,
                                    const wlf_public_key *key, const wlf_slh_dsa_mode *mode,
                                    const uint8_t *signature, size_t size);

/* A signature that is not in memory. Set the first two members. */
typedef struct wlf_signature_stream {
  /* Writes the signature's next `size` bytes, and returns false if it cannot. */
  bool (*read)(void *user, uint8_t *to, size_t size);
  void *user;
  uint8_t randomiser[WLF_VALUE_BYTES];
} wlf_signature_stream;

/* The same for a stream, which must stay in place. It reads the first n bytes now, and
 * wlf_verify_finish reads the rest of wlf_signature_bytes(). A failed read gives WLF_ERR_LENGTH. */
wlf_status wlf_slh_dsa_verify_stream(wlf_verifier *verifier, const wlf_engine *engine,
                                     const wlf_public_key *key, const wlf_slh_dsa_mode *mode,
                                     wlf_signature_stream *stream);

/* All members are private. It holds secrets until wlf_slh_dsa_sign_finish. */
typedef struct wlf_slh_dsa_signer {
  wlf_status status;
  const wlf_engine *engine;
  const wlf_private_key *key;
  const wlf_slh_dsa_mode *mode;
  uint8_t *signature;
  unsigned readings; /* that have ended */
  uint8_t addrnd[WLF_VALUE_BYTES], randomiser[WLF_VALUE_BYTES];
  wlf_hash_stream prf, message;
} wlf_slh_dsa_signer;

/* The pure mode reads the message twice, so feed it in a loop:
 *
 *   wlf_slh_dsa_sign_begin(&signer, ...);
 *   do {
 *     ... wlf_slh_dsa_sign_update(&signer, data, size), over the whole message ...
 *   } while (wlf_slh_dsa_sign_again(&signer));
 *   status = wlf_slh_dsa_sign_finish(&signer, cache);
 *
 * `addrnd` is n fresh random bytes, or WLF_DETERMINISTIC. `size` is wlf_signature_bytes(). The key
 * and the buffer must stay in place. An error on the way also comes out of the last call. */
wlf_status wlf_slh_dsa_sign_begin(wlf_slh_dsa_signer *signer, const wlf_engine *engine,
                                  const wlf_private_key *key, const wlf_slh_dsa_mode *mode,
                                  const uint8_t *addrnd, uint8_t *signature, size_t size);
wlf_status wlf_slh_dsa_sign_update(wlf_slh_dsa_signer *signer, const void *data, size_t size);

/* Ends a reading, and returns whether another is needed. A verifier can begin after the first. */
bool wlf_slh_dsa_sign_again(wlf_slh_dsa_signer *signer);

/* Completes the signature, or zeroes it. Two readings that differ give WLF_ERR_CHANGED.
 *
 * A fault in a lower tree would give a signature that verifies, and lets others forge. So every
 * root that is not in the cache is computed twice, and then the signature is followed to the key's
 * root. A difference gives WLF_ERR_FAULT. `cache` is from cache.h, or NULL. */
WLF_MUST_USE wlf_status wlf_slh_dsa_sign_finish(wlf_slh_dsa_signer *signer, wlf_paths *cache);

/* The loop above, for a message in memory. */
WLF_MUST_USE wlf_status wlf_slh_dsa_sign(const wlf_engine *engine, const wlf_private_key *key,
                                         wlf_paths *cache, const wlf_slh_dsa_mode *mode,
                                         const uint8_t *addrnd, const void *message,
                                         size_t message_size, uint8_t *signature,
                                         size_t signature_size);

WLF_API_END

#endif
