/* Verification. It needs no secret, no storage and no heap. */
#ifndef WINTERLEAF_VERIFY_H
#define WINTERLEAF_VERIFY_H

#include "winterleaf/engine.h"
#include "winterleaf/key.h"
#include "winterleaf/verdict.h"

WLF_API_BEGIN

typedef struct wlf_verifier {
  wlf_status status; /* why the verdict was WLF_INVALID; the other members are private */
  const wlf_engine *engine;
  const wlf_public_key *key;
  const uint8_t *signature;
  size_t size;
  union {
    struct {
      const struct wlf_slh_dsa_mode *mode;
      const struct wlf_signature_stream *stream;
    } slh_dsa;
    uint64_t index;
  };
  wlf_hash_stream message;
} wlf_verifier;

/* The key and the signature must stay in place until wlf_verify_finish. Before then, only what
 * wlf_sign_begin writes is read. An error here or in an update makes the verdict invalid, so
 * checking the verdict alone is safe. For SLH-DSA this is the pure mode with no context, and
 * slh_dsa.h has the others. */
wlf_status wlf_verify_begin(wlf_verifier *verifier, const wlf_engine *engine,
                            const wlf_public_key *key, const uint8_t *signature, size_t size);
wlf_status wlf_verify_update(wlf_verifier *verifier, const void *data, size_t size);
WLF_MUST_USE wlf_verdict wlf_verify_finish(wlf_verifier *verifier);

/* The three calls above, for a message in memory. */
WLF_MUST_USE wlf_verdict wlf_verify(const wlf_engine *engine, const wlf_public_key *key,
                                    const void *message, size_t message_size,
                                    const uint8_t *signature, size_t signature_size);

WLF_API_END

#endif
