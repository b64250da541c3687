/* What starts from the secrets of a one-time key: its signature, and its leaf. */
#ifndef WLF_CORE_OTS_SECRET_H
#define WLF_CORE_OTS_SECRET_H

#include "core/ots_chains.h"

/* Takes a batch from its secrets to its digits of chains->to, or to its ends. */
void wlf_chains_from_secrets(wlf_context *ctx, wlf_chains *chains);

/* Writes the len values that sign a digest into a layer: RFC 8391, algorithm 5. */
void wlf_ots_sign(wlf_context *ctx, uint32_t leaf, const uint8_t *digest, uint8_t *layer);

/* Adds the ends of a leaf's chains to a hash, and finishes that. */
void wlf_ots_hash_ends(wlf_context *ctx, uint32_t leaf, wlf_hash_stream *stream, uint8_t *out);

/* Builds the leaves of the context's tree from `first` on. */
void wlf_leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out);

#endif
