/* Key generation and signing: reserve, persist, then sign.
 *
 * Two signatures with one index let others forge. So the index belongs to the caller's storage, and
 * a signature can only be made from a reservation that storage has already recorded.
 *
 * SLH-DSA has no index, and signs by the calls of slh_dsa.h. Here it has wlf_keygen alone, and the
 * rest give it WLF_ERR_UNSUPPORTED. */
#ifndef WINTERLEAF_SIGN_H
#define WINTERLEAF_SIGN_H

#include "winterleaf/engine.h"
#include "winterleaf/key.h"

WLF_API_BEGIN

/* A source of authentication paths for one key. cache.h and traversal.h each provide one. */
typedef struct wlf_paths wlf_paths;

/* Computes key->pub.root, and leaves the top tree in `paths`. */
wlf_status wlf_keygen(const wlf_engine *engine, wlf_private_key *key, wlf_paths *paths);

/* The unused indices [next, end), as storage holds them. Where several signers share the storage,
 * hold its lock from reading these until wlf_reserve returns. */
typedef struct wlf_counter {
  uint64_t next;
  uint64_t end;
  /* Returns true only once `next` will survive a power cut. */
  bool (*persist)(void *user, uint64_t next);
  void *user;
} wlf_counter;

/* Indices that storage has given up. Never fill, copy or save one, nor use it on both sides of a
 * fork: each would use its indices twice. Dropping one merely skips them. */
typedef struct wlf_reservation {
  uint64_t next;
  uint64_t end;
  uint8_t root[WLF_MAX_N];
} wlf_reservation;

/* Takes exactly `count` indices from the counter, or none and leaves the reservation empty.
 * If `persist` fails, the write may still have happened, so the counter skips those indices. */
wlf_status wlf_reserve(wlf_reservation *reservation, const wlf_private_key *key,
                       wlf_counter *counter, uint64_t count);

/* All members are private. Never copy one. */
typedef struct wlf_signer {
  wlf_status status;
  const wlf_engine *engine;
  const wlf_private_key *key;
  uint8_t *signature;
  uint64_t index, end;
  wlf_hash_stream message;
} wlf_signer;

/* Spends the reservation's next index, and writes what the message's hash needs to `signature`.
 * `size` is wlf_signature_bytes(). The key and the buffer must stay in place until wlf_sign_finish.
 */
wlf_status wlf_sign_begin(wlf_signer *signer, const wlf_engine *engine, const wlf_private_key *key,
                          wlf_reservation *reservation, uint8_t *signature, size_t size);
wlf_status wlf_sign_update(wlf_signer *signer, const void *data, size_t size);

/* Completes the signature, once. If that or an update failed, zeroes it. */
wlf_status wlf_sign_finish(wlf_signer *signer, wlf_paths *paths);

/* The three calls above, for a message in memory. */
wlf_status wlf_sign(const wlf_engine *engine, const wlf_private_key *key, wlf_paths *paths,
                    wlf_reservation *reservation, const void *message, size_t message_size,
                    uint8_t *signature, size_t signature_size);

WLF_API_END

#endif
