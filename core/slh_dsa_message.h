/* From a message to its digest, and from that to the leaves that sign it. */
#ifndef WLF_CORE_SLH_DSA_MESSAGE_H
#define WLF_CORE_SLH_DSA_MESSAGE_H

#include "core/hash_stream.h"
#include "winterleaf/slh_dsa.h"

/* Holds any set's m bytes of H_msg, and any pre-hash. */
enum { WLF_DIGEST_BYTES = 64 };

static inline bool wlf_is_pure(const wlf_slh_dsa_mode *mode) {
  return !mode || mode->prehash == WLF_PURE;
}

/* Whether the key is SLH-DSA's, and this build can serve the mode. */
wlf_status wlf_slh_dsa_check_mode(const wlf_params *params, const wlf_slh_dsa_mode *mode);

/* These two hash a message by itself, in a mode that is not pure. */
void wlf_prehash_begin(wlf_hash_stream *stream, const wlf_slh_dsa_mode *mode);
void wlf_prehash_finish(wlf_context *ctx, wlf_hash_stream *stream, const wlf_slh_dsa_mode *mode,
                        uint8_t prehashed[WLF_DIGEST_BYTES]);

/* Adds the start of M' to a hash (FIPS 205, algorithms 22 to 25). In the pure mode the message is
 * to follow. In the others this is all of it. */
void wlf_slh_dsa_encode(wlf_context *ctx, wlf_hash_stream *stream, const wlf_slh_dsa_mode *mode,
                        const uint8_t *prehashed);

/* H_msg, before and after M'. The first is also scheme.h's message_begin, and ignores the index. */
void wlf_slh_dsa_message_begin(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *r,
                               uint64_t index);
void wlf_slh_dsa_message_finish(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *r,
                                uint8_t digest[WLF_DIGEST_BYTES]);

/* Enters the tree of `layer` that a digest chooses. Returns the leaf there. */
uint32_t wlf_slh_dsa_locate(wlf_context *ctx, const uint8_t *digest, uint32_t layer);

/* The leaf that a digest chooses in a FORS tree, numbered through all the trees. */
uint32_t wlf_fors_index(const wlf_context *ctx, const uint8_t *digest, uint32_t tree);

#endif
