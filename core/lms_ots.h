/* Checking an LM-OTS signature. */
#ifndef WLF_CORE_LMS_OTS_H
#define WLF_CORE_LMS_OTS_H

#include "core/context.h"

/* Replaces the digest in `node` with the one-time public key that leaf q's LMS signature leads to:
 * RFC 8554, algorithm 4b. It uses `stream` as it likes. */
void wlf_lmots_candidate(wlf_context *ctx, wlf_hash_stream *stream, uint32_t q,
                         const uint8_t *signature, uint8_t *node);

#endif
